//! The board: its wood or lines, its rings, the stones, the hand, and the writing on it.

mod empty_board;
mod geometry;
mod glass_heap;
mod hand;
mod labels;
pub mod numerals;
mod pen;
mod rings;
mod scale;
mod stone_kind;
mod stone_patterns;
mod stone_positions;
mod stones;
mod title_ornament;
mod true_picture;
mod widget;
mod wood;

pub use self::empty_board::EmptyBoard;
pub use self::geometry::Geometry;
#[cfg(test)]
pub use self::geometry::Slot;
pub use self::scale::{Medium, Scale, Tier};
pub use self::title_ornament::Ornament;
pub use self::widget::BoardWidget;
