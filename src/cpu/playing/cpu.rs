//! The CPU's settings and its solver. The modules above this one give it things to do.

use std::num::NonZeroUsize;
use std::thread;

use crate::cpu::estimating::network::Family;
use crate::cpu::proving::memory::{self, SMALLEST_TABLES};
use crate::cpu::proving::observer::Unobserved;
use crate::cpu::proving::solver::Solver;
use crate::engine::Rules;

/// Thinks about positions under one rule set, and remembers what it has proved.
///
/// A new one is free: its tables are built as search needs them.
pub struct Cpu {
    pub(super) rules: Rules,
    threads: usize,
    table_bytes: usize,
    pub(super) uses_book: bool,
    solver: Option<Solver<Unobserved>>,
}

impl Cpu {
    /// A CPU that uses every core, its opening book, and up to 200 MiB for tables.
    pub fn new(rules: Rules) -> Self {
        Self { rules, threads: cores(), table_bytes: 200 << 20, uses_book: true, solver: None }
    }

    /// This CPU with another number of threads, but no more than there are cores. More would
    /// only take turns, and repeat each other's work.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: threads.get().min(cores()), solver: None, ..self }
    }

    /// This CPU with room for tables of `mebibytes`, which is taken as at least 4. The tables
    /// are smaller if the system will not give that much.
    #[must_use]
    pub fn with_memory(self, mebibytes: u16) -> Self {
        Self {
            table_bytes: (usize::from(mebibytes) << 20).max(SMALLEST_TABLES),
            solver: None,
            ..self
        }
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

    /// A CPU with the same settings that plays by other rules, and so has proved nothing yet.
    pub(super) fn fresh_for(&self, rules: Rules) -> Self {
        Self { rules, solver: None, ..*self }
    }

    pub(in crate::cpu) fn solver(&mut self) -> &mut Solver<Unobserved> {
        self.solver.get_or_insert_with(|| {
            let order = Family::of(self.rules).networks().order.clone();
            let (threads, bytes) = memory::affordable(self.threads, self.table_bytes);
            Solver::new(self.rules, order, threads, bytes, Unobserved)
        })
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_no_more_threads_than_cores() {
        let threads = |asked| Cpu::new(Rules::default()).with_threads(asked).threads;
        assert_eq!((threads(NonZeroUsize::MIN), threads(NonZeroUsize::MAX)), (1, cores()));
    }
}
