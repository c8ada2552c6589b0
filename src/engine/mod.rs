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

// Each of these imports only from those after it: game, notation, setup, sowing, games, hand,
// position, variant, and then the rest.
mod error;
mod game;
mod games;
mod hand;
mod notation;
mod other_notations;
mod place;
mod position;
mod rules;
mod setup;
mod sowing;
mod step;
mod variant;

pub use error::Error;
pub use game::{Game, turns};
pub use notation::parse_moves;
pub use place::{Pit, Place, Side};
pub use position::Position;
pub use rules::{CaptureStyle, Preset, Rules};
pub use sowing::Sowing;
pub use step::{Bar, Ending, Step};
pub use variant::Variant;
