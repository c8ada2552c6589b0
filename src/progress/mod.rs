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

pub const GUIDED: &str = "guided-game";

#[derive(Default)]
pub struct Progress {
    pub is_first_launch: bool,
    /// The ids of lessons, with [`GUIDED`] once that game has been finished or declined.
    pub lessons_done: Vec<String>,
    /// Of all the saved games, from the latest, once the disk has answered.
    pub results: Option<Results>,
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

    /// Someone who has beaten the CPU is past it.
    pub fn offers_guided_game(&self) -> bool {
        let is_new = self.results.as_ref().map_or(self.is_first_launch, |it| !it.has_an_adults_win);
        is_new && !self.lessons_done.iter().any(|id| id == GUIDED)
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
