//! Names for the players and for the hollows of the board.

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

/// A pit, named for both players by its column on the screen, from 1 on the left. Only Toguz
/// Kumalak has pits 7 to 9, and any other game refuses them as moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pit(pub(super) u8);

impl Pit {
    /// The most pits in a row of any game.
    pub const MOST: usize = 9;

    /// Kalah's six columns, from the left.
    pub const ALL: [Self; 6] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];

    /// The pit with this number, if it is 1 to [`Pit::MOST`].
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::MOST).contains(&number.into()).then_some(Self(number))
    }

    /// The pit's name.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The pit's place in its row, from 0 on the left.
    pub fn index(self) -> usize {
        usize::from(self.0 - 1)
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
    /// The places of the widest board.
    pub(super) const MOST: usize = 2 * (Pit::MOST + 1);

    /// Where this place comes in [`Place::all`]. The pits that only a wider board has come after.
    pub fn index(self) -> usize {
        match self {
            Self::Pit(side, pit) if pit.0 > 6 => 14 + 3 * side as usize + pit.index() - 6,
            Self::Pit(Side::South, pit) => pit.index(),
            Self::Store(Side::South) => 6,
            Self::Pit(Side::North, pit) => 12 - pit.index(),
            Self::Store(Side::North) => 13,
        }
    }

    /// The player who owns it.
    pub fn side(self) -> Side {
        match self {
            Self::Pit(side, _) | Self::Store(side) => side,
        }
    }
}
