//! The best that can be said about one board in the time given.
//!
//! The plan is the same under any deadline, which only cuts it short:
//!
//! 1. The book.
//! 2. A glance by lookahead, so that there is always a move.
//! 3. A brief try at a proof, which settles small boards and those that were met before.
//! 4. Guesses, each surer and about five times dearer than the last. They cost less than the
//!    proof, and repay it by finding the right question and the order of its moves. A board that
//!    is too large to guess at gets a deeper lookahead instead.
//! 5. The proof.
//!
//! If step 4 shows that the proof cannot come in time, surer guesses take its place.
//!
//! Oware and Toguz Kumalak can be proved only near their end. They have just lookahead, and then a
//! proof in the time that it leaves.

use std::time::{Duration, Instant};

use super::book;
use super::cpu::Cpu;
use super::problem::{Problem, Score, Subject};
use crate::cpu::estimating::lookahead::Lookahead;
use crate::cpu::estimating::memos::Memos;
use crate::cpu::estimating::node::{Node, Packed};
use crate::cpu::limit::Limit;
use crate::cpu::proving::prover::Rigor;
use crate::cpu::proving::solver::Bounds;

const GLANCE_NODES: u64 = 5_000;
const BRIEF_PROOF_NODES: u64 = 20_000;
const FIRST_CONFIDENCE: i32 = 3;
/// The confidence of the last guess before the proof.
const USEFUL_CONFIDENCE: i32 = 5;
/// Beyond this, a guess costs as much as a proof.
const LAST_CONFIDENCE: i32 = 8;
/// A proof is tried only with this many times as long left as the guesses before it took.
const PROOF_PER_GUESSES: u32 = 2;

/// With more stones in play, the network that guesses is out of its depth, and lookahead is surer.
const MOST_STONES_GUESSED: i32 = 52;
/// Enough for the proof to start at about the right question.
const LOOKAHEAD_NODES: u64 = 2_000_000;
/// Against a deadline, lookahead may be all there is to show, so it gets one of this many parts.
const LOOKAHEAD_PARTS: usize = 4;
const LONGEST_LOOKAHEAD: Duration = Duration::from_secs(2);

/// With more stones in play on a circuit, lookahead gets all the time unless it sees the result.
/// With fewer, it gets half.
const MOST_STONES_CIRCLING: i32 = 8;

const FIRST_ROUND: Duration = Duration::from_millis(15);
const ROUND_GROWTH: u32 = 8;

/// What has been found out about one position. Thinking can go on from it later.
#[derive(Clone)]
pub struct Thought {
    pub problem: Problem,
    pub proved: Bounds,
    /// The share that an unproved turn should get, and that turn.
    belief: Option<(i32, Vec<usize>)>,
    /// That of the last guess that finished, and the time that all guesses took.
    confidence: i32,
    guessing_time: Duration,
    /// On a circuit, the time that the lookahead behind the belief was given.
    longest_look: Duration,
}

impl Thought {
    pub fn new(problem: Problem) -> Self {
        let (proved, confidence) = (Bounds::trivial(problem.stones), FIRST_CONFIDENCE - 1);
        let [guessing_time, longest_look] = [Duration::ZERO; 2];
        Self { problem, proved, belief: None, confidence, guessing_time, longest_look }
    }

    /// Whether it has a turn to offer that is more than a floor it was handed.
    pub fn has_begun(&self) -> bool {
        self.belief.is_some() || self.proved.is_exact() && !self.proved.turn.is_empty()
    }

    /// The belief, while it promises more than what is proved.
    fn open_belief(&self) -> Option<(i32, &[usize])> {
        let (share, turn) = self.belief.as_ref()?;
        let share = self.proved.most.min(*share);
        (share > self.proved.least || self.proved.turn.is_empty()).then_some((share, turn))
    }

    /// The best sowings, and what they get. A long turn may lack its end.
    pub fn turn(&self) -> &[usize] {
        self.open_belief().map_or(&self.proved.turn, |(_, turn)| turn)
    }

    pub fn share(&self) -> i32 {
        self.open_belief().map_or(self.proved.least, |(share, _)| share)
    }

    pub fn score(&self) -> Score {
        let proven = self.proved.is_exact();
        let at_least = !proven && self.open_belief().is_none();
        Score { margin: self.problem.margin(self.share()), proven, at_least }
    }

    fn next_rigor(&self, limit: &Limit) -> Rigor {
        let is_too_late =
            limit.remaining().is_some_and(|left| left < self.guessing_time * PROOF_PER_GUESSES);
        match self.confidence {
            ..USEFUL_CONFIDENCE => Rigor::Guess(self.confidence + 1),
            ..LAST_CONFIDENCE if is_too_late => Rigor::Guess(self.confidence + 1),
            _ => Rigor::Proof,
        }
    }
}

impl Cpu {
    pub(in crate::cpu) fn think(&mut self, problem: Problem, limit: &Limit) -> Thought {
        let mut thought = Thought::new(problem);
        self.think_on(&mut thought, limit, limit);
        thought
    }

    /// Thinks until `slice` is reached. More slices may follow, until `limit`.
    pub(in crate::cpu) fn think_on(&mut self, thought: &mut Thought, slice: &Limit, limit: &Limit) {
        let packed = thought.problem.packed();
        if let Some(bounds) = packed.and_then(|packed| self.in_book(packed)) {
            thought.proved = bounds;
        }
        if thought.proved.is_exact() && !thought.proved.turn.is_empty() {
            return;
        }
        let Some(packed) = packed else { return self.think_on_circuit(thought, slice) };
        if thought.belief.is_none() {
            self.estimate(thought, GLANCE_NODES, slice);
        }
        self.prove(thought, &slice.for_nodes(BRIEF_PROOF_NODES));
        if thought.problem.stones > MOST_STONES_GUESSED {
            if !thought.proved.is_exact() && !slice.is_reached() {
                let part = slice.split(LOOKAHEAD_PARTS).within(LONGEST_LOOKAHEAD);
                self.estimate(thought, lookahead_nodes(slice), &part);
            }
            return self.prove(thought, slice);
        }
        while !thought.proved.is_exact() && !slice.is_reached() {
            match thought.next_rigor(limit) {
                Rigor::Guess(confidence) => self.guess(packed, thought, confidence, slice),
                Rigor::Proof => self.prove(thought, slice),
            }
        }
    }

    fn think_on_circuit(&mut self, thought: &mut Thought, slice: &Limit) {
        let parts = if thought.problem.stones > MOST_STONES_CIRCLING { 1 } else { 2 };
        // A glance in the last moments of the time must not replace a longer look.
        let time = slice.remaining().unwrap_or(Duration::MAX);
        if thought.belief.is_none() || time > thought.longest_look {
            self.estimate(thought, lookahead_nodes(slice), &slice.split(parts));
            thought.longest_look = time;
        }
        if self.prove_result(thought, slice).is_some() {
            self.prove(thought, slice);
        }
    }

    /// On a circuit, who wins can often be proved where the margin cannot. `None` if it was not.
    pub(in crate::cpu) fn prove_result(
        &mut self,
        thought: &mut Thought,
        limit: &Limit,
    ) -> Option<()> {
        let Thought { problem, proved, .. } = thought;
        let Subject::Circuit(board, history) = &problem.subject else { return None };
        [1, 0].into_iter().try_for_each(|margin| {
            (!limit.is_reached()).then_some(())?;
            self.cycle_prover().ask(board, history, proved, problem.share_for(margin), limit)
        })
    }

    pub(in crate::cpu) fn prove(&mut self, thought: &mut Thought, limit: &Limit) {
        let (need, bounds) = (thought.share(), &mut thought.proved);
        match &thought.problem.subject {
            _ if limit.is_reached() => {}
            Subject::Packed(Packed { rules, board }) => {
                self.solver(*rules).narrow(*board, bounds, need, Rigor::Proof, limit);
            }
            Subject::Circuit(board, history) => {
                self.cycle_prover().narrow(board, history, bounds, need, limit);
            }
        }
    }

    /// A move that is proved to get `share`, which is known to be there.
    pub(super) fn move_for(
        &mut self,
        problem: &Problem,
        share: i32,
        limit: &Limit,
    ) -> Option<usize> {
        match &problem.subject {
            Subject::Packed(packed) => match self.in_book(*packed) {
                Some(bounds) => bounds.turn.first().copied(),
                None if share <= 0 => packed.board.pits().next(),
                None => Some(self.solver(packed.rules).prove(packed.board, share, limit)?.pit),
            },
            Subject::Circuit(board, history) => {
                self.cycle_prover().prove(board, history, share, limit)?
            }
        }
    }

    fn guess(&mut self, packed: Packed, thought: &mut Thought, confidence: i32, limit: &Limit) {
        let (began, need, mut bounds) = (Instant::now(), thought.share(), thought.proved.clone());
        let rigor = Rigor::Guess(confidence);
        self.solver(packed.rules).narrow(packed.board, &mut bounds, need, rigor, limit);
        // Even an unfinished guess is news, if it has found a turn as good as the one believed.
        if !bounds.turn.is_empty() && (bounds.is_exact() || bounds.least >= need) {
            thought.belief = Some((bounds.least, bounds.turn.clone()));
        }
        if bounds.is_exact() {
            thought.confidence = confidence;
            thought.guessing_time += began.elapsed();
        }
    }

    pub(super) fn in_book(&self, Packed { rules, board }: Packed) -> Option<Bounds> {
        let (pit, share) = self.uses_book.then(|| book::look_up(rules, board))??;
        Some(Bounds { least: share, most: share, turn: vec![pit] })
    }

    /// Takes what lookahead finds as the belief.
    fn estimate(&mut self, thought: &mut Thought, nodes: u64, limit: &Limit) {
        let threads = if nodes > GLANCE_NODES { self.threads } else { 1 };
        let (turn, value) = match &thought.problem.subject {
            Subject::Packed(board) => {
                let memos = Memos::for_nodes(nodes.min(LOOKAHEAD_NODES));
                Lookahead::new(Some(board.network()), &memos, &[], nodes, limit)
                    .best(board, threads)
            }
            Subject::Circuit(board, history) => {
                let memos = self.memos.get_or_insert_with(|| Memos::for_nodes(u64::MAX));
                Lookahead::new(Some(board.network()), memos, history, nodes, limit)
                    .best(board, threads)
            }
        };
        thought.belief = Some((thought.problem.share_at(value), turn));
    }

    /// Thinks about several positions in rounds, each longer than the last, so that all soon have
    /// a score. `between` is called after each slice, with the index of its thought.
    pub(super) fn think_in_rounds(
        &mut self,
        thoughts: &mut [Thought],
        limit: &Limit,
        mut between: impl FnMut(&mut [Thought], usize),
    ) {
        let mut round = FIRST_ROUND;
        let is_open = |thought: &Thought| !thought.score().proven || !thought.has_begun();
        while round == FIRST_ROUND || thoughts.iter().any(is_open) && !limit.is_reached() {
            for index in 0..thoughts.len() {
                if round == FIRST_ROUND || is_open(&thoughts[index]) && !limit.is_reached() {
                    let waiting = if round == FIRST_ROUND { thoughts.len() - index } else { 1 };
                    self.think_on(&mut thoughts[index], &limit.split(waiting).within(round), limit);
                    between(thoughts, index);
                }
            }
            round = round.saturating_mul(ROUND_GROWTH);
        }
    }
}

fn lookahead_nodes(limit: &Limit) -> u64 {
    if limit.remaining().is_some() { u64::MAX } else { LOOKAHEAD_NODES }
}
