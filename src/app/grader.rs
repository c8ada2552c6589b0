//! Turns grades into notes of progress, and grades finished games while a screen shows them.

use std::cmp::Reverse;
use std::time::Duration;

use mancala_tui::cpu::Grade;
use mancala_tui::engine::{Ending, Game, Side, Sowing};

use super::Context;
use super::grading::{self, Verdict};
use crate::starts;
use crate::storage::{Mistake, Note, SavedGame, Seat};
use crate::task::{Answer, Question, Task};

const TIME_PER_GAME: Duration = Duration::from_secs(3);
const MISTAKES_PER_GAME: usize = 3;
/// A move this near to an estimate of the best may well be as good.
const DOUBT: i32 = 2;

#[derive(Default)]
pub struct Grader {
    job: Option<(SavedGame, Task)>,
    grades: Option<Vec<Grade>>,
}

impl Grader {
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
        let Some(journal) = &context.journal else { return };
        let next = games.find(|saved| saved.outcome().is_some() && !journal.is_graded(saved));
        if next != self.job.as_ref().map(|(saved, _)| saved) {
            let job =
                |it: &SavedGame| (it.clone(), Question::Grades(TIME_PER_GAME).about(&it.game()));
            self.job = next.map(job);
        }
    }
}

pub fn note(saved: &SavedGame, grades: &[Grade], mistakes: Vec<Mistake>) -> Note {
    let [south, north] = Side::ALL.map(|side| grading::accuracy(grades, side));
    Note::Review { game: saved.identity(), south, north, mistakes }
}

/// The worst moves of the people in a game. An imported game is somebody else's.
pub fn mistakes(saved: &SavedGame, grades: &[Grade]) -> Vec<Mistake> {
    let game = saved.game();
    let is_one = |(sowing, grade): &(&Sowing, &Grade)| {
        saved.tags.is_empty()
            && saved.players.seat(grade.side) == Seat::Person
            && Verdict::of(grade) >= Verdict::Mistake
            // The position alone, without its history, would not show that fault.
            && sowing.ending != Some(Ending::Repetition)
    };
    let mut worst: Vec<_> = game.sowings().iter().zip(grades).filter(is_one).collect();
    worst.sort_by_key(|(_, grade)| Reverse((Verdict::of(grade), grade.loss)));
    let posed = worst.into_iter().filter_map(|(sowing, grade)| mistake(&game, sowing, grade));
    posed.take(MISTAKES_PER_GAME).collect()
}

fn mistake(game: &Game, sowing: &Sowing, grade: &Grade) -> Option<Mistake> {
    let variant = game.start().variant();
    let mut answer = Game::new(game.rules(), starts::from_the_movers_side(&sowing.before));
    for &pit in &grade.solution.line {
        let order = variant.sowing_order(sowing.side, pit);
        answer.play(variant.pit_in_order(Side::South, order)?).ok()?;
    }
    let best = grade.solution.score.margin;
    let floor = match Verdict::of(grade) {
        _ if !grade.proven => best - DOUBT,
        Verdict::Blunder => best.signum(),
        _ => best,
    };
    Some(Mistake { answer, floor })
}
