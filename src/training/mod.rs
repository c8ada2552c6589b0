//! Lessons, puzzles and second tries.

pub mod lesson;
pub mod mistakes;
pub mod puzzle;
