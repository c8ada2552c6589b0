//! What moves and games come to: the stones that they gain, and who has won.

use mancala_tui::engine::{Pit, Position, Side, Sowing};
use serde::{Deserialize, Serialize};

use crate::text::named::Named;

/// How the players ended a game that still had moves in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EarlyEnd {
    Resigned(Side),
    /// A store held more than half of the stones.
    Decided,
    DrawAgreed,
    OutOfTime(Side),
}

impl EarlyEnd {
    pub fn loser(self) -> Option<Side> {
        match self {
            Self::Resigned(side) | Self::OutOfTime(side) => Some(side),
            Self::Decided | Self::DrawAgreed => None,
        }
    }
}

impl Named for EarlyEnd {
    fn all() -> Vec<Self> {
        vec![
            Self::Resigned(Side::South),
            Self::Resigned(Side::North),
            Self::Decided,
            Self::DrawAgreed,
            Self::OutOfTime(Side::South),
            Self::OutOfTime(Side::North),
        ]
    }

    fn name(self) -> &'static str {
        match self {
            Self::Resigned(Side::South) => "south resigned",
            Self::Resigned(Side::North) => "north resigned",
            Self::Decided => "decided",
            Self::DrawAgreed => "draw agreed",
            Self::OutOfTime(Side::South) => "south out of time",
            Self::OutOfTime(Side::North) => "north out of time",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won(Side),
    Drawn,
}

impl Outcome {
    /// `None` while the game goes on.
    pub fn of(position: &Position, early_end: Option<EarlyEnd>) -> Option<Self> {
        match (early_end, position.mover()) {
            (Some(EarlyEnd::Resigned(side) | EarlyEnd::OutOfTime(side)), _) => {
                Some(Self::Won(!side))
            }
            (Some(EarlyEnd::DrawAgreed), _) => Some(Self::Drawn),
            (None, Some(_)) => None,
            _ => Some(match position.margin(Side::South) {
                0 => Self::Drawn,
                1.. => Self::Won(Side::South),
                _ => Self::Won(Side::North),
            }),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// The viewer's, then the other player's.
    pub wins: [u32; 2],
    pub draws: u32,
}

impl Tally {
    pub fn with(mut self, outcome: Outcome, viewer: Side) -> Self {
        let count = match outcome {
            Outcome::Won(side) => &mut self.wins[usize::from(side != viewer)],
            Outcome::Drawn => &mut self.draws,
        };
        *count = count.saturating_add(1);
        self
    }

    /// As the other player sees it.
    pub fn reversed(mut self) -> Self {
        self.wins.reverse();
        self
    }

    pub fn games(self) -> u32 {
        self.wins.into_iter().fold(self.draws, u32::saturating_add)
    }
}

/// The player whose store holds more than half of all the stones, and who therefore wins.
pub fn over_half(position: &Position) -> Option<Side> {
    let all: u8 = position.places().map(|place| position.stones(place)).sum();
    Side::ALL.into_iter().find(|&side| position.store(side) > all / 2)
}

pub fn pits_of(sowings: &[Sowing]) -> Vec<Pit> {
    sowings.iter().map(|sowing| sowing.pit).collect()
}

/// How many stones a run of sowings puts in the mover's store, apart from the sweep.
pub fn banked(turn: &[Sowing]) -> u8 {
    turn.iter().map(Sowing::banked).sum()
}
