//! What the board shows at one moment, with nothing left to decide but the drawing.

use mancala_tui::cpu::Score;
use mancala_tui::engine::{Place, Side};

use super::celebration::Celebration;
use super::stones::{Holder, Stone, Stones};

pub struct BoardFrame {
    pub stones: Stones,
    pub hand: Option<Hand>,
    pub flights: Vec<Flight>,
    pub marks: Vec<(Place, Mark)>,
    /// What each of the mover's pits is worth, on the analysis board.
    pub margins: Vec<(Place, Score)>,
    /// The row whose pits have keys.
    pub active: Option<Side>,
    pub is_in_motion: bool,
    pub celebration: Option<Celebration>,
}

impl BoardFrame {
    pub fn still(stones: Stones) -> Self {
        Self {
            stones,
            hand: None,
            flights: Vec::new(),
            marks: Vec::new(),
            margins: Vec::new(),
            active: None,
            is_in_motion: false,
            celebration: None,
        }
    }

    /// The marks on a place, the most important first.
    pub fn marks(&self, place: Place) -> Vec<Mark> {
        let mut marks: Vec<_> =
            self.marks.iter().filter(|(at, _)| *at == place).map(|&(_, mark)| mark).collect();
        marks.sort();
        marks
    }
}

pub struct Hand {
    pub from: Place,
    pub to: Place,
    pub progress: f32,
    /// The stones in it, with those on their way up to it.
    pub count: usize,
}

/// A stone in the air between two spots.
pub struct Flight {
    pub stone: Stone,
    pub from: (Holder, usize),
    pub to: (Holder, usize),
    pub progress: f32,
}

/// From the most important down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Cursor,
    Hint,
    Best,
    Played,
    /// The other player could capture it next.
    Threatened,
    /// The store that has just earned an extra turn.
    Again,
    /// The store that a capture has filled.
    Gain(u8),
    /// The pit that has just become one.
    Tuzdyk,
    Robbed,
    /// A grand slam or a barred tuzdyk has left its stones where they are.
    Spared,
    /// The pit that a full lap passed over.
    Skipped,
    /// Where the pit under the cursor would end.
    Landing,
    Start,
    /// In a relay, the pit that was last picked up.
    From,
    /// Where the stones in the hand will run out, if the move goes on from there.
    To,
    End,
    /// The place that the hand is feeding.
    Fed,
}

impl Mark {
    /// Colour never carries a meaning alone. The cursor and the hand have arrows instead of a word,
    /// and the preview names its landing place.
    pub fn word(self) -> Option<String> {
        let word = match self {
            Self::Cursor | Self::Fed | Self::Landing => return None,
            Self::Gain(stones) => return Some(format!("+{stones}")),
            Self::Hint => "hint",
            Self::Best => "best",
            Self::Played => "played",
            Self::Threatened => "danger",
            Self::Again => "again!",
            Self::Tuzdyk => "won!",
            Self::Spared => "stays",
            Self::Skipped => "skip",
            Self::Robbed => "taken",
            Self::Start => "start",
            Self::From => "from",
            Self::To => "to",
            Self::End => "end",
        };
        Some(word.into())
    }
}
