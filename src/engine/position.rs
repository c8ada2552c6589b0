//! The stones on the board and whose turn it is.

use std::ops::RangeInclusive;

use chacha20::ChaCha12Rng;
use rand::{RngExt, SeedableRng};

use super::games::toguz;
use super::{Error, Pit, Place, Side, Variant};

/// A position, valid by construction: while there is a mover, they have a legal move.
///
/// It is written as it looks: the top row with its store first, the bottom row with its store
/// last, then the mover.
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
    /// By its owner, a pit in the other row.
    pub(super) tuzdyks: [Option<Pit>; 2],
}

impl Variant {
    /// The position with `stones(place)` in each place but the `tuzdyks`. If the game is over
    /// there, the last stones are banked.
    ///
    /// # Errors
    /// If there are too many stones, or a tuzdyk where none can be.
    pub fn position(
        self,
        mover: Side,
        mut stones: impl FnMut(Place) -> u8,
        tuzdyks: &[Place],
    ) -> Result<Position, Error> {
        let mut position = Position {
            stones: [0; Place::MOST],
            mover: Some(mover),
            variant: self,
            tuzdyks: [None; 2],
        };
        for place in self.places().filter(|place| !tuzdyks.contains(place)) {
            position.stones[place.index()] = stones(place);
        }
        if position.stones.iter().map(|&n| u32::from(n)).sum::<u32>() > self.most_stones().into() {
            return Err(self.too_many_stones());
        }
        for &place in tuzdyks {
            toguz::set_up_tuzdyk(&mut position, place)?;
        }
        position.end_if_over(&mut Vec::new());
        Ok(position)
    }

    pub(super) fn too_many_stones(self) -> Error {
        match self {
            Self::Toguz => Error::Impossible("Toguz Kumalak has 162 stones at most"),
            _ => Error::TooManyStones,
        }
    }
}

impl Position {
    /// The most stones that a position of six pits may hold, stores included.
    pub const MAX_STONES: u8 = 120;

    /// How many stones a pit may start with.
    pub const START_STONES: RangeInclusive<u8> = 1..=10;

    /// The Kalah position with `stones(place)` in each place. With an empty row it is a finished game,
    /// and the other row is swept into its store.
    ///
    /// # Errors
    /// If there are more than [`Position::MAX_STONES`].
    pub fn new(mover: Side, stones: impl FnMut(Place) -> u8) -> Result<Self, Error> {
        Variant::Kalah.position(mover, stones, &[])
    }

    /// The usual start of Kalah, with South to move.
    ///
    /// # Errors
    /// If `stones` is outside [`Position::START_STONES`].
    pub fn start(stones: u8) -> Result<Self, Error> {
        Self::check_start(stones)?;
        Self::with_rows([stones; 6])
    }

    /// A start with as many stones, spread at random and alike for both players.
    ///
    /// # Errors
    /// If `stones` is outside [`Position::START_STONES`].
    pub fn shuffled(stones: u8, seed: u64) -> Result<Self, Error> {
        Self::check_start(stones)?;
        let mut rng = ChaCha12Rng::seed_from_u64(seed);
        let mut row = [0; 6];
        for _ in 0..stones * 6 {
            row[rng.random_range(0..6)] += 1;
        }
        Self::with_rows(row)
    }

    fn check_start(stones: u8) -> Result<(), Error> {
        if Self::START_STONES.contains(&stones) { Ok(()) } else { Err(Error::StartStones(stones)) }
    }

    fn with_rows(row: [u8; 6]) -> Result<Self, Error> {
        Self::new(Side::South, |place| match place {
            Place::Pit(side, pit) => row[Variant::Kalah.sowing_order(side, pit)],
            Place::Store(_) => 0,
        })
    }

    /// The same stones with `side` to move. A finished game stays finished, and one ends if
    /// that side has no move.
    #[must_use]
    pub fn with_mover(self, side: Side) -> Self {
        let mut position = Self { mover: self.mover.and(Some(side)), ..self };
        position.end_if_over(&mut Vec::new());
        position
    }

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

    /// The pits that the mover may sow, from the left.
    pub fn legal_pits(&self) -> impl Iterator<Item = Pit> + use<> {
        let position = *self;
        self.pits().filter(move |&pit| position.check_move(pit).is_ok())
    }
}
