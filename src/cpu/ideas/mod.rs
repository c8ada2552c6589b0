//! The ideas that make one move better than another. Each wins stones that a player can count.

mod forecast;
mod moment;
pub mod threats;

pub use self::forecast::{captured, forecast, lead_gained, won};
pub use self::moment::{Moment, second_turns};
use crate::engine::Ruleset;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Idea {
    FreeTurnFirst,
    Capture,
    LongRelay,
    Tuzdyk,
    LastStones,
    ThreatenedPit,
    NoBigTurn,
    SetUp,
    Trap,
}

impl Idea {
    pub const ALL: [Self; 9] = [
        Self::FreeTurnFirst,
        Self::Capture,
        Self::LongRelay,
        Self::Tuzdyk,
        Self::LastStones,
        Self::ThreatenedPit,
        Self::NoBigTurn,
        Self::SetUp,
        Self::Trap,
    ];

    /// In files and in JSON. It never changes.
    pub fn name(self) -> &'static str {
        match self {
            Self::FreeTurnFirst => "free-turn-first",
            Self::Capture => "capture",
            Self::LongRelay => "long-relay",
            Self::Tuzdyk => "tuzdyk",
            Self::LastStones => "last-stones",
            Self::ThreatenedPit => "threatened-pit",
            Self::NoBigTurn => "no-big-turn",
            Self::SetUp => "set-up",
            Self::Trap => "trap",
        }
    }

    /// Whether it can come up under these rules.
    pub fn occurs_in(self, rules: Ruleset) -> bool {
        let has_captures = rules.switches().is_none_or(|it| it.capture().is_some());
        match self {
            Self::FreeTurnFirst | Self::NoBigTurn => !rules.variant().has_cycles(),
            Self::Capture | Self::ThreatenedPit => has_captures,
            Self::LongRelay => rules.has_relays(),
            Self::Tuzdyk => rules == Ruleset::Toguz,
            Self::LastStones => true,
            // Nobody can count two turns of relays.
            Self::SetUp | Self::Trap => has_captures && !rules.has_relays(),
        }
    }
}
