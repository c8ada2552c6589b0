//! The best that can be said about one board in the time given: the book's answer, a proof, or an
//! estimate that agrees with whatever was proved.

use std::time::Duration;

use super::book;
use super::cpu::Cpu;
use super::problem::{Problem, Thought};
use crate::cpu::board::Board;
use crate::cpu::estimating::lookahead::Lookahead;
use crate::cpu::estimating::network::{Family, STONE};
use crate::cpu::limit::Limit;
use crate::cpu::proving::solver::Proof;

/// With more stones in play than this, a proof within seconds is unlikely.
const PROVABLE_STONES: i32 = 44;
const LONGEST_ESTIMATE: Duration = Duration::from_secs(5);

impl Cpu {
    pub(in crate::cpu) fn think(&mut self, problem: &Problem, limit: &Limit) -> Thought {
        self.think_from(problem, Proof::trivial(problem.board), limit)
    }

    /// Thinks on from what is already proved.
    pub(super) fn think_from(
        &mut self,
        problem: &Problem,
        mut proof: Proof,
        limit: &Limit,
    ) -> Thought {
        let board = problem.board;
        if let Some(thought) = self.book_move(board) {
            return thought;
        }
        let glance = 1 << (board.stones() * 2 / 5).min(21);
        let mut estimate = self.estimate(board, glance, &limit.part(0.05));

        if limit.remaining().is_none() {
            self.solver().narrow(board, &mut proof, estimate.share - 1, limit);
        } else {
            // A yes costs less the less it asks for, so climbing from the least that wins has the
            // most to show whenever time runs out.
            let first = problem.share_for(1).min(estimate.share - 2);
            self.solver().narrow(board, &mut proof, first, &limit.part(0.15));
            if !proof.is_exact() {
                let part = if board.stones() > PROVABLE_STONES { 0.7 } else { 0.08 };
                estimate =
                    self.estimate(board, u64::MAX, &limit.part(part).within(LONGEST_ESTIMATE));
                self.solver().narrow(board, &mut proof, first, limit);
            }
        }

        let share = estimate.share.clamp(proof.least, proof.most);
        let secures_result = problem.margin(proof.least) >= problem.margin(share).clamp(0, 1);
        let trusts_proof =
            proof.is_exact() || proof.least > 0 && (secures_result || proof.least == share);
        let pit = if trusts_proof { proof.pit } else { estimate.pit };
        Thought { pit, share, is_exact: proof.is_exact() }
    }

    pub(super) fn book_move(&self, board: Board) -> Option<Thought> {
        self.uses_book.then(|| book::look_up(self.rules, board)).flatten()
    }

    /// A move that gets `share`, which is known to be the most that any does.
    pub(super) fn move_for(&mut self, board: Board, share: i32, limit: &Limit) -> Option<usize> {
        match self.book_move(board) {
            Some(thought) => Some(thought.pit),
            None if share == 0 => board.pits().next(),
            None => self.solver().prove(board, share, limit).map(|bound| bound.pit),
        }
    }

    fn estimate(&self, board: Board, nodes: u64, limit: &Limit) -> Thought {
        let network = &Family::of(self.rules).networks().value;
        let (pit, value) = Lookahead::new(self.rules, Some(network), nodes, limit).best(board);
        let share = (value + (board.stones() + 1) * STONE) / (2 * STONE);
        Thought { pit, share, is_exact: false }
    }
}
