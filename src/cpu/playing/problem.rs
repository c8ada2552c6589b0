//! Between a position and its board: search speaks of shares, and a player of pits and margins.

use crate::cpu::board::Board;
use crate::engine::{Error, Pit, Position, Side, Variant};

/// A position that is still in play, with what search leaves out of its board.
#[derive(Clone, Copy)]
pub struct Problem {
    pub board: Board,
    pub mover: Side,
    /// How many more stones the mover has banked.
    lead: i32,
}

impl Problem {
    pub fn new(position: &Position) -> Result<Self, Error> {
        let mover = position.mover().ok_or(Error::GameOver)?;
        Ok(Self { board: Board::new(position, mover), mover, lead: position.margin(mover) })
    }

    pub fn pit(&self, sowing_order: usize) -> Pit {
        Variant::Kalah.pit_in_order(self.mover, sowing_order).expect("search stays on the board")
    }

    /// The final margin that a share of the stones in play gives the mover.
    pub fn margin(&self, share: i32) -> i32 {
        self.lead + 2 * share - self.board.stones()
    }

    /// The least share that gives the mover `margin` or more.
    pub fn share_for(&self, margin: i32) -> i32 {
        (margin - self.lead + self.board.stones() + 1).div_euclid(2)
    }
}

/// How a game ends with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The mover's final stones less the opponent's, stores included.
    pub margin: i32,
    /// Whether the margin is exact. If not, it is an estimate.
    pub proven: bool,
    /// Whether an inexact margin is a proved floor: the mover gets at least that.
    pub at_least: bool,
}

impl Score {
    pub(in crate::cpu) fn exact(margin: i32) -> Self {
        Self { margin, proven: true, at_least: false }
    }

    /// The score as the opponent sees it, if `flip` is set.
    pub(super) fn flipped_if(self, flip: bool) -> Self {
        if flip { Self { margin: -self.margin, at_least: false, ..self } } else { self }
    }
}
