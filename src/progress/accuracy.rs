//! Turns grades into notes of progress, and grades finished games while a screen shows them.

use mancala_tui::engine::Side;

use super::achievements::Achievements;
use crate::coach::{Answer, Judgement, Request, Task, verdict};
use crate::game::{Origin, SavedGame};
use crate::progress::{Lapse, Note, mistakes};

#[derive(Default)]
pub struct AccuracyJob {
    job: Option<(SavedGame, Task)>,
    grades: Option<Vec<Judgement>>,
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

    /// Returns the note of what was graded, and goes on to the first of `games` that needs it.
    pub fn proceed<'a>(
        &mut self,
        mut games: impl Iterator<Item = &'a SavedGame>,
        achievements: Option<&Achievements>,
    ) -> Option<Note> {
        let graded = self.grades.take().and_then(|grades| Some((self.job.take()?.0, grades)));
        let is_due = |saved: &&SavedGame| {
            saved.outcome().is_some()
                && achievements.is_some_and(|it| !it.is_graded(saved))
                && graded.as_ref().is_none_or(|(done, _)| done.identity() != saved.identity())
        };
        let next = games.find(is_due);
        if next != self.job.as_ref().map(|(saved, _)| saved) {
            let job = |it: &SavedGame| (it.clone(), Request::Glance.about(&it.game()));
            self.job = next.map(job);
        }
        graded.map(|(saved, grades)| note(&saved, &grades))
    }
}

pub fn note(saved: &SavedGame, judgements: &[Judgement]) -> Note {
    let [south, north] = Side::ALL.map(|side| verdict::accuracy(judgements, side));
    let proven = judgements.iter().all(|it| it.grade.proven);
    let mistakes = mistakes::of_game(saved, judgements);
    let lapses = judgements.iter().filter_map(|it| lapse(saved, it)).collect();
    Note::Review { game: saved.identity(), south, north, proven, mistakes, lapses }
}

/// The idea that the player missed against the CPU.
fn lapse(saved: &SavedGame, judgement: &Judgement) -> Option<Lapse> {
    let grade = &judgement.grade;
    let is_own = saved.origin == Origin::Played && grade.side == saved.seats.viewer();
    let counts = is_own && saved.level().is_some();
    counts
        .then_some(Lapse { idea: judgement.moment.as_ref()?.idea.name().into(), loss: grade.loss })
}
