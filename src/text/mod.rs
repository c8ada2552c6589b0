//! Text that has nothing to do with the game: its safety, its width, its grammar, and TOML.

mod columns;
mod grammar;
mod input;
pub mod named;
pub mod toml_text;

pub use self::columns::*;
pub use self::grammar::*;
pub use self::input::*;
