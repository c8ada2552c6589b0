//! The solver's tables: how they share its memory, and when each grows.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::endgame::Endgame;
use super::hoards::Hoards;
use super::question::Rigor;
use super::transpositions::{SureShares, Transpositions};
use crate::cpu::limit::Limit;
use crate::cpu::packed_board::{PackedBoard, PackedRules};

/// A table of boards grows once search has visited a node for so many of its cells, so a small
/// search builds next to nothing. With relays a table is slow to fill, and grows later.
const CELLS_PER_NODE: usize = 6;
const CELLS_PER_NODE_WITH_RELAYS: usize = 1;
/// Against a deadline, a table grows only if there is this long left for each of those nodes.
const TIME_PER_NODE: Duration = Duration::from_nanos(150);
/// The table of proofs gets two thirds of the memory until it has this much to spare. After that
/// it gets a third, since a long proof gains more from larger endings.
const AMPLE_BYTES: usize = 256 << 20;
/// The table of guesses is this many times smaller than that of proofs.
const PROOFS_PER_GUESS: usize = 8;

pub struct Tables {
    pub proofs: Transpositions,
    pub guesses: Transpositions,
    /// What the guesses were made with.
    pub guess_rigor: Rigor,
    pub endgame: Endgame,
    pub hoards: Option<Hoards>,
    /// All that have been searched with these tables.
    pub nodes: u64,
}

impl Tables {
    /// Empty tables that may grow to `bytes`.
    pub fn new(rules: PackedRules, bytes: usize) -> Self {
        let proof_bytes = 1 << (bytes * 2 / 3).min(bytes / 3 + AMPLE_BYTES).ilog2();
        let guess_bytes = proof_bytes / PROOFS_PER_GUESS;
        let board_tables = 1 + usize::from(rules.rows_are_safe());
        let board_bytes = (bytes - proof_bytes - guess_bytes) / board_tables;
        Self {
            proofs: Transpositions::new(proof_bytes),
            guesses: Transpositions::new(guess_bytes),
            guess_rigor: Rigor::Guess(0),
            endgame: Endgame::new(rules, board_bytes),
            hoards: rules.rows_are_safe().then(|| Hoards::new(rules, board_bytes)),
            nodes: 0,
        }
    }

    /// Whether what is found with this rigor has a table just now.
    pub fn keeps(&self, rigor: Rigor) -> bool {
        rigor == Rigor::Proof || rigor == self.guess_rigor
    }

    pub fn of(&self, rigor: Rigor) -> &Transpositions {
        if rigor == Rigor::Proof { &self.proofs } else { &self.guesses }
    }

    fn of_mut(&mut self, rigor: Rigor) -> &mut Transpositions {
        if rigor == Rigor::Proof { &mut self.proofs } else { &mut self.guesses }
    }

    pub fn known(&self, rigor: Rigor, board: PackedBoard) -> SureShares {
        if board.stones() <= self.endgame.stones() {
            let mine = i32::from(self.endgame.cell(board).load(Relaxed));
            return SureShares { mine, theirs: self.endgame.rules.pot(board) - mine };
        }
        self.of(rigor).read(board)
    }

    pub fn count(&mut self, rigor: Rigor, nodes: u64) {
        self.nodes += nodes;
        self.of_mut(rigor).work += nodes;
    }

    /// Grows the tables that search has outgrown. Returns the nodes until one is due again.
    pub fn grow(&mut self, rigor: Rigor, threads: usize, limit: &Limit) -> u64 {
        let has_relays = !self.endgame.rules.switches.simple_mode();
        let per_node = if has_relays { CELLS_PER_NODE_WITH_RELAYS } else { CELLS_PER_NODE };
        while !limit.is_reached() {
            let endgame_due =
                nodes_until_due(self.endgame.next_size(), per_node, self.nodes, limit);
            let hoards_size = self.hoards.as_ref().and_then(Hoards::next_size);
            let hoards_due = nodes_until_due(hoards_size, per_node, self.nodes, limit);
            let table = self.of_mut(rigor);
            let table_due = nodes_until_due(table.size_if_growing(), 1, table.work, limit);
            if table_due == 0 {
                table.grow();
            } else if endgame_due == 0 {
                limit.note(|progress| progress.tabling = Some(self.endgame.stones() + 1));
                self.endgame.grow(threads, limit);
                limit.note(|progress| progress.tabling = None);
            } else if hoards_due == 0
                && let Some(hoards) = &mut self.hoards
            {
                hoards.grow(threads, limit);
            } else {
                return table_due.min(endgame_due).min(hoards_due);
            }
        }
        0
    }
}

/// How many more nodes must be searched before a table of so many `cells` is worth building. It is
/// never due if it is full, which is `None`, or if `limit` leaves too little time.
fn nodes_until_due(
    cells: Option<usize>,
    cells_per_node: usize,
    searched: u64,
    limit: &Limit,
) -> u64 {
    let has_time = |&nodes: &usize| {
        limit.remaining().is_none_or(|left| left > TIME_PER_NODE.mul_f64(nodes as f64))
    };
    match cells.map(|cells| cells / cells_per_node).filter(has_time) {
        Some(due_at) => (due_at as u64).saturating_sub(searched),
        None => u64::MAX,
    }
}
