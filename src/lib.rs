//! The rules of Mancala and a CPU that plays them, up to perfect play.
//!
//! [`engine`] holds the rules, positions, games and their notation. [`cpu`] chooses moves, solves
//! positions and grades games. Neither touches the terminal or the disk.
//!
//! The default feature, `tui`, builds the program. A bot leaves it out:
//!
//! ```toml
//! mancala-tui = { version = "3", default-features = false }
//! ```
//!
//! # A tour
//!
//! ```
//! use std::time::Duration;
//!
//! use mancala_tui::cpu::{Certainty, Cpu, Level, Limit, Verdict};
//! use mancala_tui::engine::{Position, Rules, Ruleset, Side};
//!
//! // Play a game. `Ruleset::Oware.new_game()` would be one of Oware.
//! let ruleset = Ruleset::Kalah(Rules::default());
//! let mut game = ruleset.game(Position::start(3)?);
//! let sowing = game.play("4".parse()?)?;
//! assert!(sowing.goes_again());
//!
//! // Ask for a move, and so on to the end. The same seed gives the same game.
//! let mut cpu = Cpu::default();
//! while game.position().mover().is_some() {
//!     let pit = cpu.choose_in(Level::Easy, &game, 7, &Limit::none())?;
//!     game.play(pit)?;
//! }
//! println!("{}: South by {}", game.notation(), game.position().margin(Side::South));
//!
//! // Solve the start. A limit makes it answer in time, with the best so far.
//! let limit = Limit::none().within(Duration::from_secs(60));
//! let solution = cpu.solve_in(&game.up_to(0), &limit)?;
//! match solution.score.certainty() {
//!     Certainty::Exact => assert_eq!((solution.best.number(), solution.score.margin), (5, 2)),
//!     Certainty::Floor => println!("at least {}", solution.score.margin),
//!     Certainty::Estimate { .. } => println!("about {}", solution.score.margin),
//! }
//!
//! // Review the game.
//! for grade in cpu.review(&game, &limit, |_, _| {}) {
//!     if grade.verdict() >= Verdict::Mistake {
//!         println!("pit {} gave up {} stones", grade.pit, grade.loss);
//!     }
//! }
//! # Ok::<(), mancala_tui::engine::Error>(())
//! ```

pub mod cpu;
pub mod engine;
