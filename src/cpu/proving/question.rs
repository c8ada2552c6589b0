//! The one kind of question that the solver answers.

use super::transpositions::SureShares;
use crate::cpu::packed_board::{Child, PackedBoard, PackedRules};

/// How sure an answer must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rigor {
    /// A move is taken as settled once the network's odds on it reach e to this power.
    Guess(i32),
    Proof,
}

/// Can the mover on `board` get `need` of the pot?
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub board: PackedBoard,
    pub pot: i32,
    pub need: i32,
    pub rigor: Rigor,
}

impl Question {
    pub fn new(rules: PackedRules, board: PackedBoard, need: i32, rigor: Rigor) -> Self {
        Self { board, pot: rules.pot(board), need, rigor }
    }

    /// The question that decides whether a move gets the need.
    pub fn after(self, child: &Child) -> Self {
        Self { board: child.board, pot: child.pot, need: child.need(self.need), ..self }
    }

    /// The answer, if these shares settle it.
    pub fn answer(self, sure: SureShares) -> Option<bool> {
        if sure.mine >= self.need {
            Some(true)
        } else if self.pot - sure.theirs < self.need {
            Some(false)
        } else {
            None
        }
    }
}
