//! What a picture is of. That is all that it takes to paint it, so it also serves as its name.

use ratatui::layout::Size;

use super::image::Image;
use super::ring::{self, GlowingRing};
use super::stone::Glass;
use super::wood::Wood;
use crate::settings::Rgb;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Picture {
    Wood(Wood),
    Stone(Glass),
    Ring(GlowingRing),
    /// Behind a label.
    Tag(Size, Rgb),
    Flat(Size, Rgb),
}

impl Picture {
    pub fn size(&self) -> Size {
        match self {
            Self::Wood(wood) => wood.size,
            Self::Stone(glass) => glass.size(),
            Self::Ring(glow) => glow.size(),
            Self::Tag(size, _) | Self::Flat(size, _) => *size,
        }
    }

    pub fn to_png(&self) -> Vec<u8> {
        let size = self.size();
        match self {
            Self::Wood(wood) => Image::opaque(size, wood.shader()),
            Self::Stone(glass) => Image::translucent(size, |point| glass.shade(point)),
            Self::Ring(glow) => Image::translucent(size, |point| glow.shade(point)),
            Self::Tag(_, color) => Image::translucent(size, |point| ring::tag(size, *color, point)),
            Self::Flat(_, color) => Image::opaque(size, |row| vec![color.to_light(); row.len()]),
        }
        .to_png()
    }
}
