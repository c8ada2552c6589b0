//! A stone in its place on the screen, and how it is drawn in cells.

use ratatui::prelude::*;

use super::stone_patterns::Spot;
use crate::animation::Stone;
use crate::settings::Rgb;
use crate::ui::look::Look;
use crate::ui::pixels::Pixels;

/// Each is a picture that the terminal must be sent, at each height.
const SHAPES_OF_GLASS: u8 = 24;

#[derive(Clone, Copy)]
pub struct PlacedStone {
    pub color: Rgb,
    /// Which of the shapes of glass it has.
    pub shape: u8,
    pub spot: Spot,
    /// From 0 on the wood to 1 in the hand.
    pub lift: f32,
    /// A stone lies over any of a lower order.
    pub order: u16,
}

impl PlacedStone {
    pub fn new(stone: Stone, spot: Spot, order: usize, look: &Look) -> Self {
        let shape = stone % SHAPES_OF_GLASS;
        Self { color: look.stone(stone), shape, spot, lift: 0.0, order: order as u16 }
    }

    pub fn write(&self, pixels: &Pixels, buf: &mut Buffer) {
        let at = self.spot.point.cell().as_position();
        if let Some(cell) = buf.cell_mut(at)
            && let Some(behind) = pixels.behind(at)
        {
            let symbol = if self.spot.is_buried { "•" } else { "●" };
            cell.set_symbol(symbol).set_fg(self.color.into()).set_bg(behind.into());
        }
    }
}
