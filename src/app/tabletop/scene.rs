//! What a screen with a board shows at one moment, with nothing left to decide but the drawing.

use mancala_tui::engine::{Place, Side};

use super::tray::{Holder, Stone, Tray};
use crate::app::words::Cast;

pub struct Scene {
    pub tray: Tray,
    pub hand: Option<Hand>,
    pub flights: Vec<Flight>,
    pub marks: Vec<(Place, Mark)>,
    /// The row that has the pit labels.
    pub active: Option<Side>,
}

impl Scene {
    pub fn still(tray: Tray) -> Self {
        Self { tray, hand: None, flights: Vec::new(), marks: Vec::new(), active: None }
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
    pub count: usize,
}

/// A stone in the air between two spots.
pub struct Flight {
    pub stone: Stone,
    pub from: (Holder, usize),
    pub to: (Holder, usize),
    pub progress: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Hint,
    Best,
    Played,
    Start,
    End,
    Cursor,
    /// Where the pit under the cursor would end.
    Landing,
}

impl Mark {
    /// Colour never carries a meaning alone. The cursor has arrows instead of a word.
    pub fn word(self) -> Option<&'static str> {
        match self {
            Self::Hint => Some("hint"),
            Self::Best => Some("best"),
            Self::Played => Some("played"),
            Self::Start => Some("start"),
            Self::End => Some("end"),
            Self::Cursor => None,
            Self::Landing => Some("lands"),
        }
    }
}

/// A scene with its words.
pub struct Stage {
    pub scene: Scene,
    pub cast: Cast,
    pub banner: String,
    /// If they do not all fit, the later ones matter more.
    pub lines: Vec<(Tone, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Quiet,
    Good,
    Warning,
}
