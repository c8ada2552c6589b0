//! The rules: positions, sowing, games and their notation. No I/O.
//!
//! ```
//! use mancala_tui::engine::{Game, Position, Rules, parse_moves};
//!
//! let mut game = Game::new(Rules::default(), Position::start(4)?);
//! game.play_all(&parse_moves("3-6")?)?;
//! assert_eq!(game.position().to_string(), "0,4,4,5,5,5,5/4,4,0,5,5,0,2/n");
//! # Ok::<(), mancala_tui::engine::Error>(())
//! ```

// `games` states each game's rules in terms of a `hand`. The other files are the same for all games.
mod error;
mod game;
mod games;
mod hand;
mod notation;
mod other_notations;
mod place;
mod position;
mod rules;
mod ruleset;
mod setup;
mod sowing;
mod step;
mod variant;

pub use error::Error;
pub use game::{Game, turns};
pub use notation::parse_moves;
pub use place::{Pit, Place, Side};
pub use position::Position;
pub use rules::{CaptureStyle, LastStones, Preset, Rules};
pub use ruleset::Ruleset;
pub use sowing::Sowing;
pub use step::{Bar, Ending, Step};
pub use variant::Variant;
