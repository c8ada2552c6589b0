//! True pictures, at the screen's own resolution. A frame only says which go where; each is painted
//! once, when the terminal first needs it. Sizes and places here are in the screen's pixels.

mod digit;
pub mod face;
mod image;
mod layer;
mod picture;
mod ring;
mod stone;
mod wood;

pub use self::digit::{ADVANCE, Digit};
pub use self::image::Image;
pub use self::layer::{Layer, Placement, in_pixels, take_backgrounds};
pub use self::picture::Picture;
pub use self::ring::{GlowingRing, Weight};
pub use self::stone::Glass;
pub use self::wood::Wood;
