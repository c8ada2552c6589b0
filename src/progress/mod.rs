//! How the player is getting on. Nothing is stored as a total: it is added up from games and notes.

pub mod accuracy;
mod achievements;
pub mod mistakes;
mod next_puzzle;
mod note;
mod offers;
pub mod rating;
mod tallies;

use std::collections::HashMap;

use mancala_tui::engine::{Ruleset, Variant};

pub use self::achievements::Achievements;
pub use self::next_puzzle::{Run, Source};
pub use self::note::{Attempt, Lapse, Mistake, Note};
pub use self::offers::Offers;
pub use self::tallies::Results;
use crate::game::{AdaptiveLevel, SavedGame};
use crate::study::lesson::{self, Lesson};

#[derive(Default)]
pub struct Progress {
    pub is_first_launch: bool,
    pub lessons_done: Vec<String>,
    /// Once a screen has asked for the notes, and the disk has answered.
    pub achievements: Option<Achievements>,
    /// The games that were finished and left since the program started, from the earliest.
    pub played: Vec<SavedGame>,
    /// Where the adaptive level stands in each game that it has played.
    pub adaptive_levels: HashMap<Variant, AdaptiveLevel>,
}

impl Progress {
    pub fn adaptive_level(&self, variant: Variant) -> AdaptiveLevel {
        self.adaptive_levels.get(&variant).copied().unwrap_or_default()
    }

    pub fn has_done(&self, lesson: &Lesson) -> bool {
        self.lessons_done.contains(&lesson.id)
    }

    /// With how many that game has.
    pub fn lessons_done_in(&self, ruleset: Ruleset) -> (usize, usize) {
        let lessons = lesson::of(ruleset);
        (lessons.iter().filter(|lesson| self.has_done(lesson)).count(), lessons.len())
    }
}
