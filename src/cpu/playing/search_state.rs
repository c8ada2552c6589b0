//! What thinking has found about one position so far: proved bounds, and an estimate between them.

use std::time::Duration;

use super::root::Root;
use super::score::Score;
use crate::cpu::limit::Limit;
use crate::cpu::proving::prover::Rigor;
use crate::cpu::proving::solver::Bounds;

const FIRST_CONFIDENCE: i32 = 3;
/// The confidence of the last guess before the proof.
const USEFUL_CONFIDENCE: i32 = 5;
/// Beyond this, a guess costs as much as a proof.
const LAST_CONFIDENCE: i32 = 8;
/// A proof is tried only with this many times as long left as the guesses before it took.
const PROOF_PER_GUESSES: u32 = 2;

/// Thinking can go on from it later.
#[derive(Clone)]
pub struct SearchState {
    pub root: Root,
    pub proved: Bounds,
    /// The share that an unproved turn should get, and that turn.
    pub(super) estimate: Option<(i32, Vec<usize>)>,
    /// That of the last guess that finished, and the time that all guesses took.
    pub(super) confidence: i32,
    pub(super) guessing_time: Duration,
    /// On a cyclic board, the time that the lookahead behind the estimate was given.
    pub(super) longest_look: Duration,
    /// Of that lookahead, or 0 if the estimate is a guess.
    pub(super) depth: u8,
}

impl SearchState {
    pub fn new(root: Root) -> Self {
        let (proved, confidence) = (Bounds::trivial(root.stones), FIRST_CONFIDENCE - 1);
        let [guessing_time, longest_look] = [Duration::ZERO; 2];
        Self { root, proved, estimate: None, confidence, guessing_time, longest_look, depth: 0 }
    }

    /// Whether it has a turn to offer that is more than a floor it was handed.
    pub fn has_begun(&self) -> bool {
        self.estimate.is_some() || self.proved.is_exact() && !self.proved.turn.is_empty()
    }

    /// The estimate, while it promises more than what is proved.
    fn open_estimate(&self) -> Option<(i32, &[usize])> {
        let (share, turn) = self.estimate.as_ref()?;
        let share = self.proved.most.min(*share);
        (share > self.proved.least || self.proved.turn.is_empty()).then_some((share, turn))
    }

    /// The best sowings, and what they get. A long turn may lack its end.
    pub fn turn(&self) -> &[usize] {
        self.open_estimate().map_or(&self.proved.turn, |(_, turn)| turn)
    }

    pub fn share(&self) -> i32 {
        self.open_estimate().map_or(self.proved.least, |(share, _)| share)
    }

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
