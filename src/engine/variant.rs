//! The games, and the board that each is played on.

use super::error::MAX_STONES;
use super::{Error, Pit, Place, Side};

/// A game of the mancala family. A [`Ruleset`](super::Ruleset) adds Kalah's switches to it.
///
/// ```
/// use mancala_tui::engine::{Ruleset, Variant};
///
/// let mut game = Ruleset::Toguz.new_game();
/// game.play_all(&Variant::Toguz.parse_moves("9")?)?;
/// assert_eq!(game.position().notation(), "0,9,0,10,10,10,10,10,10,10/9,9,9,9,9,9,9,9,1,10/n");
/// # Ok::<(), mancala_tui::engine::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// The boxed game, with its switches.
    #[default]
    Kalah,
    /// By the Abapa tournament rules.
    Oware,
    /// Turkish Mangala.
    Mangala,
    /// Toguz Kumalak.
    Toguz,
}

impl Variant {
    /// Every game.
    pub const ALL: &[Self] = &[Self::Kalah, Self::Oware, Self::Mangala, Self::Toguz];

    /// The name used in flags and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Kalah => "kalah",
            Self::Oware => "oware",
            Self::Mangala => "mangala",
            Self::Toguz => "toguz",
        }
    }

    /// The pits of either row, from the left.
    pub fn pits(self) -> impl DoubleEndedIterator<Item = Pit> + ExactSizeIterator + Clone + use<> {
        (1..=self.width()).map(Pit)
    }

    /// The pit with this number, if the board has it.
    pub fn pit(self, number: u8) -> Option<Pit> {
        (1..=self.width()).contains(&number).then_some(Pit(number))
    }

    /// Every place, anticlockwise from South's pit 1.
    pub fn places(self) -> impl Iterator<Item = Place> + use<> {
        Side::ALL.into_iter().flat_map(move |side| self.row(side).chain([Place::Store(side)]))
    }

    /// How many of its own pits `side` sows before this one. North sows from right to left.
    pub fn sowing_order(self, side: Side, pit: Pit) -> usize {
        match side {
            Side::South => pit.index(),
            Side::North => usize::from(self.width().saturating_sub(pit.number())),
        }
    }

    /// The pit that `side` sows after `order` others of its own, if the board has it.
    pub fn pit_in_order(self, side: Side, order: usize) -> Option<Pit> {
        if side == Side::South { self.pits().nth(order) } else { self.pits().nth_back(order) }
    }

    pub(super) fn width(self) -> u8 {
        match self {
            Self::Kalah | Self::Oware | Self::Mangala => 6,
            Self::Toguz => 9,
        }
    }

    /// The stones in each pit at the usual start.
    pub(super) fn start_stones(self) -> u8 {
        match self {
            Self::Kalah | Self::Oware | Self::Mangala => 4,
            Self::Toguz => 9,
        }
    }

    /// The most stones that a position may hold.
    pub(super) fn most_stones(self) -> u8 {
        match self {
            Self::Kalah | Self::Oware | Self::Mangala => MAX_STONES,
            Self::Toguz => 162,
        }
    }

    /// The error for a position with more than [`Self::most_stones`].
    pub(super) fn too_many_stones(self) -> Error {
        match self {
            Self::Kalah | Self::Oware | Self::Mangala => Error::TooManyStones,
            Self::Toguz => Error::Impossible("Toguz Kumalak has 162 stones at most"),
        }
    }

    /// Whether stones can go round for ever. Such a game ends at a repetition, and as soon as a
    /// store holds more than half of the stones.
    pub(crate) fn has_cycles(self) -> bool {
        match self {
            Self::Kalah | Self::Mangala => false,
            Self::Oware | Self::Toguz => true,
        }
    }

    /// A player's pits, in sowing order.
    pub(super) fn row(self, side: Side) -> impl DoubleEndedIterator<Item = Place> + use<> {
        let column = move |n| if side == Side::South { n } else { self.width() + 1 - n };
        (1..=self.width()).map(move |n| Place::Pit(side, Pit(column(n))))
    }

    /// The place that comes next anticlockwise.
    pub(super) fn after(self, place: Place) -> Place {
        let (side, order) = match place {
            Place::Pit(side, pit) => (side, self.sowing_order(side, pit) + 1),
            Place::Store(side) => (!side, 0),
        };
        self.pit_in_order(side, order).map_or(Place::Store(side), |pit| Place::Pit(side, pit))
    }
}

impl Place {
    /// Every place of Kalah's board, anticlockwise from South's pit 1.
    pub fn all() -> impl Iterator<Item = Self> {
        Variant::Kalah.places()
    }
}
