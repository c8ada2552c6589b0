//! The board: its wood or lines, its rings, the stones, the hand, and the writing on it.

mod empty_board;
mod geometry;
mod hand;
mod heap;
mod lettering;
pub mod numerals;
mod ornament;
mod pen;
mod placing;
mod plan;
mod rings;
mod scale;
mod spots;
mod stone_kind;
mod stones;
mod true_picture;
mod widget;
mod wood;

pub use self::empty_board::EmptyBoard;
pub use self::geometry::Geometry;
pub use self::ornament::Ornament;
pub use self::scale::{Scale, Tier};
pub use self::widget::BoardWidget;
