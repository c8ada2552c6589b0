//! The board: its wood or lines, its stones, and the writing on it.

mod geometry;
mod lettering;
mod lines;
mod pen;
mod spots;
mod stones;
mod wood;
mod woodwork;

use mancala_tui::engine::{Place, Side};
use ratatui::prelude::*;

pub use self::geometry::{Geometry, Scale, Tier};
use self::pen::Pen;
use self::stones::Stones;
pub use self::woodwork::Woodwork;
use super::look::{Finish, Look};
use super::paint::{bold, ink};
use super::pixels::Pixels;
use crate::app::tabletop::{Mark, Scene};
use crate::app::words::Cast;
use crate::config::{Rgb, Theme};
use crate::task::Scores;

pub struct Margins<'a> {
    pub scores: &'a Scores,
    pub mover: Side,
    pub scale: Scale,
    pub look: &'a Look,
}

impl Widget for Margins<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        lettering::scores(
            &mut Pen { buf, look: self.look },
            &Geometry { scale: self.scale, area },
            self.mover,
            self.scores,
        );
    }
}

pub struct Board<'a> {
    pub scene: &'a Scene,
    pub cast: &'a Cast,
    pub scale: Scale,
    pub look: &'a Look,
}

impl StatefulWidget for Board<'_> {
    type State = Option<Woodwork>;

    fn render(self, area: Rect, buf: &mut Buffer, kept: &mut Self::State) {
        let Self { scene, cast, scale, look } = self;
        let (pen, geometry) = (&mut Pen { buf, look }, &Geometry { scale, area });
        let woodwork = Woodwork::take_from(kept, look, geometry);
        let stones = Stones::new(geometry, scene, &woodwork);
        let theme = pen.look.theme.clone();
        if let Some(mut pixels) = woodwork.pixels.clone() {
            for place in Place::all() {
                if let Some(&mark) = scene.marks(place).first() {
                    wood::ring(&mut pixels, geometry.hollow(place), ring_color(&theme, mark));
                }
            }
            stones.paint(&mut pixels, look);
            pixels.render(area, pen.buf);
        } else {
            outline(pen, geometry, scene);
        }
        lettering::draw(pen, geometry, scene, cast, woodwork.pixels.is_some());
        *kept = Some(woodwork);
        stones.write(pen);
        lettering::hand(pen, geometry, scene);
    }
}

fn outline(pen: &mut Pen, geometry: &Geometry, scene: &Scene) {
    let theme = pen.look.theme.clone();
    if geometry.scale.tier != Tier::Compact {
        lines::outline(pen, geometry.area, None, ink(line_color(&theme)));
    }
    for place in Place::all() {
        let marks = scene.marks(place);
        // The other marks have their words, so the cursor's line comes first.
        let mark = marks.iter().find(|&&mark| mark == Mark::Cursor).or(marks.first()).copied();
        let style = match mark {
            None => ink(line_color(&theme)),
            Some(Mark::Cursor | Mark::Landing) => bold(theme.text),
            Some(mark) => bold(ring_color(&theme, mark)),
        };
        lines::outline(pen, geometry.hollow(place), mark, style);
        if geometry.scale.tier != Tier::Compact {
            pen.buf.set_style(
                geometry.hollow(place).inner(Margin::new(1, 1)),
                pen.look.surface(theme.pit),
            );
        }
    }
}

/// The wood's own colour, unless it would vanish into the background.
fn line_color(theme: &Theme) -> Rgb {
    if theme.background.contrast() == theme.pit.contrast() { theme.wood } else { theme.pit }
}

fn ring_color(theme: &Theme, mark: Mark) -> Rgb {
    match mark {
        Mark::Hint | Mark::Best => theme.hint,
        Mark::Played | Mark::Start => theme.start,
        Mark::End => theme.end,
        Mark::Cursor => theme.cursor,
        Mark::Landing => theme.cursor.mix(theme.wood, 0.6),
    }
}

/// A single row of pits, as an ornament. It takes the height of the area.
pub struct Ornament<'a> {
    pub counts: &'a [usize],
    pub look: &'a Look,
}

impl Widget for Ornament<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { counts, look } = self;
        let pen = &mut Pen { buf, look };
        let pit_height = area.height - 2 * u16::from(pen.look.finish != Finish::Lined);
        let (theme, pit_width) = (pen.look.theme.clone(), (2 * pit_height - 1).max(7));
        let gap = pit_width / 7;
        let area = area.centered_horizontally(Constraint::Length(
            counts.len() as u16 * (pit_width + gap) + 3 * gap,
        ));
        let top = area.y + (area.height - pit_height) / 2;
        let pits = (0..).map(|it| {
            Rect::new(area.x + 2 * gap + it * (pit_width + gap), top, pit_width, pit_height)
        });
        let pits: Vec<_> = pits.take(counts.len()).collect();
        let stones = Stones::in_row(&pits, counts, pen.look.finish != Finish::Lined);
        if pen.look.finish == Finish::Lined {
            pits.iter().for_each(|&pit| lines::outline(pen, pit, None, ink(line_color(&theme))));
        } else {
            let mut pixels = Pixels::new(area, look);
            wood::plank(&mut pixels, area, &theme);
            pits.iter().for_each(|&pit| wood::hollow(&mut pixels, pit, &theme));
            stones.paint(&mut pixels, look);
            pixels.render(area, pen.buf);
        }
        stones.write(pen);
    }
}
