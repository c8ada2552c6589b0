//! Names for the players and for the fourteen hollows of the board.

use std::fmt;
use std::ops::Not;

/// A player. `!side` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The bottom row, with its store on the right.
    South,
    /// The top row, with its store on the left.
    North,
}

impl Side {
    /// Both players, South first.
    pub const ALL: [Self; 2] = [Self::South, Self::North];
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::South => Self::North,
            Self::North => Self::South,
        }
    }
}

/// A pit, named for both players by its column on the screen: 1 to 6 from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pit(u8);

impl Pit {
    /// The six columns, from the left.
    pub const ALL: [Self; 6] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];

    /// The pit with this number, if it is 1 to 6.
    pub fn new(number: u8) -> Option<Self> {
        (1..=6).contains(&number).then_some(Self(number))
    }

    /// The pit's name: 1 to 6.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The pit's place in [`Pit::ALL`]: 0 to 5.
    pub fn index(self) -> usize {
        usize::from(self.0 - 1)
    }

    /// How many of its own pits `side` sows before this one. North sows from right to left.
    pub(crate) fn sowing_order(self, side: Side) -> usize {
        match side {
            Side::South => self.index(),
            Side::North => 5 - self.index(),
        }
    }

    pub(crate) fn from_sowing_order(order: usize, side: Side) -> Self {
        Self::ALL[Self::ALL[order].sowing_order(side)]
    }
}

impl fmt::Display for Pit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A hollow that holds stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A pit in a player's row.
    Pit(Side, Pit),
    /// A player's store.
    Store(Side),
}

impl Place {
    pub(super) const COUNT: usize = 14;

    /// Every place, anticlockwise from South's pit 1.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::from_index)
    }

    /// Where this place comes in [`Place::all`].
    pub fn index(self) -> usize {
        let first = if self.side() == Side::South { 0 } else { 7 };
        match self {
            Self::Pit(side, pit) => first + pit.sowing_order(side),
            Self::Store(_) => first + 6,
        }
    }

    /// The player who owns it.
    pub fn side(self) -> Side {
        match self {
            Self::Pit(side, _) | Self::Store(side) => side,
        }
    }

    pub(super) fn next(self) -> Self {
        Self::from_index((self.index() + 1) % Self::COUNT)
    }

    fn from_index(index: usize) -> Self {
        let side = Side::ALL[index / 7];
        match index % 7 {
            6 => Self::Store(side),
            order => Self::Pit(side, Pit::from_sowing_order(order, side)),
        }
    }
}
