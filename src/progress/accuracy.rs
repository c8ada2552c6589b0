//! Turns grades into notes of progress, and grades finished games while a screen shows them.

use std::time::Duration;

use mancala_tui::cpu::Grade;
use mancala_tui::engine::Side;

use crate::app::Context;
use crate::coach::verdict;
use crate::formats::{Mistake, Note, SavedGame};
use crate::model::{Answer, Question, Task};

const TIME_PER_GAME: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct AccuracyJob {
    job: Option<(SavedGame, Task)>,
    grades: Option<Vec<Grade>>,
}

impl AccuracyJob {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn task(&self) -> Option<Task> {
        self.job.as_ref().map(|(_, task)| task.clone())
    }

    pub fn receive(&mut self, answer: Answer) {
        if let Answer::Grades(grades) = answer {
            self.grades = Some(grades);
        }
    }

    /// Notes what was graded, and goes on to the first of `games` that needs it.
    pub fn proceed<'a>(
        &mut self,
        mut games: impl Iterator<Item = &'a SavedGame>,
        context: &mut Context,
    ) {
        if let (Some(grades), Some((saved, _))) = (self.grades.take(), &self.job) {
            context.note(note(saved, &grades, Vec::new()));
        }
        let Some(achievements) = &context.achievements else { return };
        let next = games.find(|saved| saved.outcome().is_some() && !achievements.is_graded(saved));
        if next != self.job.as_ref().map(|(saved, _)| saved) {
            let job =
                |it: &SavedGame| (it.clone(), Question::Grades(TIME_PER_GAME).about(&it.game()));
            self.job = next.map(job);
        }
    }
}

pub fn note(saved: &SavedGame, grades: &[Grade], mistakes: Vec<Mistake>) -> Note {
    let [south, north] = Side::ALL.map(|side| verdict::accuracy(grades, side));
    let proven = grades.iter().all(|grade| grade.proven);
    Note::Review { game: saved.identity(), south, north, proven, mistakes }
}
