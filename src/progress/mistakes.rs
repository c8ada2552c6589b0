//! Picks out the moves of a reviewed game that are worth trying again.

use std::cmp::Reverse;

use mancala_tui::cpu::{Grade, Verdict};
use mancala_tui::engine::{Ending, Game, Sowing};

use crate::coach::{self, Judgement};
use crate::game::{Origin, SavedGame, over_half, pits_of};
use crate::progress::Mistake;

const MISTAKES_PER_GAME: usize = 3;
/// A move this near to the best is good enough, unless it gives up a proved result.
const NEAR_ENOUGH: i32 = 4;

/// The worst moves of the people in a game. An imported game is somebody else's.
pub fn worst(saved: &SavedGame, judgements: &[Judgement]) -> Vec<Mistake> {
    let grades = judgements.iter().map(|it| &it.grade);
    let game = saved.game();
    let is_one = |(sowing, grade): &(&Sowing, &Grade)| {
        saved.origin == Origin::Played
            && saved.seats.is_person(grade.side)
            && grade.verdict() >= Verdict::Mistake
            && over_half(&sowing.before).is_none()
            // The position alone, without the moves before it, would not show that fault.
            && sowing.ending != Some(Ending::Repetition)
    };
    let mut worst: Vec<_> = game.sowings().iter().zip(grades).filter(is_one).collect();
    worst.sort_by_key(|(_, grade)| Reverse((grade.verdict(), grade.loss)));
    let posed = worst.into_iter().filter_map(|(sowing, grade)| mistake(&game, sowing, grade));
    posed.take(MISTAKES_PER_GAME).collect()
}

fn mistake(game: &Game, sowing: &Sowing, grade: &Grade) -> Option<Mistake> {
    let mut answer = game.ruleset().game(sowing.before);
    let line = coach::sown(&answer, &grade.solution.line);
    answer.play_all(&pits_of(coach::first_turn(&line))).ok()?;
    let best = grade.solution.score.margin;
    let is_blunder = grade.proven && grade.verdict() == Verdict::Blunder;
    let floor = if is_blunder { best.signum() } else { best - NEAR_ENOUGH };
    Some(Mistake { answer, floor })
}
