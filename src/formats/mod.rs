//! The text of the files that the program reads and writes.

pub mod letter;
pub mod live;
mod note;
pub mod records;
mod saved_game;
pub mod toml_text;

pub use self::note::{Attempt, Mistake, Note};
