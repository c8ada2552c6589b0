//! The ideas that win no stones yet. Each is something to count on the board after the turn.
//!
//! A game has only those counts that tell its mistakes from its good moves, as the workshop's
//! recipe `ideas` measures.

use super::Idea;
use super::threats::{options, waiting_moves};
use crate::engine::{Pit, Place, Position, Ruleset, Side, Sowing, Variant};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    /// The stones in one of the mover's pits.
    Stones(Pit),
    /// The opponent's empty pits.
    EmptyPits,
    /// The opponent's moves that keep every stone in their row.
    WaitingMoves,
    /// The opponent's moves that end in their store.
    FreeTurns,
}

impl Count {
    pub fn idea(self) -> Idea {
        match self {
            Self::Stones(_) => Idea::BigPit,
            Self::EmptyPits | Self::WaitingMoves => Idea::Starve,
            Self::FreeTurns => Idea::NoBigTurn,
        }
    }

    fn on(self, rules: Ruleset, board: &Position, mover: Side) -> usize {
        let is_empty = |&pit: &Pit| board.stones(Place::Pit(!mover, pit)) == 0;
        match self {
            Self::Stones(pit) => board.stones(Place::Pit(mover, pit)).into(),
            Self::EmptyPits => board.pits().filter(is_empty).count(),
            Self::WaitingMoves => waiting_moves(rules, board, !mover),
            Self::FreeTurns => options(rules, board, !mover).filter(Sowing::goes_again).count(),
        }
    }

    fn is_more_better(self) -> bool {
        matches!(self, Self::Stones(_) | Self::EmptyPits)
    }
}

/// The first count that favours the better board by enough, with its value on each.
pub fn difference(
    rules: Ruleset,
    mover: Side,
    better: &Position,
    worse: &Position,
) -> Option<(Count, [usize; 2])> {
    // Both games go on, or there would be nothing to count.
    better.mover().and(worse.mover())?;
    telling_counts(better.variant(), mover).into_iter().find_map(|(count, enough)| {
        let [good, bad] = [better, worse].map(|board| count.on(rules, board, mover));
        let tells =
            if count.is_more_better() { good >= bad + enough } else { bad >= good + enough };
        tells.then_some((count, [good, bad]))
    })
}

/// Each with the least difference that tells.
fn telling_counts(variant: Variant, mover: Side) -> Vec<(Count, usize)> {
    match variant {
        Variant::Kalah => vec![(Count::WaitingMoves, 2), (Count::EmptyPits, 2)],
        Variant::Mangala => {
            let last = variant.pits().max_by_key(|&pit| variant.sowing_order(mover, pit));
            let last = last.expect("a row has pits");
            vec![(Count::FreeTurns, 1), (Count::Stones(last), 4)]
        }
        Variant::Oware => vec![(Count::WaitingMoves, 1)],
        Variant::Toguz => Vec::new(),
    }
}
