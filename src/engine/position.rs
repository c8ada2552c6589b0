//! The stones on the board and whose turn it is.

use std::mem;

use super::{Pit, Place, Side, Variant};

/// A position, valid by construction: while there is a mover, they have a legal move.
///
/// It is written as it looks: the top row with its store first, the bottom row with its store
/// last, then the mover. In any game but Kalah, the name of the game comes first.
///
/// ```
/// use mancala_tui::engine::{Position, Side};
///
/// let position: Position = "0,4,4,4,4,4,4/4,4,0,5,5,5,1/s".parse()?;
/// assert_eq!(position.mover(), Some(Side::South));
/// assert_eq!(position.margin(Side::South), 1);
/// # Ok::<(), mancala_tui::engine::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) stones: [u8; Place::MOST],
    pub(super) mover: Option<Side>,
    pub(super) variant: Variant,
    /// Each player's tuzdyk, which is a pit in the other player's row.
    pub(super) tuzdyks: [Option<Pit>; 2],
}

impl Position {
    /// The game that it belongs to.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// In Toguz Kumalak, the pit of the opponent's row whose stones go to `owner`.
    pub fn tuzdyk(&self, owner: Side) -> Option<Place> {
        self.tuzdyks[owner as usize].map(|pit| Place::Pit(!owner, pit))
    }

    /// Every tuzdyk on the board, as [`Variant::position`] takes them.
    pub fn tuzdyks(&self) -> Vec<Place> {
        Side::ALL.into_iter().filter_map(|owner| self.tuzdyk(owner)).collect()
    }

    /// The stones in a player's pits.
    pub fn row_total(&self, side: Side) -> u8 {
        self.variant.row(side).map(|place| self.stones(place)).sum()
    }

    /// The stones in the pits.
    pub(crate) fn stones_in_play(&self) -> u8 {
        self.row_total(Side::South) + self.row_total(Side::North)
    }

    /// The stones in the pits and the stores together.
    pub(crate) fn all_stones(&self) -> u8 {
        self.stones.iter().sum()
    }

    /// Whose turn it is, or `None` once the game is over.
    pub fn mover(&self) -> Option<Side> {
        self.mover
    }

    /// The stones in one place.
    pub fn stones(&self, place: Place) -> u8 {
        self.stones[place.index()]
    }

    /// The stones in a player's store.
    pub fn store(&self, side: Side) -> u8 {
        self.stones(Place::Store(side))
    }

    /// How many more stones `side` has banked than the opponent.
    pub fn margin(&self, side: Side) -> i32 {
        i32::from(self.store(side)) - i32::from(self.store(!side))
    }

    /// The pits of either row, from the left.
    pub fn pits(&self) -> impl Iterator<Item = Pit> + Clone + use<> {
        self.variant.pits()
    }

    /// Empties a place, and returns the stones that it held.
    pub(super) fn take(&mut self, place: Place) -> u8 {
        mem::take(&mut self.stones[place.index()])
    }

    /// Moves a place's stones to the store of `side`, and returns how many.
    pub(super) fn bank(&mut self, place: Place, side: Side) -> u8 {
        let stones = self.take(place);
        self.stones[Place::Store(side).index()] += stones;
        stones
    }
}
