//! Ways to set up a position: the usual starts, a shuffled one, or any stones.

use std::ops::RangeInclusive;

use chacha20::ChaCha12Rng;
use rand::{RngExt, SeedableRng};

use super::error::MAX_STONES;
use super::{Error, LastStones, Place, Position, Ruleset, Side, Variant, games};

impl Variant {
    /// The position with `stones(place)` in each place but the `tuzdyks`. If the game is over
    /// there, the last stones are banked as the game usually has it.
    ///
    /// # Errors
    /// If there are too many stones, or a tuzdyk where none can be.
    pub fn position(
        self,
        mover: Side,
        stones: impl FnMut(Place) -> u8,
        tuzdyks: &[Place],
    ) -> Result<Position, Error> {
        self.position_under(Ruleset::from(self).last_stones(), mover, stones, tuzdyks)
    }

    pub(super) fn position_under(
        self,
        last_stones: LastStones,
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
        let total: u32 = position.stones.into_iter().map(u32::from).sum();
        if total > self.most_stones().into() {
            return Err(self.too_many_stones());
        }
        for &place in tuzdyks {
            games::set_up_tuzdyk(&mut position, place)?;
        }
        position.end_if_over(last_stones, &mut Vec::new());
        Ok(position)
    }

    /// The usual start, with South to move.
    pub fn start(self) -> Position {
        let count = |place| if matches!(place, Place::Pit(..)) { self.start_stones() } else { 0 };
        self.position(Side::South, count, &[]).expect("the start is a position")
    }
}

impl Position {
    /// The most stones that a position of six pits may hold, stores included.
    pub const MAX_STONES: u8 = MAX_STONES;

    /// How many stones a pit may start with.
    pub const START_STONES: RangeInclusive<u8> = 1..=10;

    /// The Kalah position with `stones(place)` in each place. With an empty row it is a finished
    /// game, and the other row is swept into its store.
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
        if self.mover.is_none() {
            return self;
        }
        let mut position = Self { mover: Some(side), ..self };
        // In Kalah the mover makes no difference to the end, so the switches make none here.
        position.end_if_over(Ruleset::from(self.variant).last_stones(), &mut Vec::new());
        position
    }
}
