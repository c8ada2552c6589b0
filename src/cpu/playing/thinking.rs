//! The best that can be said about one board in the time given.
//!
//! The plan is the same under any deadline, which only cuts it short:
//!
//! 1. The book.
//! 2. A quick lookahead, so that there is always a move.
//! 3. A brief try at a proof, which settles small boards and those that were met before.
//! 4. Guesses, each surer and several times dearer than the last. They repay their cost by finding
//!    the right question for the proof, and the order of its moves. A board that is too large to
//!    guess at gets a deeper lookahead instead.
//! 5. The proof.
//!
//! If step 4 shows that the proof cannot come in time, surer guesses take its place.
//!
//! Oware and Toguz Kumalak can be proved only near their end. They have just lookahead, and then a
//! proof in the time that it leaves.

use std::time::{Duration, Instant};

use super::book;
use super::cpu::Cpu;
use super::estimate::{LOOKAHEAD_NODES, QUICK_LOOKAHEAD_NODES};
use super::root::{Root, RootBoard};
use super::search_state::SearchState;
use crate::cpu::estimating::node::PackedNode;
use crate::cpu::estimating::trained_networks::Family;
use crate::cpu::limit::Limit;
use crate::cpu::proving::question::{Question, Rigor};
use crate::cpu::proving::solver::Bounds;

const BRIEF_PROOF_NODES: u64 = 20_000;

/// Against a deadline, lookahead may be all there is to show, so it gets one of this many parts.
const LOOKAHEAD_PARTS: usize = 4;
const LONGEST_LOOKAHEAD: Duration = Duration::from_secs(2);

/// With more stones in play on a cyclic board, lookahead gets all the time unless it sees the
/// result. With fewer, it gets half.
const MOST_STONES_CYCLIC_PROOF: i32 = 8;

const FIRST_ROUND: Duration = Duration::from_millis(15);
const ROUND_GROWTH: u32 = 8;

impl Cpu {
    pub(in crate::cpu) fn think(&mut self, root: Root, limit: &Limit) -> SearchState {
        let mut state = SearchState::new(root);
        self.think_on(&mut state, limit, limit);
        state
    }

    /// Thinks until `slice` is reached. More slices may follow, until `limit`.
    pub(in crate::cpu) fn think_on(
        &mut self,
        state: &mut SearchState,
        slice: &Limit,
        limit: &Limit,
    ) {
        let packed = state.root.packed();
        if let Some(packed) = packed
            && let Some(bounds) = self.in_book(packed)
        {
            state.proved = bounds;
        }
        if state.is_solved() {
            return;
        }
        match packed {
            Some(packed) => self.think_without_cycles(packed, state, slice, limit),
            None => self.think_with_cycles(state, slice),
        }
    }

    fn think_without_cycles(
        &mut self,
        packed: PackedNode,
        state: &mut SearchState,
        slice: &Limit,
        limit: &Limit,
    ) {
        if state.estimate.is_none() {
            self.look_ahead(state, QUICK_LOOKAHEAD_NODES, slice);
        }
        self.prove(state, &slice.for_nodes(BRIEF_PROOF_NODES));
        if state.root.stones > Family::of(packed.rules).most_stones_known() {
            if !state.is_settled() && !slice.is_reached() {
                let part = slice.split(LOOKAHEAD_PARTS).within(LONGEST_LOOKAHEAD);
                self.look_ahead(state, lookahead_nodes(slice), &part);
            }
            self.prove(state, slice);
            return;
        }
        while !state.is_settled() && !slice.is_reached() {
            match state.next_rigor(limit) {
                Rigor::Guess(confidence) => self.guess(packed, state, confidence, slice),
                Rigor::Proof => self.prove(state, slice),
            }
        }
    }

    fn think_with_cycles(&mut self, state: &mut SearchState, slice: &Limit) {
        let parts = if state.root.stones > MOST_STONES_CYCLIC_PROOF { 1 } else { 2 };
        // A quick look in the last moments of the time must not replace a longer look.
        let time = slice.remaining().unwrap_or(Duration::MAX);
        if state.estimate.is_none() || time > state.longest_look {
            self.look_ahead(state, lookahead_nodes(slice), &slice.split(parts));
            state.longest_look = time;
        }
        let knows_result = self.prove_result(state, slice).is_some();
        if knows_result {
            self.prove(state, slice);
        }
    }

    /// Proves who wins on a cyclic board, which is often possible where proving the margin is not.
    /// `None` if `limit` came first.
    fn prove_result(&mut self, state: &mut SearchState, limit: &Limit) -> Option<()> {
        let SearchState { root, proved, .. } = state;
        let RootBoard::Cyclic(cyclic) = &root.board else { return None };
        for margin in [1, 0] {
            if limit.is_reached() {
                return None;
            }
            self.cycle_prover().ask(cyclic, proved, root.share_for(margin), limit)?;
        }
        Some(())
    }

    /// Narrows the proved bounds, starting at the estimate, until they meet or `limit` is reached.
    pub(in crate::cpu) fn prove(&mut self, state: &mut SearchState, limit: &Limit) {
        let first = state.share();
        while let Some(need) = state.next_need(&state.proved, first)
            && !limit.is_reached()
        {
            limit.note_question(state.root.mover, state.root.margin(need), true);
            let bounds = &mut state.proved;
            let answer = match &state.root.board {
                RootBoard::Packed(PackedNode { rules, board }) => {
                    let question = Question::new(*rules, *board, need, Rigor::Proof);
                    self.solver(*rules).ask(question, bounds, limit)
                }
                RootBoard::Cyclic(cyclic) => self.cycle_prover().ask(cyclic, bounds, need, limit),
            };
            limit.note_bounds(state.bounds());
            if answer.is_none() {
                break;
            }
        }
    }

    /// A move that is proved to get `share`, which is known to be there.
    pub(super) fn move_for(&mut self, root: &Root, share: i32, limit: &Limit) -> Option<usize> {
        match &root.board {
            RootBoard::Packed(packed) => match self.in_book(*packed) {
                Some(bounds) => bounds.turn.first().copied(),
                None if share <= 0 => packed.board.pits().next(),
                None => Some(self.solver(packed.rules).prove(packed.board, share, limit)?.pit),
            },
            RootBoard::Cyclic(cyclic) => self.cycle_prover().prove(cyclic, share, limit)?,
        }
    }

    fn guess(
        &mut self,
        packed: PackedNode,
        state: &mut SearchState,
        confidence: i32,
        limit: &Limit,
    ) {
        let began = Instant::now();
        let first = state.share();
        let mut bounds = state.proved.clone();
        let rigor = Rigor::Guess(confidence);
        while let Some(need) = state.next_need(&bounds, first) {
            limit.note_question(state.root.mover, state.root.margin(need), false);
            let question = Question::new(packed.rules, packed.board, need, rigor);
            if self.solver(packed.rules).ask(question, &mut bounds, limit).is_none() {
                break;
            }
        }
        // Even an unfinished guess is news, if it has found a turn as good as the estimate.
        if !bounds.turn.is_empty() && (bounds.is_exact() || bounds.least >= first) {
            state.estimate = Some((bounds.least, bounds.turn.clone()));
            state.depth = 0;
        }
        if state.next_need(&bounds, first).is_none() {
            state.confidence = confidence;
            state.guessing_time += began.elapsed();
        }
    }

    pub(super) fn in_book(&self, PackedNode { rules, board }: PackedNode) -> Option<Bounds> {
        if !self.uses_book {
            return None;
        }
        let (pit, share) = book::look_up(rules, board)?;
        Some(Bounds { least: share, most: share, turn: vec![pit] })
    }

    /// Takes what lookahead finds as the estimate.
    fn look_ahead(&mut self, state: &mut SearchState, nodes: u64, limit: &Limit) {
        let mut deepest = 0;
        let report = |depth, _, _| deepest = depth;
        let turn = self.search_ahead(&state.root, nodes, u8::MAX, limit, report);
        state.estimate = Some((state.root.share_at(turn.value), turn.pits));
        state.depth = deepest;
    }

    /// Thinks about several positions in rounds, each longer than the last, so that all soon have
    /// a score. `between` is called after each slice, with the index of its state.
    pub(super) fn think_in_rounds(
        &mut self,
        states: &mut [SearchState],
        limit: &Limit,
        mut between: impl FnMut(&mut [SearchState], usize),
    ) {
        // The first round reaches every state, even once the limit is past.
        for index in 0..states.len() {
            let waiting = states.len() - index;
            self.think_on(&mut states[index], &limit.split(waiting).slice(FIRST_ROUND), limit);
            between(states, index);
        }
        let mut round = FIRST_ROUND;
        let is_open = |state: &SearchState| !state.score().proven || !state.has_begun();
        while states.iter().any(is_open) && !limit.is_reached() {
            round = round.saturating_mul(ROUND_GROWTH);
            for index in 0..states.len() {
                if is_open(&states[index]) && !limit.is_reached() {
                    self.think_on(&mut states[index], &limit.slice(round), limit);
                    between(states, index);
                }
            }
        }
    }
}

/// The nodes that a lookahead may use. Even with no limit it must end, so that a proof can start.
fn lookahead_nodes(limit: &Limit) -> u64 {
    let has_deadline = limit.remaining().is_some();
    match limit.nodes_left() {
        Some(nodes) => nodes,
        None if has_deadline => u64::MAX,
        None => LOOKAHEAD_NODES,
    }
}
