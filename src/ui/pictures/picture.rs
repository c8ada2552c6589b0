//! What a picture is of. That is all that it takes to paint it, so it also serves as its name.

use ratatui::layout::Size;

use super::digit::Digit;
use super::face::Face;
use super::image::{Image, Light};
use super::ring::GlowingRing;
use super::stone::Glass;
use super::wood::Wood;
use crate::settings::Rgb;
use crate::ui::pixels::{Point, Shape};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Picture {
    Wood(Wood),
    Stone(Glass),
    Ring(GlowingRing),
    Digit(Digit),
    Face(Face),
    /// A rounded patch behind a label.
    Tag(Size, Rgb),
    /// A stretch of cells' own background.
    Flat(Size, Rgb),
}

impl Picture {
    pub fn size(&self) -> Size {
        match self {
            Self::Wood(wood) => wood.size,
            Self::Stone(glass) => glass.size(),
            Self::Ring(ring) => ring.size(),
            Self::Digit(digit) => digit.size(),
            Self::Face(face) => face.size,
            Self::Tag(size, _) | Self::Flat(size, _) => *size,
        }
    }

    pub fn paint(&self) -> Image {
        let size = self.size();
        match self {
            Self::Wood(wood) => Image::opaque(size, wood.shader()),
            Self::Stone(glass) => Image::translucent(size, glass.shader()),
            Self::Digit(digit) => Image::translucent(size, digit.shader()),
            Self::Face(face) => Image::translucent(size, face.shader()),
            Self::Ring(ring) => Image::translucent(size, |point| ring.shade(point)),
            Self::Tag(_, color) => Image::translucent(size, |point| shade_tag(size, *color, point)),
            Self::Flat(_, color) => Image::opaque(size, |row| vec![color.to_light(); row.len()]),
        }
    }
}

fn shade_tag(size: Size, color: Rgb, point: Point) -> (Light, f32) {
    let shape = Shape::within(size.into(), 0.36 * f32::from(size.height));
    let light = color.to_light() * (1.0 - 0.06 * shape.latitude(point));
    let cover = (shape.depth(point) + 0.2).clamp(0.0, 1.0);
    (light, cover)
}
