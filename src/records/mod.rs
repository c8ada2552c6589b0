//! Game records: OGN for Oware, and PGN for the other games.
//!
//! A text is read in steps: `tokens`, then `phrases` for its prose, `splitting` into a `draft` for
//! each game, and `movetext` to play the moves. No step passes over a word without a note, unless
//! it is a label.

mod date;
mod draft;
mod ending;
mod movetext;
mod phrases;
mod reading;
mod rule_tags;
mod setup;
mod splitting;
mod tags;
#[cfg(test)]
mod tests;
mod tokens;
mod writing;

pub use self::date::dated;
pub use self::reading::{Record, games, pasted_game, play};
pub use self::setup::{game_of_position, is_position, position};
pub use self::tags::move_ending_to_a_comment;
pub use self::writing::{identity, write};
