//! The grades of a game, and the moments among its moves.

use std::cmp::Reverse;
use std::time::Duration;

use mancala_tui::cpu::ideas::Moment;
use mancala_tui::cpu::{Cpu, Grade, Limit, Verdict};
use mancala_tui::engine::{Ending, Game, Pit, Side, Sowing};

use super::best_play::Within;
use super::{first_turn, sentences};
use crate::game::{over_half, pits_of};
use crate::words::Names;

const MOST_SHOWN: usize = 3;
/// The CPU is asked about so many better moves at most, for each that was played.
const MOST_CHECKS: usize = 3;
/// The share of a review's time that goes to those questions. The rest goes to the grades.
const CHECKING: f64 = 0.25;
/// An estimate must be better by this much, since it wavers by a stone.
const LEAST_ESTIMATED_GAIN: i32 = 2;
/// What an estimate of one position may search, so that it does not depend on the clock.
const ESTIMATE_NODES: u64 = 40_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub grade: Grade,
    pub moment: Option<Moment>,
}

impl Judgement {
    /// Whether it has a moment, or else gave up more than an estimate can be wrong by.
    pub fn is_fault(&self) -> bool {
        self.moment.is_some() || self.grade.verdict() >= Verdict::Slip
    }

    /// A loss that nobody could see is no mistake.
    pub fn word(&self) -> &'static str {
        match &self.moment {
            Some(_) => self.grade.verdict().max(Verdict::Slip).name(),
            None if self.is_fault() => "deep",
            None => self.grade.verdict().name(),
        }
    }

    /// Why the move is worse than another.
    pub fn why(&self, played: &Sowing, names: &Names) -> String {
        match &self.moment {
            Some(moment) => sentences::text(moment, names),
            None if played.ending == Some(Ending::Repetition) => {
                format!("Pit {} ends the game by repeating a position.", names.sown(played))
            }
            None => sentences::DEEP.into(),
        }
    }

    /// The line of the played move, and that of a better one.
    pub fn lines(&self) -> [Vec<Pit>; 2] {
        match &self.moment {
            Some(moment) => [pits_of(&moment.played), pits_of(&moment.better)],
            None => [
                [&[self.grade.pit], &self.grade.sequel[..]].concat(),
                self.grade.solution.line.clone(),
            ],
        }
    }
}

/// Judges every move of a game in about so much `time`.
pub fn of_game(cpu: &mut Cpu, game: &Game, time: Duration, within: Within) -> Vec<Judgement> {
    let grades = cpu.review(game, &within(time.mul_f64(1.0 - CHECKING)), |_, _| {});
    let faults = grades.iter().filter(|grade| grade.loss > 0).count() as u32;
    // Most faults have no better move that can be counted, and need no check.
    let each = time.mul_f64(CHECKING) / (faults / 3).max(1);
    let judge = |(at, grade): (usize, Grade)| {
        let moment = find_moment(cpu, &game.up_to(at), &grade, &within(each));
        Judgement { grade, moment }
    };
    grades.into_iter().enumerate().map(judge).collect()
}

fn find_moment(cpu: &mut Cpu, before: &Game, grade: &Grade, limit: &Limit) -> Option<Moment> {
    let least_loss = if grade.proven { 1 } else { LEAST_ESTIMATED_GAIN };
    if grade.loss < least_loss || over_half(before.position()).is_some() {
        return None;
    }
    let best = pits_of(first_turn(&super::sown(before, &grade.solution.line)));
    let candidates = Moment::candidates(before, grade.pit, &best);
    let mut candidates = candidates.filter(|it| it.explains(grade.loss)).take(MOST_CHECKS);
    candidates.find(|moment| {
        let turn = pits_of(first_turn(&moment.better));
        grade.proven && turn == best || is_better(cpu, before, &turn, grade, limit) == Some(true)
    })
}

/// Whether a whole turn does better in the end than the graded move. A proof is met with a proof.
fn is_better(
    cpu: &mut Cpu,
    before: &Game,
    turn: &[Pit],
    grade: &Grade,
    limit: &Limit,
) -> Option<bool> {
    let after = |pits: &[Pit]| {
        let mut game = before.clone();
        game.play_all(pits).ok().map(|_| game)
    };
    let better = after(turn)?;
    if !grade.proven {
        let played = estimate(cpu, &after(&[grade.pit])?, grade.side, limit);
        return Some(estimate(cpu, &better, grade.side, limit) >= played + LEAST_ESTIMATED_GAIN);
    }
    let played = grade.solution.score.margin - grade.loss;
    Some(match cpu.decide_in(&better, -played as i16, limit) {
        Ok(reply) => reply.bounds[1] < -played,
        Err(_) => better.position().margin(grade.side) > played,
    })
}

/// One player's final margin.
fn estimate(cpu: &mut Cpu, game: &Game, side: Side, limit: &Limit) -> i32 {
    match cpu.best_turn_in(game, &limit.for_nodes(ESTIMATE_NODES)) {
        Ok(turn) if game.position().mover() == Some(side) => turn.score.margin,
        Ok(reply) => -reply.score.margin,
        Err(_) => game.position().margin(side),
    }
}

/// The few moments of these players that teach most: the costliest first, and of different ideas
/// where there are enough.
pub fn chief_moments(judgements: &[Judgement], is_wanted: impl Fn(Side) -> bool) -> Vec<&Moment> {
    let mut all = Vec::from_iter(judgements.iter().filter_map(|it| it.moment.as_ref()));
    all.retain(|moment| is_wanted(moment.mover()));
    all.sort_by_key(|moment| Reverse(moment.worth()));
    let mut chief = all.clone();
    let is_repeat = |moment: &Moment| {
        all.iter().find(|it| it.idea == moment.idea).is_some_and(|first| first.at != moment.at)
    };
    chief.sort_by_key(|moment| is_repeat(moment));
    chief.truncate(MOST_SHOWN);
    chief.sort_by_key(|moment| Reverse(moment.worth()));
    chief
}
