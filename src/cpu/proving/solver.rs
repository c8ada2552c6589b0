//! Exact values from the prover's yes-or-no answers, on every core.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use super::endgame::Endgame;
use super::observer::Observer;
use super::prover::{Claims, POLL_INTERVAL, Prover, ShareBound, Team};
use super::transpositions::Transpositions;
use crate::cpu::board::Board;
use crate::cpu::estimating::forecast::Forecaster;
use crate::cpu::estimating::network::Network;
use crate::cpu::limit::Limit;
use crate::engine::Rules;

/// The endgame table grows once search has visited a node for each of its boards, and the other
/// table once it has visited this many for each entry. So a small problem builds next to nothing.
const NODES_PER_ENTRY: u64 = 2;
/// A table is not grown against a deadline that leaves less than this for each of its cells.
const TIME_PER_CELL: Duration = Duration::from_nanos(100);
/// The nodes that one thread searches alone, since starting others costs more than a small search.
const SOLO_NODES: u64 = 2_000;

/// What is proved about the mover's share.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    pub least: i32,
    pub most: i32,
    /// A move that gets at least `least`.
    pub pit: usize,
}

impl Proof {
    /// What is known without search.
    pub fn trivial(board: Board) -> Self {
        Self { least: 0, most: board.stones(), pit: board.pits().next().unwrap_or(0) }
    }

    pub fn is_exact(&self) -> bool {
        self.least == self.most
    }
}

/// Keeps its tables from one question to the next.
pub struct Solver<O> {
    rules: Rules,
    order: Network,
    threads: usize,
    transpositions: Transpositions,
    claims: Claims,
    endgame: Endgame,
    nodes: u64,
    observer: O,
}

impl<O: Observer> Solver<O> {
    /// A solver whose tables fill at most `bytes`.
    pub fn new(rules: Rules, order: Network, threads: usize, bytes: usize, observer: O) -> Self {
        let transposition_bytes = 1 << (bytes * 2 / 3).ilog2();
        Self {
            rules,
            order,
            threads,
            transpositions: Transpositions::new(transposition_bytes),
            claims: Claims::new(),
            endgame: Endgame::new(rules, bytes - transposition_bytes),
            nodes: 0,
            observer,
        }
    }

    /// Narrows `proof` by questions that start at `need`, until it is exact or `limit` is reached.
    /// After a yes the next question asks for more, and after a no for less.
    pub fn narrow(&mut self, board: Board, proof: &mut Proof, need: i32, limit: &Limit) {
        while !proof.is_exact() && self.ask(board, proof, need, limit) {}
    }

    /// Narrows an inexact `proof` by one question, as near to `need` as is still open.
    /// Returns whether the answer came in time.
    pub fn ask(&mut self, board: Board, proof: &mut Proof, need: i32, limit: &Limit) -> bool {
        let need = need.clamp(proof.least + 1, proof.most);
        match self.prove(board, need, limit) {
            Some(ShareBound { share, pit }) if share >= need => {
                (proof.least, proof.pit) = (share, pit)
            }
            Some(ShareBound { share, .. }) => proof.most = share,
            None => return false,
        }
        true
    }

    /// Can the mover get `need` of the stones in play? `None` if `limit` came first.
    pub fn prove(&mut self, board: Board, need: i32, limit: &Limit) -> Option<ShareBound> {
        let mut bound = self.search(board, need, 1, SOLO_NODES, limit);
        while bound.is_none() && !limit.is_reached() {
            let budget = self.grow_tables(limit);
            bound = self.search(board, need, self.threads, budget, limit);
        }
        bound
    }

    /// Grows the tables that search has outgrown. Returns the nodes until one is due again.
    fn grow_tables(&mut self, limit: &Limit) -> u64 {
        let due_at = |cells: Option<usize>, nodes_per_cell: u64| {
            let has_time = |&cells: &usize| {
                limit.remaining().is_none_or(|left| left > TIME_PER_CELL.mul_f64(cells as f64))
            };
            cells.filter(has_time).map_or(u64::MAX, |cells| cells as u64 * nodes_per_cell)
        };
        while !limit.is_reached() {
            let transpositions_due = due_at(self.transpositions.size_if_growing(), NODES_PER_ENTRY);
            let endgame_due = due_at(self.endgame.next_size(), 1);
            if self.nodes >= transpositions_due {
                self.transpositions.grow();
            } else if self.nodes >= endgame_due {
                self.endgame.grow(self.threads, limit);
            } else {
                return (transpositions_due.min(endgame_due) - self.nodes).max(SOLO_NODES);
            }
        }
        0
    }

    fn search(
        &mut self,
        board: Board,
        need: i32,
        threads: usize,
        budget: u64,
        limit: &Limit,
    ) -> Option<ShareBound> {
        let team = Team {
            rules: self.rules,
            forecaster: Forecaster { rules: self.rules, network: &self.order },
            transpositions: &self.transpositions,
            endgame: &self.endgame,
            limit,
            claims: (threads > 1).then_some(&self.claims),
            finished: AtomicBool::new(false),
        };
        let work = || {
            let mut prover = Prover::new(&team, budget / threads as u64, self.observer);
            let bound = prover.prove(board, need, team.forecaster.of_board(board, need));
            team.finished.store(true, Relaxed);
            limit.count(prover.nodes % POLL_INTERVAL);
            (bound, prover.nodes)
        };
        let (bound, nodes) = thread::scope(|scope| {
            // The search goes on without any helper that the system refuses.
            let helper = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..threads).map_while(helper).collect();
            let own = work();
            let results =
                helpers.into_iter().map(|helper| helper.join().expect("a search panicked"));
            results.fold(own, |all, one| (all.0.or(one.0), all.1 + one.1))
        });
        self.nodes += nodes;
        bound
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::estimating::network::Family;
    use crate::cpu::proving::observer::Unobserved;
    use crate::engine::{Position, Side};

    #[test]
    fn a_search_with_costly_nodes_stops_at_the_first() {
        let board = Board::new(&Position::start(10).unwrap(), Side::South);
        let limit = Limit::none().within(Duration::ZERO);
        let order = Family::of(Rules::default()).networks().order.clone();
        let mut solver = Solver::new(Rules::default(), order, 2, 4 << 20, Unobserved);
        assert!(solver.prove(board, 61, &limit).is_none());
        assert_eq!(limit.nodes(), 1);
    }
}
