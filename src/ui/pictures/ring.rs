//! The soft ring around a marked hollow.

use std::f32::consts::FRAC_PI_2;

use ratatui::layout::{Rect, Size};

use super::image::Light;
use crate::settings::Rgb;
use crate::ui::pixels::{Point, Shape, smooth};

/// Each has its own kind of line, so that they can be told apart without colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weight {
    Heavy,
    Normal,
    Faint,
    Dotted,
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
            Weight::Heavy => (0.15, 0.55, 1.0),
            Weight::Normal => (0.11, 0.50, 1.0),
            Weight::Faint => (0.06, 0.22, 0.7),
            Weight::Dotted => (0.13, 0.0, 0.95),
        };
        let mut off_line = shape.depth(point).abs();
        if self.weight == Weight::Dotted {
            off_line = off_line.hypot(to_nearest_dot(&shape, point, 0.8 * reach));
        }
        let line = (half_line * reach + 0.5 - off_line).clamp(0.0, 1.0);
        let cover = line + (1.0 - line) * halo * smooth(reach, -0.2 * reach, off_line).powi(2);
        (self.color.to_light().mix(Light::WHITE, 0.15 * line), strength * cover)
    }
}

/// The distance along the rim to the nearest dot. Dots are about `pitch` apart, and spaced evenly.
fn to_nearest_dot(shape: &Shape, point: Point, pitch: f32) -> f32 {
    let x = (point.x - shape.middle.x).abs();
    let y = (point.y - shape.middle.y).abs();
    let (along, across) = if shape.half_width > shape.half_height { (x, y) } else { (y, x) };
    let straight = shape.half_width.max(shape.half_height) - shape.radius;
    let quarter = straight + FRAC_PI_2 * shape.radius;
    let pitch = quarter / (quarter / pitch).round();
    let gone = along.min(straight) + (along - straight).max(0.0).atan2(across) * shape.radius;
    (gone - pitch * (gone / pitch).round()).abs()
}
