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
    /// It lies over any with a lower one.
    pub order: u16,
}

impl PlacedStone {
    pub fn new(stone: Stone, spot: Spot, order: usize, look: &Look) -> Self {
        let shape = stone % SHAPES_OF_GLASS;
        Self { color: look.stone(stone), shape, spot, lift: 0.0, order: order as u16 }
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
            StoneKind::Character => self.write_character(pixels, buf),
            StoneKind::Disc(_) | StoneKind::Glass { .. } => {}
        }
    }

    fn write_character(&self, pixels: &Pixels, buf: &mut Buffer) {
        let at = self.spot.point.cell().as_position();
        if let Some(cell) = buf.cell_mut(at)
            && let Some(behind) = pixels.behind(at)
        {
            let symbol = if self.spot.is_buried { "•" } else { "●" };
            cell.set_symbol(symbol).set_fg(self.color.into()).set_bg(behind.into());
        }
    }

    /// A bead's corners keep what lay there, and it has a gleam and a darker underside.
    fn write_bead(&self, buf: &mut Buffer) {
        let middle = StoneKind::Bead.snapped(self.spot.point);
        let corner = (middle + Point { x: -2.0, y: -2.0 }).cell();
        let area = Rect { width: 4, height: 2, ..corner };
        for at in area.intersection(buf.area).positions() {
            let column = at.x - corner.x;
            let row = at.y - corner.y;
            let darkness = f32::from(column.saturating_sub(1) + 2 * row);
            let color = self.color.lit(-0.05 * darkness).into();
            let cell = &mut buf[at];
            let (symbol, front, back) = match (column, row) {
                (0 | 3, 0) => ("▅", color, cell.bg),
                (0 | 3, _) => ("▃", color_at_bottom(cell), color),
                (1, 0) => ("•", self.color.lit(0.8).into(), color),
                _ => (" ", color, color),
            };
            cell.set_symbol(symbol).set_fg(front).set_bg(back);
        }
    }
}

fn color_at_bottom(cell: &Cell) -> Color {
    if matches!(cell.symbol(), "▃" | "▄" | "▅") { cell.fg } else { cell.bg }
}
