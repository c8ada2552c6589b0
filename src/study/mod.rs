//! Ways to work on the game: studies, openings, lessons, puzzles and second tries.

mod analysis;
mod best_line;
mod exercise;
pub mod lesson;
pub mod openings;
pub mod outline;
pub mod puzzle;
mod sheet;

pub use self::analysis::Study;
pub use self::best_line::Following;
pub use self::exercise::{Exercise, Phase};
pub use self::sheet::Revision;
