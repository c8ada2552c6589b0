//! What a move is made of, and why a game ends.

use super::{Place, Side};

/// One visible part of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The mover picks up the chosen pit's stones.
    Lift(Place, u8),
    /// One stone falls from the hand.
    Drop(Place),
    /// With simple mode off, the mover picks up the stones where the last one fell.
    Relay(Place, u8),
    /// The stones in this pit go to the mover's store.
    Capture(Place, u8),
    /// The game is over, and the stones in this pit go to their owner's store.
    Sweep(Place, u8),
    /// The game is over, and the stones in this pit go to the other player's store.
    Forfeit(Place, u8),
    /// In Oware, the hand passes over the pit that it came from.
    Skip(Place),
    /// In Oware, a capture that ends here would take the whole row, so it takes nothing.
    GrandSlam(Place),
    /// In Toguz Kumalak, the stone that fell into this tuzdyk goes to its owner's store.
    Toll(Place),
    /// This pit becomes the mover's tuzdyk.
    Tuzdyk(Place),
    /// This pit holds three stones, but may not become a tuzdyk.
    Barred(Place, Bar),
}

/// Why a pit may not become a tuzdyk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bar {
    /// The mover has one already.
    HasOne,
    /// The pit is the last that its owner sows.
    NinthPit,
    /// The pit has the same number, in sowing order, as the opponent's tuzdyk.
    SameNumber,
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// This player's row is empty.
    EmptyRow(Side),
    /// In Oware, this player cannot put a stone in the other's empty row.
    CannotFeed(Side),
    /// This player's store holds more than half of all the stones.
    OverHalf(Side),
    /// A position came up a second time with the same mover.
    Repetition,
}
