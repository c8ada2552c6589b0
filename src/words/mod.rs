//! How the game says what happens. The full screen, plain mode and the commands all use it.

pub mod club_notation;
mod lines;
mod names;
mod notices;
mod rules;
mod standing;
mod story;
mod surprises;

pub use self::lines::*;
pub use self::names::{Names, Notation};
pub use self::notices::*;
pub use self::rules::*;
pub use self::standing::*;
pub use self::story::*;
pub use self::surprises::{MUST_FEED, refusal};
