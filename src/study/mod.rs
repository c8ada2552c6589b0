//! Ways to work on the game: analysis, lessons, puzzles and second tries.

mod analysis;
mod exercise;
pub mod lesson;
pub mod mistakes;
pub mod puzzle;

pub use self::analysis::Study;
pub use self::exercise::{Exercise, Phase};
