//! The text of the files that the program reads and writes.

mod note;
pub mod records;
mod saved_game;
pub mod toml_text;

pub use self::note::{Attempt, Mistake, Note};
