//! What the CPU says of a position: its score, and the best play from it.

use crate::engine::Pit;

/// The best play from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The pit to sow.
    pub best: Pit,
    /// What it leads to.
    pub score: Score,
    /// The moves that follow, starting with `best`. A limit may cut it short.
    pub line: Vec<Pit>,
    /// The least and the most that the final margin is proved to be.
    pub bounds: [i32; 2],
}

/// How a game ends with best play. [`Score::certainty`] says how far to trust the margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The mover's final stones less the opponent's, stores included.
    pub margin: i32,
    /// Whether the margin is exact. If not, it is a floor or an estimate.
    pub proven: bool,
    /// Whether an inexact margin is a proved floor: the mover gets at least that.
    pub at_least: bool,
    /// How many turns ahead an estimate looked, or 0 if it came about in another way.
    pub depth: u8,
}

/// What kind of number a [`Score`]'s margin is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// The margin is proved to be the result of best play.
    Exact,
    /// The mover is proved to get at least that.
    Floor,
    /// Nothing is proved.
    Estimate {
        /// How many turns ahead it looked, or 0 if it came about in another way.
        depth: u8,
    },
}

impl Score {
    /// Whether the margin is exact, a floor or an estimate.
    pub fn certainty(self) -> Certainty {
        match (self.proven, self.at_least) {
            (true, _) => Certainty::Exact,
            (false, true) => Certainty::Floor,
            (false, false) => Certainty::Estimate { depth: self.depth },
        }
    }

    pub(in crate::cpu) fn exact(margin: i32) -> Self {
        Self { margin, proven: true, at_least: false, depth: 0 }
    }

    /// The score as the opponent sees it, if `flip` is set.
    pub(super) fn flipped_if(self, flip: bool) -> Self {
        if flip { Self { margin: -self.margin, at_least: false, ..self } } else { self }
    }
}
