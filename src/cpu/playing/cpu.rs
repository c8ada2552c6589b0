//! The CPU's settings and its tables. What it can do is added by the other files of this folder.

use std::num::NonZeroUsize;
use std::thread;
use std::time::Duration;

use super::checkpoint::Checkpoint;
use crate::cpu::estimating::lookahead::LookaheadTable;
use crate::cpu::memory::{self, SMALLEST_TABLES};
use crate::cpu::packed_board::PackedRules;
use crate::cpu::proving::cycles::CycleProver;
use crate::cpu::proving::solver::Solver;
use crate::engine::{Game, Position, Rules};

/// Leaves room within one second for the program to start and for a search to wind up.
const THINKING_TIME: Duration = Duration::from_millis(850);

/// Thinks about positions and games, and remembers what it has proved. A position is taken under
/// the CPU's rules and with no history. The methods that end in `_in` take a game, which has both.
///
/// A new CPU costs nothing: its tables are built as search needs them.
pub struct Cpu {
    pub(super) rules: Rules,
    pub(super) threads: usize,
    pub(super) thinking_time: Duration,
    pub(super) table_bytes: usize,
    pub(super) uses_book: bool,
    checkpoint: Option<Checkpoint>,
    solver: Option<(PackedRules, Solver)>,
    cycle_prover: Option<CycleProver>,
    /// For the games with cycles, where lookahead does most of the thinking.
    lookahead_table: Option<LookaheadTable>,
}

impl Cpu {
    /// A CPU that uses every core, its opening book, and up to 200 MiB for tables.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            threads: cores(),
            table_bytes: 200 << 20,
            thinking_time: THINKING_TIME,
            uses_book: true,
            checkpoint: None,
            solver: None,
            cycle_prover: None,
            lookahead_table: None,
        }
    }

    /// This CPU with another number of threads, but no more than there are cores. More would
    /// only take turns, and repeat each other's work. It keeps what it has proved.
    #[must_use]
    pub fn with_threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = threads.get().min(cores());
        if let Some((_, solver)) = &mut self.solver {
            (solver.threads, _) = memory::affordable(self.threads, 0);
        }
        self
    }

    /// This CPU with room for tables of `mebibytes`, which is taken as at least 4. The tables
    /// are smaller if the system will not give that much.
    #[must_use]
    pub fn with_memory(self, mebibytes: u16) -> Self {
        Self {
            table_bytes: (usize::from(mebibytes) << 20).max(SMALLEST_TABLES),
            solver: None,
            cycle_prover: None,
            lookahead_table: None,
            ..self
        }
    }

    /// This CPU with or without its book of solved openings.
    #[must_use]
    pub fn with_book(self, uses_book: bool) -> Self {
        Self { uses_book, ..self }
    }

    /// This CPU with a checkpoint, which it goes on from and adds to. It is used only for the game
    /// and the rules that it was made for.
    #[must_use]
    pub fn with_checkpoint(self, checkpoint: Checkpoint) -> Self {
        Self { checkpoint: Some(checkpoint), solver: None, ..self }
    }

    /// This CPU with another time for each of master's moves than 0.85 s.
    #[must_use]
    pub fn with_thinking_time(self, thinking_time: Duration) -> Self {
        Self { thinking_time, ..self }
    }

    /// The most threads that it searches on.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The rules that it plays a position of Kalah by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub(super) fn game_from(&self, position: &Position) -> Game {
        Game::new(self.rules, *position)
    }

    /// The solver for these rules. What was proved under other rules is forgotten.
    pub(in crate::cpu) fn solver(&mut self, rules: PackedRules) -> &mut Solver {
        if self.solver.as_ref().is_some_and(|(old_rules, _)| *old_rules != rules) {
            self.solver = None;
        }
        let (_, solver) = self.solver.get_or_insert_with(|| {
            let (threads, bytes) = memory::affordable(self.threads, self.table_bytes);
            let upper = self.checkpoint.as_ref().and_then(|checkpoint| checkpoint.under(rules));
            (rules, Solver::new(rules, threads, bytes, upper.unwrap_or_default()))
        });
        solver
    }

    /// The prover for the games with cycles. The solver's tables are freed to make room.
    pub(super) fn cycle_prover(&mut self) -> &mut CycleProver {
        self.solver = None;
        self.cycle_prover.get_or_insert_with(|| CycleProver::new(self.table_bytes / 2))
    }

    pub(super) fn lookahead_table(&mut self) -> &LookaheadTable {
        self.lookahead_table
            .get_or_insert_with(|| LookaheadTable::within(u64::MAX, self.table_bytes / 2))
    }
}

/// For games, which bring their own rules.
impl Default for Cpu {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Limit;

    #[test]
    fn there_are_no_more_threads_than_cores() {
        let threads = |asked| Cpu::new(Rules::default()).with_threads(asked).threads;
        assert_eq!(threads(NonZeroUsize::MIN), 1);
        assert_eq!(threads(NonZeroUsize::MAX), cores());
    }

    #[test]
    fn a_change_of_threads_keeps_what_was_proved() {
        let start = Position::start(3).unwrap();
        let nodes = |cpu: &mut Cpu| {
            let limit = Limit::none();
            cpu.best_turn(&start, &limit).unwrap();
            limit.nodes()
        };
        let mut cpu = Cpu::default().with_book(false).with_threads(NonZeroUsize::MIN);
        let from_cold = nodes(&mut cpu);
        cpu = cpu.with_threads(NonZeroUsize::MAX).with_threads(NonZeroUsize::MIN);
        assert!(2 * nodes(&mut cpu) < from_cold);
    }
}
