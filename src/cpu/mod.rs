//! The opponent and the analyst: five levels of play, exact solving, and grades for a game.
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

mod analysis;
mod board;
mod book;
mod endgame;
mod forecast;
mod level;
mod limit;
mod lookahead;
mod master;
mod memory;
mod network;
mod observer;
mod problem;
mod prover;
mod review;
mod solver;
mod table;
mod thinking;
#[cfg(feature = "workshop")]
#[doc(hidden)]
pub mod workshop;

use std::num::NonZeroUsize;
use std::thread;

pub use analysis::Solution;
pub use level::Level;
pub use limit::Limit;
pub use problem::Score;
pub use review::Grade;

use self::network::Family;
use self::observer::Unobserved;
use self::solver::Solver;
use crate::engine::Rules;

/// Thinks about positions under one rule set, and remembers what it has proved.
///
/// A new one is free: its tables are built as search needs them.
pub struct Cpu {
    rules: Rules,
    threads: usize,
    table_bytes: usize,
    uses_book: bool,
    solver: Option<Solver<Unobserved>>,
}

impl Cpu {
    /// A CPU that uses every core, its opening book, and up to 200 MiB for tables.
    pub fn new(rules: Rules) -> Self {
        let threads = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self { rules, threads, table_bytes: 200 << 20, uses_book: true, solver: None }
    }

    /// This CPU with another number of threads.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: threads.get(), solver: None, ..self }
    }

    /// This CPU with room for tables of `mebibytes`, which is taken as at least 4.
    #[must_use]
    pub fn with_memory(self, mebibytes: u16) -> Self {
        Self { table_bytes: usize::from(mebibytes.max(4)) << 20, solver: None, ..self }
    }

    /// This CPU with or without its book of solved openings.
    #[must_use]
    pub fn with_book(self, uses_book: bool) -> Self {
        Self { uses_book, ..self }
    }

    /// The rules that it plays by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    fn solver(&mut self) -> &mut Solver<Unobserved> {
        self.solver.get_or_insert_with(|| {
            let order = Family::of(self.rules).networks().order.clone();
            Solver::new(self.rules, order, self.threads, self.table_bytes, Unobserved)
        })
    }
}
