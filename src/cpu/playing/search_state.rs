//! What thinking has found about one position so far: proved bounds, and an estimate between them.

use std::time::Duration;

use super::root::Root;
use super::solution::{Score, Solution};
use crate::cpu::limit::Limit;
use crate::cpu::proving::question::Rigor;
use crate::cpu::proving::solver::Bounds;

const FIRST_CONFIDENCE: i32 = 2;
/// The confidence of the last guess before the proof.
const USEFUL_CONFIDENCE: i32 = 6;
/// Beyond this, a guess costs as much as a proof.
const LAST_CONFIDENCE: i32 = 9;
/// A proof is tried only with this many times as long left as the guesses before it took.
const PROOF_PER_GUESSES: u32 = 2;

/// The state of the search of one position. Thinking can stop, and go on from it later.
#[derive(Clone)]
pub struct SearchState {
    pub root: Root,
    pub proved: Bounds,
    /// With one, the search asks only whether the mover gets this share.
    pub(super) target: Option<i32>,
    /// The share that an unproved turn should get, and that turn.
    pub(super) estimate: Option<(i32, Vec<usize>)>,
    /// The confidence of the last guess that finished.
    pub(super) confidence: i32,
    /// The time that all the finished guesses took.
    pub(super) guessing_time: Duration,
    /// On a cyclic board, the time that the lookahead behind the estimate was given.
    pub(super) longest_look: Duration,
    /// The depth of the lookahead behind the estimate, or 0 if the estimate is a guess.
    pub(super) depth: u8,
}

impl SearchState {
    pub fn new(root: Root) -> Self {
        Self {
            proved: Bounds::trivial(root.pot()),
            root,
            target: None,
            estimate: None,
            confidence: FIRST_CONFIDENCE - 1,
            guessing_time: Duration::ZERO,
            longest_look: Duration::ZERO,
            depth: 0,
        }
    }

    /// Whether the share is proved exactly, with a turn that gets it.
    pub fn is_solved(&self) -> bool {
        self.proved.is_exact() && !self.proved.turn.is_empty()
    }

    /// The next share to ask for, as near to `first` as `bounds` leave open. `None` once they say
    /// all that is wanted.
    pub(super) fn next_need(&self, bounds: &Bounds, first: i32) -> Option<i32> {
        let open = bounds.least + 1..=bounds.most;
        match self.target {
            Some(target) => open.contains(&target).then_some(target),
            None if open.is_empty() => None,
            None => Some(first.clamp(*open.start(), *open.end())),
        }
    }

    /// Whether what is proved says all that is wanted.
    pub(super) fn is_settled(&self) -> bool {
        self.next_need(&self.proved, 0).is_none()
    }

    /// Whether it has a turn to offer. A floor that a review handed to it does not count.
    pub fn has_begun(&self) -> bool {
        self.estimate.is_some() || self.is_solved()
    }

    /// The estimate, while it promises more than what is proved.
    fn open_estimate(&self) -> Option<(i32, &[usize])> {
        let (share, turn) = self.estimate.as_ref()?;
        let share = self.proved.most.min(*share);
        let is_open = share > self.proved.least || self.proved.turn.is_empty();
        is_open.then_some((share, turn))
    }

    /// The best sowings so far. A long turn may lack its end.
    pub fn turn(&self) -> &[usize] {
        self.open_estimate().map_or(&self.proved.turn, |(_, turn)| turn)
    }

    /// The share that those sowings get.
    pub fn share(&self) -> i32 {
        self.open_estimate().map_or(self.proved.least, |(share, _)| share)
    }

    /// The least and the most that the final margin is proved to be.
    pub fn bounds(&self) -> [i32; 2] {
        [self.proved.least, self.proved.most].map(|share| self.root.margin(share))
    }

    pub fn score(&self) -> Score {
        let proven = self.proved.is_exact();
        let at_least = !proven && self.open_estimate().is_none();
        Score {
            margin: self.root.margin(self.share()),
            proven,
            at_least,
            depth: if proven { 0 } else { self.depth },
        }
    }

    pub(super) fn solution(&self) -> Solution {
        let line: Vec<_> = self.turn().iter().map(|&pit| self.root.pit(pit)).collect();
        Solution { best: line[0], score: self.score(), line, bounds: self.bounds() }
    }

    /// Whether to make a surer guess next, or to start on the proof.
    pub(super) fn next_rigor(&self, limit: &Limit) -> Rigor {
        let is_too_late =
            limit.remaining().is_some_and(|left| left < self.guessing_time * PROOF_PER_GUESSES);
        match self.confidence {
            ..USEFUL_CONFIDENCE => Rigor::Guess(self.confidence + 1),
            ..LAST_CONFIDENCE if is_too_late => Rigor::Guess(self.confidence + 1),
            _ => Rigor::Proof,
        }
    }
}
