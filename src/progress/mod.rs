//! How the player is getting on.

pub mod accuracy;
mod achievements;
mod ladder;
mod results;

pub use self::achievements::Achievements;
pub use self::ladder::Ladder;
pub use self::results::{Results, Tally};
