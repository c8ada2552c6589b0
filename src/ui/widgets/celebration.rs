//! What flies over the board after a good move: sparks from the store, or confetti for a win.

use std::f32::consts::TAU;

use mancala_tui::engine::Place;
use ratatui::layout::Constraint::Length;
use ratatui::prelude::*;

use super::big_text::BigText;
use super::card::Card;
use crate::animation::{Celebration, Occasion};
use crate::ui::board::Geometry;
use crate::ui::hotspots::Hotspots;
use crate::ui::look::Look;
use crate::ui::paint::bold;
use crate::ui::pixels::{Point, scatter};

const SPARKS: u32 = 14;
const CELLS_A_SCRAP: u32 = 11;
const SCRAPS: [&str; 4] = ["■", "♦", "*", "•"];

pub struct CelebrationWidget<'a> {
    pub celebration: Celebration,
    pub board: Geometry,
    pub look: &'a Look,
}

impl StatefulWidget for CelebrationWidget<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        match self.celebration.occasion {
            Occasion::ExtraTurn => self.sparks(area, buf),
            // The ring of the store and its gain are enough.
            Occasion::Capture => {}
            Occasion::Solved => self.confetti(area, buf),
            Occasion::Win => {
                self.confetti(area, buf);
                self.placard(buf, hotspots);
            }
        }
    }
}

impl CelebrationWidget<'_> {
    fn sparks(&self, area: Rect, buf: &mut Buffer) {
        let store = self.board.slot(Place::Store(self.celebration.side)).hollow;
        let reach = f32::from(store.width.min(2 * store.height))
            * (0.6 + 1.1 * self.celebration.progress.sqrt());
        let symbol = if self.celebration.progress < 0.7 { "*" } else { "·" };
        for spark in 0..SPARKS {
            let (sine, cosine) = (TAU * spark as f32 / SPARKS as f32).sin_cos();
            let length = reach * (0.75 + 0.25 * scatter(spark, 1));
            let point =
                Point::middle_of(store) + Point { x: length * cosine, y: 1.3 * length * sine };
            speck(point, symbol, bold(self.look.theme.end), area, buf);
        }
    }

    /// The confetti starts above the area, and has all fallen through by the end.
    fn confetti(&self, area: Rect, buf: &mut Buffer) {
        let width = f32::from(area.width);
        let height = f32::from(2 * area.height);
        let progress = self.celebration.progress;
        for scrap in 0..area.area() / CELLS_A_SCRAP {
            let [across, delay, pace, phase] = [1, 2, 3, 4].map(|it| scatter(scrap, it));
            let sway = 2.0 * (TAU * (phase + 2.0 * progress)).sin();
            let y = height * (progress * (2.0 + 0.6 * pace) - delay);
            let point = Point::corner_of(area) + Point { x: across * width + sway, y };
            let symbol = SCRAPS[(scrap + (8.0 * progress) as u32) as usize % SCRAPS.len()];
            speck(point, symbol, bold(self.look.stone(scrap as u8)), area, buf);
        }
    }

    /// Large letters on a card, over the winner's row.
    fn placard(&self, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let side = self.celebration.side;
        let field = self.board.field();
        let color = self.look.side(side);
        let look = &self.look.on_card();
        let words = BigText { text: "YOU WIN!", color, look };
        let least = words.size();
        let scale =
            (field.width.saturating_sub(4) / least.width).min(field.height / (2 * least.height));
        if !look.has_half_blocks || scale == 0 {
            return;
        }
        let size = Size::new(scale * least.width + 4, scale * least.height + 2);
        let y = if side != self.board.bottom { field.y } else { field.bottom() - size.height };
        let card =
            Rect { y, height: size.height, ..field.centered_horizontally(Length(size.width)) };
        Card::new("", look).edge(color).render(card, buf, hotspots);
        words.render(Card::inner(card), buf);
    }
}

/// A speck never hides writing or a stone that is a character.
fn speck(point: Point, symbol: &str, style: Style, area: Rect, buf: &mut Buffer) {
    let at = point.cell().as_position();
    let is_inside = point.x >= 0.0 && point.y >= 0.0 && area.contains(at);
    if !is_inside {
        return;
    }
    let Some(cell) = buf.cell_mut(at) else { return };
    let is_free = matches!(cell.symbol(), " " | "▄") && cell.modifier.is_empty();
    if is_free {
        cell.set_symbol(symbol).set_style(style);
    }
}
