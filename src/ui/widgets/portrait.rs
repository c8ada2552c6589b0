//! A rival's face.

use mancala_tui::cpu::Level;
use ratatui::prelude::*;

use crate::ui::look::Look;
use crate::ui::pictures::face::{Face, SIDE, patches};
use crate::ui::pictures::{Layer, Picture, in_pixels};
use crate::ui::pixels::{Pixels, Point};
use crate::ui::state::UiState;

/// In the top left of its area. It gives way if that is too small.
pub struct Portrait<'a> {
    pub level: Level,
    pub look: &'a Look,
}

impl Portrait<'_> {
    pub const SIZE: Size = Size::new(SIDE, SIDE / 2);

    pub fn fits(room: Rect, look: &Look) -> bool {
        look.has_half_blocks && room.width >= Self::SIZE.width && room.height >= Self::SIZE.height
    }
}

impl StatefulWidget for Portrait<'_> {
    type State = UiState;

    fn render(self, room: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { level, look } = self;
        if !Self::fits(room, look) {
            return;
        }
        let area = room.resize(Self::SIZE);
        let Some(cell) = look.cell else {
            return in_half_blocks(level, area, look).render(area, buf);
        };
        for at in area.positions() {
            buf[at].reset();
        }
        let area = in_pixels(area, cell);
        let face = Face { level, size: area.as_size(), table: look.theme.background };
        let mut layer = Layer::new(area, state.hotspots.cards.len());
        layer.fill(Picture::Face(face), area, 0);
        state.layers.push(layer);
    }
}

fn in_half_blocks(level: Level, area: Rect, look: &Look) -> Pixels {
    let patches = patches(level);
    let mut pixels = Pixels::new(area, look);
    for Position { x, y } in Rect::new(0, 0, SIDE, SIDE).positions() {
        let middle = Point { x: f32::from(x) + 0.5, y: f32::from(y) + 0.5 };
        if let Some(top) = patches(middle).into_iter().rfind(|patch| patch.depth > 0.0) {
            pixels.blend(area.x + x, 2 * area.y + y, top.color, 1.0);
        }
    }
    pixels
}
