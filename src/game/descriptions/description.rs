//! The facts that each game states.

use mancala_tui::engine::Variant;

/// A short heading and its text.
pub type Paragraph = (&'static str, &'static str);

/// In the order that the help lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Goal,
    Sow,
    Again,
    Relay,
    Capture,
    Feed,
    Tuzdyk,
    End,
}

impl Rule {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Goal => "Goal",
            Self::Sow => "Sow",
            Self::Again => "Again",
            Self::Relay => "Relay",
            Self::Capture => "Capture",
            Self::Feed => "Feed",
            Self::Tuzdyk => "Tuzdyk",
            Self::End => "End",
        }
    }
}

/// A rule in plain words.
pub type Explained = (Rule, &'static str);

pub const GOAL: Explained =
    (Rule::Goal, "Get the most stones into your store, the big pit on your right.");
pub const AGAIN: Explained = (Rule::Again, "If your last stone lands in your store, you go again.");

/// How a game's clubs write a move.
#[derive(Clone, Copy, PartialEq)]
pub enum ClubNotation {
    /// The pit's column.
    Columns,
    /// A letter for the pit in sowing order, a capital for South, and any capture: `F+2`.
    Letters,
    /// The pit's number in its owner's sowing order.
    Numbers,
    /// That number, the number of the pit reached, and any tuzdyk: `91x`.
    SownAndReached,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RecordFormat {
    Pgn,
    /// Oware's. It has its own form of a position, and its readers take less than PGN's.
    Ogn,
}

impl RecordFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Pgn => "pgn",
            Self::Ogn => "ogn",
        }
    }
}

/// How its records are written.
pub struct RecordStyle {
    pub format: RecordFormat,
    /// Whether other programs write them too, so that one may lack a `Variant` tag.
    pub is_widespread: bool,
    /// What the `Variant` tag says, unless it is left out.
    pub variant: Option<&'static str>,
    /// How each word of its name may begin in that tag, in lower case.
    pub known_as: &'static [&'static str],
    /// South's, then North's.
    pub players: [&'static str; 2],
}

pub struct Description {
    pub variant: Variant,
    pub title: &'static str,
    /// One line, for the menu.
    pub about: &'static str,
    /// The rules in plain words, but for those that the switches explain.
    pub help: &'static [Explained],
    /// The text of its file in `assets/lessons/`.
    pub lessons: &'static str,
    /// A position, and the pit whose capture sets the game apart.
    pub example: (&'static str, u8),
    pub notation: ClubNotation,
    pub record: RecordStyle,
    /// Whether the switches apply, and the choice of a start.
    pub has_switches: bool,
    pub has_tuzdyks: bool,
    /// Whether its players lay the stones two by two, to see odd and even.
    pub lays_in_pairs: bool,
    /// Otherwise stones reach a store only when they are taken.
    pub sows_into_stores: bool,
    /// Why a position may have no move.
    pub over_when: &'static str,
}
