//! The ideas that make one move better than another. Each is a fact that a player can check on the
//! board within a few moves.

mod forecast;
mod quiet;
mod reason;
pub mod threats;

pub use self::forecast::MOST_MOVES;
pub use self::quiet::Count;
pub use self::reason::{Evidence, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Idea {
    FreeTurnFirst,
    Capture,
    LongRelay,
    Tuzdyk,
    LastStones,
    ThreatenedPit,
    OpenPit,
    NoBigTurn,
    NoTuzdyk,
    SetUp,
    Trap,
    BigPit,
    Starve,
}

impl Idea {
    pub const ALL: [Self; 13] = [
        Self::FreeTurnFirst,
        Self::Capture,
        Self::LongRelay,
        Self::Tuzdyk,
        Self::LastStones,
        Self::ThreatenedPit,
        Self::OpenPit,
        Self::NoBigTurn,
        Self::NoTuzdyk,
        Self::SetUp,
        Self::Trap,
        Self::BigPit,
        Self::Starve,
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
            Self::OpenPit => "open-pit",
            Self::NoBigTurn => "no-big-turn",
            Self::NoTuzdyk => "no-tuzdyk",
            Self::SetUp => "set-up",
            Self::Trap => "trap",
            Self::BigPit => "big-pit",
            Self::Starve => "starve",
        }
    }
}
