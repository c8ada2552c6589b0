//! What the app may ask of the CPU, and the calls that answer it.

use std::cmp::Reverse;
use std::time::Duration;

use mancala_tui::cpu::goal::Goal;
use mancala_tui::cpu::ideas::Reason;
use mancala_tui::cpu::{Cpu, Level, Score, Solution};
use mancala_tui::engine::{Error, Game, Pit};

use super::best_play::{TURNS_SHOWN, Within, extended};
use super::judgement::{Judgement, lengthen};
use crate::game::Strength;

/// With the comparison and the lines that follow, a hint comes within a second.
const FIRST_ANSWER: Duration = Duration::from_millis(600);
const FIRST_COMPARISON: Duration = Duration::from_millis(100);
const FINAL_COMPARISON: Duration = Duration::from_secs(1);
/// For a turn that cannot be taken back once it is shown. A proof ends the wait sooner.
const TURN_TIME: Duration = Duration::from_secs(4);
/// For a line that only illustrates a move.
const ILLUSTRATION: Duration = Duration::from_millis(100);
/// A hint is explained against one of so many next best pits.
const RIVALS: usize = 2;
/// How many lines the analysis board shows.
const LINES: usize = 3;
/// The analysis board gets new lines after each of these searches, in milliseconds.
const STUDY_PASSES: [u64; 4] = [150, 1500, 10_000, 100_000];
/// After a search this long that gets no deeper, the analysis board stops.
const PATIENCE: Duration = Duration::from_secs(10);
/// A board left alone does not keep the processor busy for ever.
const LONGEST_SEARCH: Duration = Duration::from_secs(120);

/// A review grades the game and then lengthens its lines, once for each of these pairs of times.
const REVIEW_PASSES: [[u64; 2]; 3] = [[1, 1], [8, 3], [40, 6]];

/// By [`Pit::index`].
pub type Scores = [Option<Score>; Pit::MOST];

#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub game: Game,
    pub question: Request,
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
    Scores(Duration),
    /// The scores and the best line.
    Study,
    Review,
    /// A whole review at once, from this much thought.
    Grades(Duration),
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
    Grade(usize, Box<Judgement>),
    Grades(Vec<Judgement>),
    Trial(Trial),
    /// No better scores or grades will come.
    Done,
}

#[derive(Clone, Debug)]
pub struct Advice {
    pub solution: Solution,
    /// The line of one of the best of the worse moves.
    pub runner_up: Option<Vec<Pit>>,
    pub reason: Option<Reason>,
    /// Whether no better advice will come.
    pub is_final: bool,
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
        Task { game: game.clone(), question: self }
    }
}

impl Task {
    /// Does the thinking, on the caller's thread.
    pub fn run(
        &self,
        cpu: &mut Cpu,
        within: Within,
        mut reply: impl FnMut(Answer),
    ) -> Result<(), Error> {
        let game = &self.game;
        match self.question {
            Request::Move { level, seed, time } => {
                reply(Answer::Move(cpu.choose_in(level, game, seed, &within(time))?));
            }
            Request::AdaptiveMove { strength, seed, time } => {
                reply(Answer::Move(strength.choose(cpu, game, seed, &within(time))?))
            }
            Request::Hint => {
                let first = advise(cpu, game, [FIRST_ANSWER, FIRST_COMPARISON], within)?;
                let is_final = first.solution.score.proven;
                reply(Answer::Advice(Advice { is_final, ..first }.into()));
                if !is_final {
                    let last = advise(cpu, game, [LONGEST_SEARCH, FINAL_COMPARISON], within)?;
                    reply(Answer::Advice(last.into()));
                }
            }
            Request::Turn => {
                let mut solution = cpu.best_turn_in(game, &within(TURN_TIME))?;
                solution.line = extended(cpu, game, &solution.line, 1, FIRST_ANSWER, within)?;
                reply(Answer::Line(solution));
            }
            Request::Scores(time) => {
                cpu.analyze_in(game, &within(time), |scores| reply(Answer::Scores(*scores)))?;
                reply(Answer::Done);
            }
            Request::Study => study(cpu, game, within, reply)?,
            Request::Review => review(cpu, game, within, reply)?,
            Request::Grades(time) => {
                let grades = cpu.review(game, &within(time), |_, _| {});
                reply(Answer::Grades(Judgement::of_all(game, grades)));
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
    within: Within,
    mut reply: impl FnMut(Answer),
) -> Result<(), Error> {
    let mut known = Scores::default();
    let mut shown = Vec::new();
    for time in STUDY_PASSES.map(Duration::from_millis) {
        let earlier_depth = depth(&known);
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
        // Lookahead ends once it sees who wins, and a proof that has not come by now seldom does.
        let is_stuck =
            time >= PATIENCE && earlier_depth.is_some() && depth(&known) <= earlier_depth;
        if is_settled || is_stuck || within(Duration::MAX).is_reached() {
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
fn ranked(game: &Game, scores: &Scores) -> Vec<Pit> {
    let mut pits: Vec<_> = game.position().legal_pits().collect();
    pits.sort_by_key(|pit| Reverse(scores[pit.index()].map(|it| it.margin)));
    pits
}

fn review(
    cpu: &mut Cpu,
    game: &Game,
    within: Within,
    mut reply: impl FnMut(Answer),
) -> Result<(), Error> {
    let mut known: Vec<Judgement> = Vec::new();
    for [grading, lines] in REVIEW_PASSES.map(|pass| pass.map(Duration::from_secs)) {
        let grades = cpu.review(game, &within(grading), |at, grade| {
            // A pass starts over, and its first thoughts must not replace earlier findings.
            if known.get(at).is_none_or(|old| grade.proven && !old.grade.proven) {
                reply(Answer::Grade(at, Judgement::new(&game.up_to(at), grade.clone()).into()));
            }
        });
        known = Judgement::of_all(game, grades);
        lengthen(cpu, game, &mut known, lines, within)?;
        if within(Duration::MAX).is_reached() {
            break;
        }
        for (at, judgement) in known.iter().enumerate() {
            reply(Answer::Grade(at, judgement.clone().into()));
        }
        if known.iter().all(|it| it.grade.proven) {
            break;
        }
    }
    reply(Answer::Done);
    Ok(())
}

fn advise(
    cpu: &mut Cpu,
    game: &Game,
    [search, comparison]: [Duration; 2],
    within: Within,
) -> Result<Advice, Error> {
    let mut solution = cpu.best_turn_in(game, &within(search))?;
    let scores = cpu.analyze_in(game, &within(comparison), |_| {})?;
    let mut longer = |line: &[Pit]| extended(cpu, game, line, TURNS_SHOWN, comparison, within);
    solution.line = longer(&solution.line)?;
    let loss = |pit: Pit| Some(solution.score.margin - scores[pit.index()]?.margin);
    let is_worse = |&pit: &Pit| pit != solution.best && loss(pit) > Some(0);
    let mut runner_up = None;
    let mut reason = None;
    for pit in ranked(game, &scores).into_iter().filter(is_worse).take(RIVALS) {
        let line = longer(&[pit])?;
        reason = super::reason(game, &solution.line, &line, loss(pit).unwrap_or(0));
        if reason.is_some() || runner_up.is_none() {
            runner_up = Some(line);
        }
        if reason.is_some() {
            break;
        }
    }
    Ok(Advice { solution, runner_up, reason, is_final: true })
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
