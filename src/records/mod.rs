//! Game records: OGN for Oware, and PGN for the other games.

mod date;
mod ending;
mod movetext;
mod reading;
mod setup;
mod splitting;
#[cfg(test)]
mod tests;
mod tokens;
mod writing;

pub use self::date::dated;
pub use self::reading::{Record, first_game, games, play};
pub use self::setup::{game_of_position, position};
pub use self::writing::write;
