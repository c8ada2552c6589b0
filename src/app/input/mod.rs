//! From keys and clicks to actions.

mod action;
mod field;
pub mod keys;
mod repeats;

pub use self::action::Action;
pub use self::field::Field;
pub use self::repeats::{Intent, Repeats};
