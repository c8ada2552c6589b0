//! How good a move was, in stones and in a word.

use crate::cpu::playing::solution::Solution;
use crate::engine::{Pit, Side};

/// A proved loss of so many stones is a mistake. An estimated one is at least a slip.
const MISTAKE_STONES: i32 = 6;
/// The points of the chance of winning from which an estimate is a slip, a mistake and a blunder.
const SLIP_CHANCE: u8 = 15;
const MISTAKE_CHANCE: u8 = 30;
const BLUNDER_CHANCE: u8 = 45;
/// An estimate moves by about this much from one turn to the next, even with master's own moves.
const NOISE_STONES: i32 = 1;

/// How good one move was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// Who moved.
    pub side: Side,
    /// The pit that they chose.
    pub pit: Pit,
    /// The best play instead, to the end of the turn. For a best move, it is that move alone.
    pub solution: Solution,
    /// The final margin that the move gave up.
    pub loss: i32,
    /// The mover's chance of winning, in percent, after the best move and after this one. A draw
    /// counts as 50.
    pub chances: [u8; 2],
    /// Whether the loss is exact. If not, it is an estimate.
    pub proven: bool,
    /// The best turn after the move: the opponent's answer, or the rest of the mover's own turn.
    pub sequel: Vec<Pit>,
}

/// A grade in a word, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// No move is better.
    Best,
    /// Another looks better, by too little to trust the estimate.
    Good,
    /// It gave up a little.
    Slip,
    /// It gave up a lot.
    Mistake,
    /// It gave up a win or a draw, or much of the chance of one.
    Blunder,
}

impl Verdict {
    /// The name used in output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Slip => "slip",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}

impl Grade {
    /// A proof is judged by the result and the stones, and an estimate by the chance of winning.
    pub fn verdict(&self) -> Verdict {
        let [could, did] = self.chances;
        match (self.proven, self.loss, could.saturating_sub(did)) {
            (_, 0, _) => Verdict::Best,
            (true, _, 1..) => Verdict::Blunder,
            (true, MISTAKE_STONES.., _) => Verdict::Mistake,
            (true, ..) => Verdict::Slip,
            (false, ..=NOISE_STONES, _) => Verdict::Good,
            (false, _, BLUNDER_CHANCE..) => Verdict::Blunder,
            (false, _, MISTAKE_CHANCE..) => Verdict::Mistake,
            (false, _, SLIP_CHANCE..) | (false, MISTAKE_STONES.., _) => Verdict::Slip,
            (false, ..) => Verdict::Good,
        }
    }
}
