//! The stones on the board and whose turn it is.

use std::ops::RangeInclusive;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::{Error, Pit, Place, Side};

/// A position, valid by construction: while there is a mover, both rows hold stones.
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
    pub(super) stones: [u8; Place::COUNT],
    pub(super) mover: Option<Side>,
}

impl Position {
    /// The most stones that a position may hold, stores included.
    pub const MAX_STONES: u8 = 120;

    /// How many stones a pit may start with.
    pub const START_STONES: RangeInclusive<u8> = 1..=10;

    /// The position with `stones(place)` in each place. With an empty row it is a finished game,
    /// and the other row is swept into its store.
    ///
    /// # Errors
    /// If there are more than [`Position::MAX_STONES`].
    pub fn new(mover: Side, mut stones: impl FnMut(Place) -> u8) -> Result<Self, Error> {
        let mut position = Self { stones: [0; Place::COUNT], mover: Some(mover) };
        for place in Place::all() {
            position.stones[place.index()] = stones(place);
        }
        if position.stones.iter().map(|&n| u32::from(n)).sum::<u32>() > Self::MAX_STONES.into() {
            return Err(Error::TooManyStones);
        }
        position.sweep_if_over(&mut Vec::new());
        Ok(position)
    }

    /// The usual start, with South to move.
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
        let mut rng = StdRng::seed_from_u64(seed);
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
            Place::Pit(side, pit) => row[pit.sowing_order(side)],
            Place::Store(_) => 0,
        })
    }

    /// The same stones with `side` to move. A finished game stays finished.
    #[must_use]
    pub fn with_mover(self, side: Side) -> Self {
        Self { mover: self.mover.and(Some(side)), ..self }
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
        Pit::ALL.into_iter()
    }

    /// The pits that the mover may sow, from the left.
    pub fn legal_pits(&self) -> impl Iterator<Item = Pit> + use<> {
        let position = *self;
        self.pits().filter(move |&pit| {
            position.mover.is_some_and(|side| position.stones(Place::Pit(side, pit)) > 0)
        })
    }
}
