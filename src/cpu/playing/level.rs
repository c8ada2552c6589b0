//! The levels, and the numbers that tune them for each game.
//!
//! Below master, a level errs as a person does: it looks only so far ahead, now and then looks
//! less far than it can, and cannot tell moves apart that are nearly as good. Its search is counted
//! in nodes, never in time, so it plays alike on every machine.

use super::habit::Habit;
use crate::engine::{LastStones, Ruleset};

/// How well the CPU plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Likes big handfuls, and only sometimes counts where one ends.
    Beginner,
    /// Takes what is on offer, and often misses a threat.
    Easy,
    /// Plans a few moves ahead.
    Medium,
    /// Plans ahead, and knows a good position from a bad one.
    Hard,
    /// Plays perfectly wherever it can solve the game within a second.
    Master,
    /// For a small child: it leaves stones to take, and takes few itself.
    Chick,
    /// Hardly ever counts.
    Duck,
    /// Takes every free turn, in any order.
    Squirrel,
    /// Counts its own move, and never the reply.
    Magpie,
    /// Looks a little ahead, but grabs any capture.
    Fox,
    /// Has some feel for a position.
    Wolf,
}

impl Level {
    /// Every level, from the weakest.
    pub const ALL: &[Self] = &[
        Self::Chick,
        Self::Duck,
        Self::Beginner,
        Self::Magpie,
        Self::Squirrel,
        Self::Easy,
        Self::Fox,
        Self::Medium,
        Self::Wolf,
        Self::Hard,
        Self::Master,
    ];

    /// The name used in flags and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Master => "master",
            Self::Chick => "chick",
            Self::Duck => "duck",
            Self::Squirrel => "squirrel",
            Self::Magpie => "magpie",
            Self::Fox => "fox",
            Self::Wolf => "wolf",
        }
    }

    /// `None` for master, which has no handicap.
    pub(super) fn handicap(self, ruleset: Ruleset) -> Option<Handicap> {
        let levels = match ruleset {
            Ruleset::Kalah(rules) => {
                let is_usual_ending = rules.last_stones() == LastStones::Owner;
                match (rules.simple_mode(), rules.capture(), is_usual_ending) {
                    (true, Some(_), true) => KALAH,
                    (true, Some(_), false) => KALAH_WITH_ANOTHER_ENDING,
                    (true, None, true) => KALAH_WITHOUT_CAPTURES,
                    (true, None, false) => KALAH_WITHOUT_CAPTURES_OR_HOARDS,
                    (false, ..) => KALAH_WITH_RELAYS,
                }
            }
            Ruleset::Oware => OWARE,
            Ruleset::Mangala => MANGALA,
            Ruleset::Toguz => TOGUZ,
        };
        let Levels { beginner, easy, medium, hard, between } = levels;
        Some(match self {
            Self::Chick => Handicap { noise: between.chick, ..GENTLE },
            Self::Duck => Handicap { noise: between.duck, ..GENTLE },
            Self::Beginner => beginner,
            Self::Squirrel => {
                Handicap { careless_chance: between.squirrel, noise: 2.5, ..beginner }
            }
            Self::Magpie => Handicap { careless_chance: between.magpie, noise: 1.5, ..beginner },
            Self::Easy => easy,
            Self::Fox => between.fox,
            Self::Medium => medium,
            Self::Wolf => Handicap {
                noise: between.wolf,
                depth: hard.depth.min(5),
                careless_depth: hard.careless_depth.min(3),
                ..hard
            },
            Self::Hard => hard,
            Self::Master => return None,
        })
    }

    /// Whether it plays for the other side, so that a child can win.
    pub(super) fn is_gentle(self) -> bool {
        matches!(self, Self::Chick | Self::Duck)
    }

    /// What it does before it thinks.
    pub(super) fn habit(self, ruleset: Ruleset) -> Option<Habit> {
        match self {
            Self::Chick => Some(Habit::FreeTurns(0.2)),
            // With relays, to take them all is strong play.
            Self::Squirrel if ruleset.has_relays() => Some(Habit::FreeTurns(0.75)),
            Self::Squirrel => Some(Habit::FreeTurns(1.0)),
            Self::Fox => Some(Habit::Captures),
            _ => None,
        }
    }
}

pub(super) struct Handicap {
    /// How many sowings it looks ahead.
    pub depth: u8,
    /// How many it looks ahead when it is careless. At 0 it goes by the size of the handful.
    pub careless_depth: u8,
    /// The share of its moves on which it is careless.
    pub careless_chance: f64,
    /// The most stones that chance adds to a move's value, so that nearly equal moves look alike.
    pub noise: f64,
}

/// The numbers are found by matches: each level should beat the one below clearly, and leave room
/// for the one above. After a change, measure the ladder in docs/cpu.md again.
struct Levels {
    beginner: Handicap,
    easy: Handicap,
    medium: Handicap,
    hard: Handicap,
    between: Between,
}

/// What places each of the other levels.
struct Between {
    /// How often each is careless.
    squirrel: f64,
    magpie: f64,
    /// The noise of each.
    chick: f64,
    duck: f64,
    wolf: f64,
    fox: Handicap,
}

/// The two lowest levels look for the worst move, and their noise hides it from them.
const GENTLE: Handicap = Handicap { depth: 1, careless_depth: 1, careless_chance: 0.0, noise: 0.0 };

/// Hard looks no further than medium. It gains by the value network, which its noise holds back.
const KALAH: Levels = Levels {
    beginner: Handicap { depth: 1, careless_depth: 0, careless_chance: 0.85, noise: 2.5 },
    easy: Handicap { depth: 2, careless_depth: 1, careless_chance: 0.3, noise: 0.75 },
    medium: Handicap { depth: 4, careless_depth: 2, careless_chance: 0.2, noise: 0.5 },
    hard: Handicap { depth: 4, careless_depth: 2, careless_chance: 0.3, noise: 4.0 },
    between: Between {
        magpie: 0.47,
        squirrel: 1.0,
        fox: Handicap { depth: 3, careless_depth: 3, careless_chance: 0.0, noise: 0.25 },
        chick: 13.0,
        duck: 105.0,
        wolf: 9.0,
    },
};

/// The stores then tell more of the story, so the network is worth less noise.
const KALAH_WITH_ANOTHER_ENDING: Levels =
    Levels { between: Between { wolf: 6.0, ..KALAH.between }, ..KALAH };

/// It takes longer for a good move to show in the stores, which are all that medium counts.
const KALAH_WITHOUT_CAPTURES: Levels = Levels {
    medium: Handicap { depth: 6, careless_depth: 3, careless_chance: 0.1, noise: 0.5 },
    between: Between {
        magpie: 0.3,
        fox: Handicap { depth: 6, careless_depth: 3, careless_chance: 0.5, noise: 0.5 },
        chick: 2.0,
        duck: 45.0,
        wolf: 7.0,
        ..KALAH.between
    },
    ..KALAH
};

/// Under another ending a hoard is worth nothing either, so moves differ by few stones.
const KALAH_WITHOUT_CAPTURES_OR_HOARDS: Levels = Levels {
    hard: Handicap { noise: 2.0, ..KALAH.hard },
    between: Between { wolf: 3.7, ..KALAH_WITHOUT_CAPTURES.between },
    ..KALAH_WITHOUT_CAPTURES
};

/// Relays are hard to follow, so the lower levels see little of a turn. One long turn often
/// decides the game, so hard is never careless.
const KALAH_WITH_RELAYS: Levels = Levels {
    beginner: Handicap { depth: 1, careless_depth: 0, careless_chance: 0.52, noise: 3.0 },
    easy: Handicap { depth: 2, careless_depth: 1, careless_chance: 0.7, noise: 1.0 },
    medium: Handicap { depth: 4, careless_depth: 2, careless_chance: 0.3, noise: 0.5 },
    hard: Handicap { depth: 9, careless_depth: 9, careless_chance: 0.0, noise: 0.4 },
    between: Between {
        magpie: 0.3,
        squirrel: 1.0,
        fox: Handicap { depth: 4, careless_depth: 2, careless_chance: 0.75, noise: 0.5 },
        chick: 9.0,
        duck: 70.0,
        wolf: 4.5,
    },
};

/// With no extra turns, five sowings are three of the mover's own and the replies between them.
const OWARE: Levels = Levels {
    beginner: Handicap { depth: 1, careless_depth: 0, careless_chance: 0.8, noise: 2.5 },
    easy: KALAH.easy,
    medium: Handicap { depth: 5, careless_depth: 3, careless_chance: 0.15, noise: 0.5 },
    hard: Handicap { depth: 5, careless_depth: 3, careless_chance: 0.2, noise: 1.5 },
    between: Between {
        magpie: 0.45,
        squirrel: 0.0,
        fox: Handicap { depth: 5, careless_depth: 3, careless_chance: 0.5, noise: 0.5 },
        chick: 14.0,
        duck: 70.0,
        wolf: 6.0,
    },
};

/// A hard as strong as Oware's would leave master too little room above it.
const MANGALA: Levels = Levels {
    hard: Handicap { depth: 4, careless_depth: 2, careless_chance: 0.25, noise: 2.5 },
    between: Between {
        magpie: 0.35,
        squirrel: 0.6,
        fox: Handicap { depth: 8, careless_depth: 8, careless_chance: 0.0, noise: 0.25 },
        ..OWARE.between
    },
    ..OWARE
};

/// Big handfuls are good play in Toguz Kumalak, so its beginner's liking for them is drowned out.
const TOGUZ: Levels = Levels {
    beginner: Handicap { depth: 1, careless_depth: 0, careless_chance: 0.85, noise: 12.0 },
    ..OWARE
};
