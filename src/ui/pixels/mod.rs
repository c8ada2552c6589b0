//! A picture of square pixels, two to a cell.

mod noise;
mod shape;

use ratatui::prelude::*;

pub use self::noise::{noise, scatter, smooth, whole_and_fraction};
pub use self::shape::{Point, Shape};
use crate::settings::Rgb;
use crate::ui::look::{Finish, Look};

/// With `▀`, fonts that do not fill the cell would leave hairlines.
const LOWER_HALF: &str = "▄";

#[derive(Clone)]
pub struct Pixels {
    area: Rect,
    colors: Vec<Rgb>,
    pub is_polished: bool,
    has_half_blocks: bool,
}

impl Pixels {
    pub fn new(area: Rect, look: &Look) -> Self {
        let colors = vec![look.theme.background; 2 * area.area() as usize];
        let is_polished = look.finish == Finish::Polished;
        Self { area, colors, is_polished, has_half_blocks: look.has_half_blocks }
    }

    pub fn part(&self, area: Rect) -> Self {
        let mut colors = Vec::with_capacity(2 * area.area() as usize);
        for y in 2 * area.y..2 * area.bottom() {
            let start = self.index(area.x, y);
            colors.extend_from_slice(&self.colors[start..start + usize::from(area.width)]);
        }
        Self { area, colors, ..*self }
    }

    /// Paints each pixel of a shape in the colour that `shade` gives for its place and depth.
    pub fn paint(&mut self, shape: Shape, shade: impl Fn(Point, f32) -> Option<Rgb>) {
        for (x, y, mut point) in shape.pixels() {
            if !self.has_half_blocks {
                point.y = f32::from(y | 1);
            }
            let depth = shape.depth(point);
            let cover = if self.is_polished { depth + 0.5 } else { f32::from(depth > 0.0) };
            if cover > 0.0
                && let Some(color) = shade(point, depth)
            {
                self.blend(x, y, color, cover);
            }
        }
    }

    pub fn blend(&mut self, x: u16, y: u16, color: Rgb, cover: f32) {
        if self.area.contains((x, y / 2).into()) {
            let index = self.index(x, y);
            let old = self.colors[index];
            self.colors[index] = if cover >= 1.0 { color } else { old.mix(color, cover) };
        }
    }

    /// The one colour to put behind a letter in this cell.
    pub fn behind(&self, at: Position) -> Option<Rgb> {
        if !self.area.contains(at) {
            return None;
        }
        let [top, bottom] = self.halves(at);
        Some(if self.is_polished { top.mix(bottom, 0.5) } else { top })
    }

    fn halves(&self, at: Position) -> [Rgb; 2] {
        [0, 1].map(|half| self.colors[self.index(at.x, 2 * at.y + half)])
    }

    fn index(&self, x: u16, y: u16) -> usize {
        usize::from(y - 2 * self.area.y) * usize::from(self.area.width)
            + usize::from(x - self.area.x)
    }
}

impl Widget for &Pixels {
    fn render(self, area: Rect, buf: &mut Buffer) {
        for at in self.area.intersection(area).intersection(buf.area).positions() {
            let [top, bottom] = self.halves(at);
            let cell = buf[at].set_symbol(" ").set_bg(top.into());
            if top != bottom && self.has_half_blocks {
                cell.set_symbol(LOWER_HALF).set_fg(bottom.into());
            }
        }
    }
}
