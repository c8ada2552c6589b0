//! The one kind of question that the solver answers.

use super::transpositions::SureShares;
use crate::cpu::packed_board::{Child, PackedBoard};

/// How sure an answer must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rigor {
    /// A move is taken as settled once the network's odds on it reach e to this power.
    Guess(i32),
    Proof,
}

/// Can the mover on `board` get `need` of the stones in play?
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub board: PackedBoard,
    pub need: i32,
    pub rigor: Rigor,
}

impl Question {
    /// The question that decides whether a move gets the need.
    pub fn after(self, child: &Child) -> Self {
        Self { board: child.board, need: child.need(self.need), ..self }
    }

    /// The answer, if these shares settle it.
    pub fn answer(self, sure: SureShares) -> Option<bool> {
        if sure.mine >= self.need {
            Some(true)
        } else if self.board.stones() - sure.theirs < self.need {
            Some(false)
        } else {
            None
        }
    }
}
