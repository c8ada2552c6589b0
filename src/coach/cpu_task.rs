//! What the app may ask of the CPU, and the calls that answer it.

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::time::Duration;

use mancala_tui::cpu::goal::Goal;
use mancala_tui::cpu::{Cpu, Level, Score, Solution};
use mancala_tui::engine::{Error, Game, Pit};

use super::best_play::{TURNS_SHOWN, Within, extended};
use super::hint::Advice;
use super::judgement::{self, Judgement};
use crate::game::Strength;

// A budget is the processor's time, which the CPU's threads share. The rest are waits.
const HINT_BUDGET: Duration = Duration::from_millis(3700);
/// For master's move, with its thinking on the person's turn.
const MASTER_BUDGET: Duration = Duration::from_millis(4700);
const STUDY_BUDGET: Duration = Duration::from_secs(13);
const REVIEW_BUDGET: Duration = Duration::from_secs(14);
/// With more, master's own move would use up its budget.
const MOST_THREADS: NonZeroUsize = NonZeroUsize::new(4).unwrap();
/// With the comparison and the rest of the turn, a hint comes within a second.
const FIRST_ANSWER: Duration = Duration::from_millis(600);
const COMPARISON: Duration = Duration::from_millis(100);
const MASTER_MOVE: Duration = Duration::from_millis(850);
/// After this long, a review has its moments.
const FIRST_REVIEW: Duration = Duration::from_millis(1400);
/// For a turn that cannot be taken back once it is shown. A proof ends the wait sooner.
const TURN_TIME: Duration = Duration::from_secs(4);
/// For the scores that a second try at a move is judged by.
const SCORING_TIME: Duration = Duration::from_secs(6);
/// For a line that only illustrates a move.
const ILLUSTRATION: Duration = Duration::from_millis(100);
/// How many lines the analysis board shows.
const LINES: usize = 3;
/// The analysis board gets new lines after each of these searches, and then after the rest of its
/// budget.
const FIRST_STUDIES: [Duration; 2] = [Duration::from_millis(150), Duration::from_millis(700)];
/// By [`Pit::index`].
pub type Scores = [Option<Score>; Pit::MOST];

#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub game: Game,
    pub request: Request,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Move {
        level: Level,
        seed: u64,
        time: Duration,
    },
    AdaptiveMove {
        strength: Strength,
        seed: u64,
        time: Duration,
    },
    Hint,
    /// The mover's whole best turn, once and for all.
    Turn,
    /// What each pit is worth.
    Scores,
    /// Master thinks on the person's turn, which fills its tables.
    Ponder,
    /// The scores and the best line. Each round gets twice the time of the one before.
    Study {
        round: u8,
    },
    /// The judgements of all the moves, at once and then after more thought.
    Review,
    /// Only the first of those, from one core.
    Glance,
    /// What the last move is worth, and best play for this many turns from it.
    Trial {
        turns: usize,
    },
    /// The same for a puzzle's goal. The margin is by how much it is passed.
    Attempt(Goal),
}

#[derive(Clone, Debug)]
pub enum Answer {
    Move(Pit),
    Advice(Box<Advice>),
    Scores(Scores),
    Line(Solution),
    /// Of the next best pits.
    OtherLines(Vec<Vec<Pit>>),
    Grades(Vec<Judgement>),
    Trial(Trial),
    /// The task is over, and no better scores or grades will come.
    Done,
}

#[derive(Clone, Debug, Default)]
pub struct Trial {
    /// The final margin of whoever made the move.
    pub margin: i32,
    pub proven: bool,
    /// The move, and best play after it.
    pub line: Vec<Pit>,
}

impl Request {
    pub fn about(self, game: &Game) -> Task {
        Task { game: game.clone(), request: self }
    }
}

impl Task {
    /// The most threads that it should get.
    pub fn threads(&self) -> NonZeroUsize {
        if self.request == Request::Glance { NonZeroUsize::MIN } else { MOST_THREADS }
    }

    /// Does the thinking, on the caller's thread.
    pub fn run(
        &self,
        cpu: &mut Cpu,
        within: Within,
        mut reply: impl FnMut(Answer),
    ) -> Result<(), Error> {
        let game = &self.game;
        let threads = cpu.threads() as u32;
        let share = |budget: Duration| budget / threads;
        match self.request {
            Request::Move { level, seed, time } => {
                reply(Answer::Move(cpu.choose_in(level, game, seed, &within(time))?));
            }
            Request::AdaptiveMove { strength, seed, time } => {
                reply(Answer::Move(strength.choose(cpu, game, seed, &within(time))?))
            }
            Request::Hint => {
                let first = Advice::find(cpu, game, [FIRST_ANSWER, COMPARISON], within)?;
                let rest = share(HINT_BUDGET).saturating_sub(FIRST_ANSWER + 4 * COMPARISON);
                let is_final = first.solution.score.proven || rest < FIRST_ANSWER;
                reply(Answer::Advice(Advice { is_final, ..first }.into()));
                if !is_final {
                    let last = Advice::find(cpu, game, [rest, COMPARISON], within)?;
                    reply(Answer::Advice(last.into()));
                }
            }
            Request::Turn => {
                let mut solution = cpu.best_turn_in(game, &within(TURN_TIME))?;
                solution.line = extended(cpu, game, &solution.line, 1, FIRST_ANSWER, within)?;
                reply(Answer::Line(solution));
            }
            Request::Scores => {
                let limit = within(share(STUDY_BUDGET).min(SCORING_TIME));
                cpu.analyze_in(game, &limit, |scores| reply(Answer::Scores(*scores)))?;
                reply(Answer::Done);
            }
            Request::Ponder => {
                let time = share(MASTER_BUDGET).saturating_sub(MASTER_MOVE);
                cpu.analyze_in(game, &within(time), |_| {})?;
                reply(Answer::Done);
            }
            Request::Study { round } => {
                study(cpu, game, share(STUDY_BUDGET) * (1 << round.min(6)), within, reply)?;
            }
            Request::Review => {
                let first = judgement::of_game(cpu, game, FIRST_REVIEW, within);
                let is_final = first.iter().all(|it| it.grade.proven);
                reply(Answer::Grades(first));
                if !is_final {
                    let rest = share(REVIEW_BUDGET).saturating_sub(FIRST_REVIEW);
                    reply(Answer::Grades(judgement::of_game(cpu, game, rest, within)));
                }
                reply(Answer::Done);
            }
            Request::Glance => {
                reply(Answer::Grades(judgement::of_game(cpu, game, FIRST_REVIEW, within)));
            }
            Request::Trial { turns } => reply(Answer::Trial(try_out(cpu, game, turns, within)?)),
            Request::Attempt(goal) => {
                let line = goal.played_out(game).sowings()[game.sowings().len() - 1..]
                    .iter()
                    .map(|it| it.pit)
                    .collect();
                reply(Answer::Trial(Trial { margin: goal.surplus(game), proven: true, line }));
            }
        }
        Ok(())
    }
}

fn study(
    cpu: &mut Cpu,
    game: &Game,
    in_all: Duration,
    within: Within,
    mut reply: impl FnMut(Answer),
) -> Result<(), Error> {
    let mut known = Scores::default();
    let mut shown = Vec::new();
    // The lines take about as long again as the first searches, and a third as long as the last.
    let rest = in_all.saturating_sub(3 * FIRST_STUDIES.iter().sum::<Duration>()).mul_f64(0.7);
    for time in FIRST_STUDIES.into_iter().chain([rest]).filter(|time| !time.is_zero()) {
        let scores = cpu.analyze_in(game, &within(time), |scores| {
            // A pass starts over, and its first thoughts must not replace deeper ones.
            let is_better = |new: &Score, old: Score| {
                !old.proven && (new.proven || new.depth == 0 || new.depth >= old.depth)
            };
            for (old, new) in known.iter_mut().zip(scores) {
                *old = new.filter(|new| old.is_none_or(|old| is_better(new, old))).or(*old);
            }
            // Estimates that rank the pits anew wait for their lines, so that the two agree.
            let margin = |pit: &Pit| known[pit.index()].map(|it| it.margin);
            if shown.iter().zip(&ranked(game, &known)).all(|(old, new)| margin(old) == margin(new))
                || known.iter().flatten().any(|it| it.proven)
            {
                reply(Answer::Scores(known));
            }
        })?;
        let ranked = ranked(game, &known);
        let mut solution = cpu.solve_in(game, &within(FIRST_ANSWER.min(2 * time)))?;
        let margin = |pit: Pit| known[pit.index()].map(|it| it.margin);
        if !solution.score.proven && margin(solution.best) < margin(ranked[0]) {
            (solution.best, solution.line) = (ranked[0], vec![ranked[0]]);
        }
        let mut longer = |line: &[Pit]| {
            extended(cpu, game, line, TURNS_SHOWN, ILLUSTRATION.max(time / 20), within)
        };
        solution.line = longer(&solution.line)?;
        let others = ranked.into_iter().filter(|&pit| pit != solution.best).take(LINES - 1);
        shown = [solution.best].into_iter().chain(others).collect();
        let others = shown[1..].iter().map(|&pit| longer(&[pit])).collect::<Result<_, _>>()?;
        let is_settled = solution.score.proven && scores.iter().flatten().all(|it| it.proven);
        reply(Answer::Scores(known));
        reply(Answer::OtherLines(others));
        reply(Answer::Line(solution));
        if is_settled || within(Duration::MAX).is_reached() {
            break;
        }
    }
    reply(Answer::Done);
    Ok(())
}

/// How many moves ahead every estimate has looked, if they come from lookahead.
pub fn depth(scores: &Scores) -> Option<u32> {
    let estimates = scores.iter().flatten().filter(|score| !score.proven);
    let least = estimates.map(|score| u32::from(score.depth)).min()?;
    (least > 0).then_some(least + 1)
}

/// The legal pits, from the best score down.
pub(super) fn ranked(game: &Game, scores: &Scores) -> Vec<Pit> {
    let mut pits: Vec<_> = game.position().legal_pits().collect();
    pits.sort_by_key(|pit| Reverse(scores[pit.index()].map(|it| it.margin)));
    pits
}

fn try_out(cpu: &mut Cpu, game: &Game, turns: usize, within: Within) -> Result<Trial, Error> {
    let mut before = game.clone();
    let tried = before.undo().expect("a trial is of a move");
    let mut trial =
        Trial { margin: tried.after.margin(tried.side), proven: true, line: vec![tried.pit] };
    if game.position().mover().is_some() {
        let next = cpu.best_turn_in(game, &within(FIRST_ANSWER))?;
        trial.proven = next.score.proven;
        trial.margin = if tried.goes_again() { next.score.margin } else { -next.score.margin };
        trial.line.extend(next.line);
    }
    Ok(Trial { line: extended(cpu, &before, &trial.line, turns, ILLUSTRATION, within)?, ..trial })
}
