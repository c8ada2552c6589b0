//! The hand that carries the stones along the channel: the brightest thing on the board.

use mancala_tui::engine::Place;
use ratatui::prelude::*;

use super::empty_board::EmptyBoard;
use super::geometry::middle_row;
use super::pen::Pen;
use crate::board::Hand;
use crate::settings::Theme;
use crate::text::width;
use crate::ui::paint::pill;
use crate::ui::pixels::{Pixels, Point, Shape};

/// The most stones that the hand shows beside its count.
pub const HANDFUL: usize = 5;

pub struct DrawnHand {
    area: Rect,
    /// The count, and an arrow to the place being fed.
    label: String,
    first_stone: Point,
    pitch: f32,
    shown: usize,
    is_pixels: bool,
}

impl DrawnHand {
    pub fn new(hand: &Hand, empty_board: &EmptyBoard) -> Self {
        let EmptyBoard { geometry, diameter, .. } = empty_board;
        let arrow = match (hand.to, hand.to.side() == geometry.bottom) {
            (Place::Pit(..), false) => "▲",
            (Place::Pit(..), true) => "▼",
            (Place::Store(_), false) => "◀",
            (Place::Store(_), true) => "▶",
        };
        let label = if hand.count == 0 { arrow.into() } else { format!("{}{arrow}", hand.count) };
        let (shown, size) = (hand.count.clamp(1, HANDFUL), diameter.unwrap_or(1));
        // A full hand closes up, to stay about as wide as a pit.
        let pitch = diameter.map_or(2, |size| if shown > 4 { size - 1 } else { size });
        let padding = 1 + size / 3;
        let gap = if diameter.is_some() { 2 } else { 1 };
        let length = size + (shown as u16 - 1) * pitch + gap + width(&label) + 2 * padding;

        let [from, to] = [hand.from, hand.to].map(|place| geometry.channel(place));
        let middle = Point::middle_of(from).toward(Point::middle_of(to), hand.progress);
        let rows = if diameter.is_some() { to } else { middle_row(to) };
        // It stops short of a store, and drops the stone in from there.
        let area = Rect { x: middle.cell().x.saturating_sub(length / 2), width: length, ..rows }
            .clamp(geometry.field());
        let first_stone = Point {
            x: f32::from(area.x + padding) + f32::from(size) / 2.0,
            y: middle.y - f32::from(diameter.unwrap_or(0) % 2) / 2.0,
        };
        Self { area, label, first_stone, pitch: pitch.into(), shown, is_pixels: diameter.is_some() }
    }

    /// Where the hand holds stone number `index`. Any more than it shows lie with the last.
    pub fn spot(&self, index: usize) -> Point {
        self.first_stone + Point { x: self.pitch * index.min(self.shown - 1) as f32, y: 0.0 }
    }

    pub fn paint(&self, pixels: &mut Pixels, theme: &Theme) {
        let radius = if self.is_pixels { f32::from(self.area.height) - 0.5 } else { 0.0 };
        pixels.paint(Shape::filling(self.area, radius), |_, _| Some(theme.cursor));
        if self.is_pixels {
            // Glass needs something dark behind it.
            let hollow = Rect { width: self.area.width - width(&self.label) - 2, ..self.area };
            pixels.paint(Shape::filling(hollow, radius), |_, depth| {
                (depth > 0.9).then_some(theme.pit)
            });
        }
    }

    pub fn write(&self, pen: &mut Pen) {
        let (row, length) = (middle_row(self.area), width(&self.label));
        let area =
            Rect { x: row.right() - length - 1 - u16::from(self.is_pixels), width: length, ..row };
        pen.center(area, &self.label, pill(pen.look.theme.cursor));
        if !pen.look.has_colors {
            // Without colours, reverse video is what makes it stand out.
            pen.buf.set_style(row, pill(pen.look.theme.cursor));
        }
    }
}
