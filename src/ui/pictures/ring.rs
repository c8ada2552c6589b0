//! The soft rings around hollows, and the tags behind labels.

use std::f32::consts::FRAC_PI_2;

use ratatui::layout::{Rect, Size};

use super::image::Light;
use crate::settings::Rgb;
use crate::ui::pixels::{Point, Shape, smooth};

/// Each has a line of its own, which needs no colour.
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
        let (reach, mut off_line) = (f32::from(self.reach()), shape.depth(point).abs());
        let (half_line, halo, strength) = match self.weight {
            Weight::Heavy => (0.15, 0.55, 1.0),
            Weight::Normal => (0.11, 0.50, 1.0),
            Weight::Faint => (0.06, 0.22, 0.7),
            Weight::Dotted => (0.13, 0.0, 0.95),
        };
        if self.weight == Weight::Dotted {
            off_line = off_line.hypot(to_nearest_dot(&shape, point, 0.8 * reach));
        }
        let line = (half_line * reach + 0.5 - off_line).clamp(0.0, 1.0);
        let cover = line + (1.0 - line) * halo * smooth(reach, -0.2 * reach, off_line).powi(2);
        (self.color.to_light().mix(Light::WHITE, 0.15 * line), strength * cover)
    }
}

/// Along the rim, for dots about `pitch` apart that meet evenly at its ends.
fn to_nearest_dot(shape: &Shape, point: Point, pitch: f32) -> f32 {
    let (x, y) = ((point.x - shape.middle.x).abs(), (point.y - shape.middle.y).abs());
    let (along, across) = if shape.half_width > shape.half_height { (x, y) } else { (y, x) };
    let straight = shape.half_width.max(shape.half_height) - shape.radius;
    let quarter = straight + FRAC_PI_2 * shape.radius;
    let pitch = quarter / (quarter / pitch).round();
    let gone = along.min(straight) + (along - straight).max(0.0).atan2(across) * shape.radius;
    (gone - pitch * (gone / pitch).round()).abs()
}

pub fn tag(size: Size, color: Rgb, point: Point) -> (Light, f32) {
    let shape = Shape::within(size.into(), 0.36 * f32::from(size.height));
    (
        color.to_light() * (1.0 - 0.06 * shape.latitude(point)),
        (shape.depth(point) + 0.2).clamp(0.0, 1.0),
    )
}
