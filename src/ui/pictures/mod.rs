//! True pictures, at the screen's own resolution. A frame only says which go where; each is painted
//! once, when the terminal first needs it. Sizes and places here are in the screen's pixels.

mod glass;
mod image;
mod layer;
mod marks;
mod picture;
mod timber;

pub use self::glass::Glass;
pub use self::layer::{Layer, Placement, backgrounds, in_pixels, take_backgrounds};
pub use self::marks::{Glow, Weight};
pub use self::picture::Picture;
pub use self::timber::Timber;
