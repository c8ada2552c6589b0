//! The search that answers one question: can the mover get `need` of the stones in play?

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use multiversion::multiversion;

use super::claims::{Claim, Claims};
use super::endgame::Endgame;
use super::hoards::Hoards;
use super::question::{Question, Rigor};
use super::transpositions::{Address, SureShares, Transpositions};
use crate::cpu::estimating::move_order::{Prediction, Predictor};
use crate::cpu::limit::Limit;
use crate::cpu::memory::prefetch;
use crate::cpu::packed_board::{Child, PackedBoard, PackedRules};
use crate::cpu::pit_set::PitSet;

/// Nodes between two looks at the clock and the other threads.
pub const POLL_INTERVAL: u64 = 256;
/// A search that was predicted to be too short for the table is still stored if it took this many
/// nodes.
const WORTH_KEEPING: u64 = 64;
/// A search of this many nodes belongs to the upper part of a proof.
pub const LONG_SEARCH: u64 = 1 << 15;
/// A look of more sowings than this takes in more moves, and can cost thousands of nodes.
const SHORT_LOOK: i32 = 4;

/// What the threads that work on one question share.
pub struct SharedSearch<'a> {
    pub rules: PackedRules,
    pub predictor: Predictor<'a>,
    pub rigor: Rigor,
    /// What has been found with that rigor.
    pub transpositions: &'a Transpositions,
    /// What has been guessed. It only orders the moves of a proof.
    pub guesses: &'a Transpositions,
    /// The long searches that were broken off.
    pub begun: &'a HashMap<Question, u64>,
    pub endgame: &'a Endgame,
    /// The largest pot of a board in `endgame`.
    pub tabled_pot: i32,
    pub hoards: Option<&'a Hoards>,
    pub limit: &'a Limit,
    /// Absent when one thread works alone.
    pub claims: Option<&'a Claims>,
    pub finished: AtomicBool,
}

/// If `share` is at least the need, `pit` gets at least that share. If not, no move gets more.
#[derive(Clone, Copy, Debug)]
pub struct ShareBound {
    pub share: i32,
    pub pit: usize,
}

/// Where to find what is already known about a board.
#[derive(Clone, Copy, Default)]
enum Slot<'a> {
    #[default]
    Nowhere,
    Endgame(&'a AtomicU8),
    Transposition(Address<'a>),
}

#[derive(Clone, Copy, Default)]
struct Move<'a> {
    child: Child,
    slot: Slot<'a>,
    /// For the player who makes the move.
    prediction: Prediction,
}

impl Move<'_> {
    /// The least and the most that the mover is known to get by this move.
    #[inline(always)]
    fn known_range(&self) -> (i32, i32) {
        let Child { gain, pot, again, .. } = self.child;
        let next = match self.slot {
            Slot::Nowhere => SureShares::default(),
            Slot::Transposition(address) => address.read(),
            Slot::Endgame(cell) => {
                let mine = i32::from(cell.load(Relaxed));
                SureShares { mine, theirs: pot - mine }
            }
        };
        let mine = if again { next.mine } else { next.theirs };
        let theirs = if again { next.theirs } else { next.mine };
        (gain + mine, gain + pot - theirs)
    }
}

/// One thread's search.
pub struct Prover<'a> {
    shared: &'a SharedSearch<'a>,
    pub nodes: u64,
    /// With their nodes, whether or not they came to an end.
    pub long_searches: Vec<(Question, u64)>,
    budget: u64,
}

impl<'a> Prover<'a> {
    pub fn new(shared: &'a SharedSearch<'a>, budget: u64) -> Self {
        Self { shared, nodes: 0, long_searches: Vec::new(), budget }
    }

    /// `None` if the budget or the limit ran out, or another thread finished first.
    /// `need` is from 1 to the stones in play.
    pub fn prove(
        &mut self,
        board: PackedBoard,
        need: i32,
        prediction: Prediction,
    ) -> Option<ShareBound> {
        search(self, board, need, prediction)
    }

    #[inline(always)]
    fn search(
        &mut self,
        board: PackedBoard,
        need: i32,
        prediction: Prediction,
    ) -> Option<ShareBound> {
        let shared = self.shared;
        self.count_node()?;

        // First the moves that settle the question by counting alone.
        let mut best = ShareBound { share: 0, pit: 0 };
        let mut moves = [Move::default(); 6];
        let mut open = PitSet::default();
        for pit in board.pits() {
            let child = board.play(shared.rules, pit);
            let (least, most) = child.range(shared.rules);
            if least >= need {
                return Some(ShareBound { share: least, pit });
            }
            if most < need {
                best.share = best.share.max(most);
            } else {
                moves[pit].child = child;
                open.insert(pit);
            }
        }

        // Then those that a hoard settles.
        if let Some(hoards) = shared.hoards {
            let range = |pit: usize| hoards.range(&moves[pit].child, hoards.stones());
            if let Some(yes) = settle(&mut open, &mut best, need, range) {
                return Some(yes);
            }
        }

        // The slots of the rest load from memory while the network runs.
        let is_root = self.nodes == 1;
        let is_small = !is_root && !prediction.is_worth_a_table();
        for pit in open {
            moves[pit].slot = self.locate(&moves[pit].child, is_small);
        }
        let mut scores = [0; 6];
        let needs_predictions =
            shared.rigor != Rigor::Proof || prediction.is_worth_predicting_moves(open.has_choice());
        for pit in open {
            let Move { child, prediction: own, slot } = &mut moves[pit];
            *own = prediction;
            if needs_predictions && !matches!(slot, Slot::Endgame(_)) {
                *own = shared.predictor.of_move(child, need);
                scores[pit] = -own.cost_per_yes();
            }
        }

        // Then the moves that a table settles.
        if let Some(yes) = settle(&mut open, &mut best, need, |pit| moves[pit].known_range()) {
            return Some(yes);
        }

        // A guess takes the network's word for any move with long odds.
        if let Rigor::Guess(confidence) = shared.rigor
            && !is_root
        {
            for pit in open {
                match moves[pit].prediction.verdict(confidence) {
                    Some(true) => return Some(ShareBound { share: need, pit }),
                    Some(false) => {
                        best.share = need - 1;
                        open.remove(pit);
                    }
                    None => {}
                }
            }
        }

        // A search that may be long takes more care over the order of its moves.
        if let Some(sowings) =
            prediction.sowings_worth_a_look(shared.rules, shared.rigor == Rigor::Proof)
            && open.has_choice()
        {
            self.look_further(&mut moves, &mut scores, open, need, sowings)?;
        }

        // Then search. The first move is searched by all threads, since it is usually enough.
        let mut put_off = PitSet::default();
        let mut is_first = true;
        while let Some(pit) = open.pop_best(&scores).or_else(|| put_off.pop_best(&scores)) {
            let claim = self.claim_for(&moves[pit]);
            if !is_first && !open.is_empty() && claim.is_some_and(Claim::is_taken) {
                put_off.insert(pit);
                continue;
            }
            is_first = false;
            if let Some(claim) = claim {
                claim.take();
            }
            let share = self.try_move(&moves[pit], need);
            if let Some(claim) = claim {
                claim.release();
            }
            let share = share?;
            if share >= need {
                return Some(ShareBound { share, pit });
            }
            best.share = best.share.max(share);
        }
        Some(best)
    }

    /// Scores the moves again: by looking ahead from the likeliest, by what was guessed about
    /// them, and by whether their search has begun.
    fn look_further(
        &self,
        moves: &mut [Move<'a>; 6],
        scores: &mut [i32; 6],
        open: PitSet,
        need: i32,
        sowings: i32,
    ) -> Option<()> {
        let is_long = sowings > SHORT_LOOK;
        if is_long && self.is_called_off() {
            return None;
        }
        let cheapest = open.map(|pit| moves[pit].prediction.cost_per_yes()).min()?;
        let rivals: PitSet =
            open.filter(|&pit| moves[pit].prediction.rivals(cheapest, is_long)).collect();
        for pit in open {
            let next = &mut moves[pit];
            if rivals.has_choice() && rivals.contains(pit) {
                next.prediction =
                    self.shared.predictor.refined(next.prediction, &next.child, need, sowings);
            }
            scores[pit] = -next.prediction.cost_per_yes();
            // Before so short a search, two more lookups would not pay.
            if sowings == 1 {
                continue;
            }
            let question = self.question_after(&next.child, need);
            if self.shared.begun.contains_key(&question) {
                scores[pit] = i32::MAX;
            } else if let Some(answer) = question.answer(self.shared.guesses.read(question.board)) {
                scores[pit] = -next.prediction.guessed(answer == next.child.again).cost_per_yes();
            }
        }
        Some(())
    }

    fn question_after(&self, child: &Child, need: i32) -> Question {
        Question {
            board: child.board,
            pot: child.pot,
            need: child.need(need),
            rigor: self.shared.rigor,
        }
    }

    /// `None` once it is time to stop.
    #[inline(always)]
    fn count_node(&mut self) -> Option<()> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            self.shared.limit.count(POLL_INTERVAL);
            if self.nodes > self.budget || self.is_called_off() {
                return None;
            }
        }
        Some(())
    }

    fn is_called_off(&self) -> bool {
        self.shared.finished.load(Relaxed) || self.shared.limit.is_reached()
    }

    /// A bound on the mover's share by this move, on the same side of `need` as the true share.
    #[inline(always)]
    fn try_move(&mut self, next: &Move, need: i32) -> Option<i32> {
        // An earlier move, or another thread, may have settled it since.
        match next.known_range() {
            (least, _) if least >= need => return Some(least),
            (_, most) if most < need => return Some(most),
            _ => {}
        }
        let child = &next.child;
        let nodes_before = self.nodes;
        let next_need = child.need(need);
        let bound = self.prove(child.board, next_need, next.prediction.across(child));
        let nodes = self.nodes - nodes_before;
        if nodes >= LONG_SEARCH {
            self.long_searches.push((self.question_after(child, need), nodes));
        }
        let share = bound?.share;
        let address = match next.slot {
            Slot::Transposition(address) => Some(address),
            _ if nodes > WORTH_KEEPING => Some(self.shared.transpositions.address(child.board)),
            _ => None,
        };
        if let Some(address) = address {
            address.write(SureShares::from_search(child.pot, next_need, share), nodes);
        }
        Some(child.share(share))
    }

    /// Finds the slot of a move's board, and starts to load it.
    #[inline(always)]
    fn locate(&self, child: &Child, is_small: bool) -> Slot<'a> {
        if child.pot <= self.shared.tabled_pot {
            let cell = self.shared.endgame.cell(child.board);
            prefetch(cell);
            Slot::Endgame(cell)
        } else if !is_small {
            let address = self.shared.transpositions.address(child.board);
            prefetch(address.bucket);
            Slot::Transposition(address)
        } else {
            Slot::Nowhere
        }
    }

    /// Only a move that may take long is worth telling the other threads about.
    fn claim_for(&self, next: &Move) -> Option<Claim<'a>> {
        match self.shared.claims {
            Some(claims) if next.prediction.is_worth_a_claim() => Some(claims.of(next.child.board)),
            _ => None,
        }
    }
}

/// Looks for an `open` move whose `range` is sure to get `need`. The moves that cannot get it are
/// removed from `open`, and raise `best`, which is the bound to give if the answer is no.
#[inline(always)]
fn settle(
    open: &mut PitSet,
    best: &mut ShareBound,
    need: i32,
    range: impl Fn(usize) -> (i32, i32),
) -> Option<ShareBound> {
    for pit in *open {
        let (least, most) = range(pit);
        if least >= need {
            return Some(ShareBound { share: least, pit });
        }
        if most < need {
            best.share = best.share.max(most);
            open.remove(pit);
        }
    }
    None
}

/// The search, compiled again for wider vectors, which are used where the processor has them.
#[multiversion(targets("x86_64+avx512bw+avx512vl+bmi1+bmi2+lzcnt", "x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn search(
    prover: &mut Prover,
    board: PackedBoard,
    need: i32,
    prediction: Prediction,
) -> Option<ShareBound> {
    prover.search(board, need, prediction)
}
