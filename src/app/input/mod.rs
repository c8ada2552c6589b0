//! From keys and clicks to actions.

mod action;
mod field;
pub mod keys;
mod repeats;

pub use self::action::{Action, AppAction, GameAction, SetupAction, StudyAction};
pub use self::field::Field;
pub use self::repeats::{Intent, Repeats};
