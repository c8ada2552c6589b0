//! The rings around marked places: in pixels on the wood, or as the lines of a plain board.

use std::f32::consts::PI;

use mancala_tui::engine::Place;
use ratatui::prelude::*;
use ratatui::symbols::border;
use ratatui::widgets::{Block, Borders};

use super::wood::hollow_shape;
use crate::animation::{BoardFrame, Mark};
use crate::settings::{Rgb, Theme};
use crate::ui::look::Look;
use crate::ui::paint::{WHITE, bold, ink};
use crate::ui::pictures::{GlowingRing, Weight};
use crate::ui::pixels::{Pixels, Shape};

impl Weight {
    pub fn of(mark: Mark) -> Self {
        match mark {
            Mark::Start | Mark::End | Mark::From | Mark::To | Mark::Again => Self::Bold,
            Mark::Landing => Self::Faint,
            _ => Self::Plain,
        }
    }
}

pub fn mark_color(theme: &Theme, mark: Mark) -> Rgb {
    match mark {
        Mark::Hint | Mark::Best | Mark::Gain(_) | Mark::Tuzdyk => theme.hint,
        Mark::Played | Mark::Start | Mark::From => theme.start,
        Mark::End | Mark::To | Mark::Again => theme.end,
        Mark::Threatened | Mark::Robbed | Mark::Spared | Mark::Skipped => theme.warning,
        Mark::Cursor | Mark::Landing | Mark::Fed => theme.cursor,
    }
}

#[derive(Clone, Copy)]
pub struct Ring {
    color: Rgb,
    weight: Weight,
}

impl Ring {
    pub fn around(place: Place, frame: &BoardFrame, look: &Look) -> Option<Self> {
        if let Some(celebration) = frame.celebration
            && place == Place::Store(celebration.side)
        {
            // A ring pulses in only a few steps, since each is a picture of its own.
            let pulse = (4.0 * (2.0 * PI * celebration.progress).sin().abs()).round() / 4.0;
            return Some(Self {
                color: look.side(celebration.side).mix(WHITE, 0.7 * pulse),
                weight: Weight::Bold,
            });
        }
        let marks = frame.marks(place);
        let mark = match marks[..] {
            [] | [Mark::Gain(_)] => return None,
            // The cursor still shows on the pit's number.
            [Mark::Cursor, mark @ (Mark::Hint | Mark::Best), ..]
            | [Mark::Gain(_) | Mark::Landing, mark, ..]
            | [mark, ..] => mark,
        };
        Some(Self { color: mark_color(&look.theme, mark), weight: Weight::of(mark) })
    }

    pub fn glowing(self, hollow: Size) -> GlowingRing {
        GlowingRing { hollow, color: self.color, weight: self.weight }
    }

    pub fn paint(self, pixels: &mut Pixels, hollow: Rect, theme: &Theme) {
        let color = match self.weight {
            Weight::Bold => self.color,
            Weight::Plain => self.color.mix(theme.pit, 0.12),
            Weight::Faint => self.color.mix(theme.pit, 0.5),
        };
        let shape = hollow_shape(hollow);
        // A bold ring spreads sideways only, since there is writing above and below.
        let spread = f32::from(self.weight == Weight::Bold && hollow.width > 5);
        pixels.paint(Shape { half_width: shape.half_width + spread, ..shape }, |point, _| {
            (shape.depth(point) < 1.1).then_some(color)
        });
    }
}

/// A hollow or the board's edge, on a board of lines.
pub fn outline(ring: Option<Ring>, area: Rect, theme: &Theme) -> Block<'static> {
    // The wood's own colour, unless it would vanish into the background.
    let wood =
        if theme.background.contrast() == theme.pit.contrast() { theme.wood } else { theme.pit };
    let (set, style) = match ring {
        None => (border::ROUNDED, ink(wood)),
        Some(Ring { color, weight: Weight::Bold }) => (border::THICK, bold(color)),
        Some(Ring { color, weight: Weight::Plain }) => (border::DOUBLE, bold(color)),
        Some(Ring { color, weight: Weight::Faint }) => (border::ROUNDED, ink(color)),
    };
    let sides = if area.height == 1 { Borders::LEFT | Borders::RIGHT } else { Borders::ALL };
    Block::new().borders(sides).border_set(set).border_style(style)
}
