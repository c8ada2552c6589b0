//! Lessons, puzzles and second tries.

mod exercise;
pub mod lesson;
pub mod mistakes;
pub mod puzzle;

pub use self::exercise::{Exercise, Phase};
