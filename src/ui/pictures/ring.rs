//! The soft ring around a marked hollow.

use ratatui::layout::{Rect, Size};

use super::image::Light;
use crate::settings::Rgb;
use crate::ui::pixels::{Point, Shape, smooth};

/// Every ring is one unbroken line. Its weight says how much it matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weight {
    /// Where a move starts and ends.
    Bold,
    Plain,
    /// What has not happened yet.
    Faint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlowingRing {
    pub hollow: Size,
    pub color: Rgb,
    pub weight: Weight,
}

impl GlowingRing {
    /// How far it shines beyond the hollow.
    fn reach(self) -> u16 {
        self.hollow.width.min(self.hollow.height) / 9 + 4
    }

    /// The hollow lies in the middle.
    pub fn size(self) -> Size {
        Size::new(self.hollow.width + 2 * self.reach(), self.hollow.height + 2 * self.reach())
    }

    pub fn shade(self, point: Point) -> (Light, f32) {
        let Size { width, height } = self.hollow;
        let shape = Shape::within(Rect::new(self.reach(), self.reach(), width, height), f32::MAX);
        let reach = f32::from(self.reach());
        let (half_line, halo, strength) = match self.weight {
            Weight::Bold => (0.17, 0.6, 1.0),
            Weight::Plain => (0.07, 0.25, 0.95),
            Weight::Faint => (0.05, 0.0, 0.55),
        };
        let off_line = shape.depth(point).abs();
        let line = (half_line * reach + 0.5 - off_line).clamp(0.0, 1.0);
        let cover = line + (1.0 - line) * halo * smooth(reach, -0.2 * reach, off_line).powi(2);
        (self.color.to_light().mix(Light::WHITE, 0.15 * line), strength * cover)
    }
}
