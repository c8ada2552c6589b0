//! The rules of Mancala and a CPU that plays them, up to perfect play.
//!
//! [`engine`] holds the rules, positions, games and their notation. [`cpu`] chooses moves, solves
//! positions and grades games. Neither touches the terminal or the disk.
//!
//! ```
//! use mancala_tui::cpu::{Cpu, Limit};
//! use mancala_tui::engine::{Position, Rules};
//!
//! let start = Position::start(3)?;
//! let solution = Cpu::new(Rules::default()).solve(&start, &Limit::none())?;
//! assert_eq!((solution.best.number(), solution.score.margin), (5, 2));
//! # Ok::<(), mancala_tui::engine::Error>(())
//! ```

pub mod cpu;
pub mod engine;
