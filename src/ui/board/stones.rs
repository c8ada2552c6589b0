//! A stone in its place on the screen, and how it is drawn in cells.

use ratatui::buffer::Cell;
use ratatui::prelude::*;

use super::stone_kind::StoneKind;
use super::stone_patterns::Spot;
use super::wood;
use crate::animation::Stone;
use crate::settings::Rgb;
use crate::ui::look::Look;
use crate::ui::pixels::{Pixels, Point};

const KINDS_OF_GLASS: u8 = 3;

#[derive(Clone, Copy)]
pub struct PlacedStone {
    pub color: Rgb,
    /// Which of the few shapes of glass it has.
    pub kind: u8,
    pub spot: Spot,
    /// From 0 on the wood to 1 in the hand.
    pub lift: f32,
    /// It lies over any with a lower one.
    pub order: u16,
}

impl PlacedStone {
    pub fn new(stone: Stone, spot: Spot, order: usize, look: &Look) -> Self {
        let kind = (usize::from(stone) / look.theme.stones.len()) as u8 % KINDS_OF_GLASS;
        Self { color: look.stone(stone), kind, spot, lift: 0.0, order: order as u16 }
    }

    /// Draws it, if it is pixels.
    pub fn paint(&self, kind: StoneKind, pixels: &mut Pixels) {
        if let StoneKind::Disc(diameter) = kind {
            wood::stone(pixels, self.spot.point, diameter.into(), self.color);
        }
    }

    /// Draws it, if it is characters.
    pub fn write(&self, kind: StoneKind, pixels: &Pixels, buf: &mut Buffer) {
        match kind {
            StoneKind::Bead => self.write_bead(buf),
            StoneKind::Character => {
                let at = self.spot.point.cell().as_position();
                if let Some((cell, behind)) = buf.cell_mut(at).zip(pixels.behind(at)) {
                    let symbol = if self.spot.is_buried { "•" } else { "●" };
                    cell.set_symbol(symbol).set_fg(self.color.into()).set_bg(behind.into());
                }
            }
            _ => {}
        }
    }

    /// Its corners keep what arrangement there, and it has a gleam and a darker underside.
    fn write_bead(&self, buf: &mut Buffer) {
        let corner = (StoneKind::Bead.snapped(self.spot.point) + Point { x: -2.0, y: -2.0 }).cell();
        let lower =
            |cell: &Cell| if "▃▄▅".contains(cell.symbol()) { cell.fg } else { cell.bg };
        for at in (Rect { width: 4, height: 2, ..corner }).intersection(buf.area).positions() {
            let (column, row, cell) = (at.x - corner.x, at.y - corner.y, &mut buf[at]);
            let color =
                self.color.lit(-0.05 * f32::from(column.saturating_sub(1) + 2 * row)).into();
            let (symbol, front, back) = match (column, row) {
                (0 | 3, 0) => ("▅", color, cell.bg),
                (0 | 3, _) => ("▃", lower(cell), color),
                (1, 0) => ("•", self.color.lit(0.8).into(), color),
                _ => (" ", color, color),
            };
            cell.set_symbol(symbol).set_fg(front).set_bg(back);
        }
    }
}
