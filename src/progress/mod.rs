//! How the player is getting on. Nothing is stored as a total: it is added up from games and notes.

pub mod accuracy;
mod achievements;
mod offers;
mod puzzle_source;
mod results;

pub use self::achievements::Achievements;
pub use self::offers::Offers;
pub use self::puzzle_source::Source;
pub use self::results::Results;
use crate::model::SavedGame;
use crate::training::lesson::{self, Lesson};

#[derive(Default)]
pub struct Progress {
    pub lessons_done: Vec<String>,
    /// Once a screen has asked for the notes, and the disk has answered.
    pub achievements: Option<Achievements>,
    /// The games that were finished and left since the program started, from the earliest.
    pub played: Vec<SavedGame>,
}

impl Progress {
    pub fn has_done(&self, lesson: &Lesson) -> bool {
        self.lessons_done.contains(&lesson.id)
    }

    pub fn count_lessons_done(&self) -> usize {
        lesson::all().iter().filter(|lesson| self.has_done(lesson)).count()
    }
}
