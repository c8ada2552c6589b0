//! The opponent and the analyst: a ladder of levels, exact solving, and grades for a game.
//!
//! ```
//! use mancala_tui::cpu::{Cpu, Level, Limit};
//! use mancala_tui::engine::{Position, Rules};
//!
//! let position: Position = "20,0,0,0,0,3,1/0,0,0,1,0,1,22/s".parse()?;
//! let mut cpu = Cpu::new(Rules::default());
//! let pit = cpu.choose(Level::Master, &position, 0, &Limit::none())?;
//! assert_eq!(pit.number(), 6);
//! # Ok::<(), mancala_tui::engine::Error>(())
//! ```

// Each of these imports only from those after it: workshop, playing, proving, estimating, and then
// the files beside this one.
mod cyclic_board;
mod estimating;
mod packed_board;
// The game and the workshop share these two. They are not part of the stable API.
#[doc(hidden)]
pub mod goal;
#[doc(hidden)]
pub mod ideas;
mod limit;
mod memory;
mod pit_set;
mod playing;
mod proving;
#[cfg(feature = "workshop")]
#[doc(hidden)]
pub mod workshop;

pub use limit::{Limit, Progress};
pub use playing::checkpoint::{Checkpoint, CheckpointError};
pub use playing::cpu::Cpu;
pub use playing::estimate::Estimate;
pub use playing::level::Level;
pub use playing::review::{Grade, Verdict};
pub use playing::solution::{Certainty, Score, Solution};
