//! What the app may ask of the CPU, and the calls that answer it.

use std::time::Duration;

use mancala_tui::cpu::{Cpu, Grade, Level, Limit, Score, Solution};
use mancala_tui::engine::{Error, Game, Pit};

/// With the comparison and the lines that follow, a hint comes within a second.
const FIRST_ANSWER: Duration = Duration::from_millis(700);
const FIRST_COMPARISON: Duration = Duration::from_millis(100);
const FINAL_COMPARISON: Duration = Duration::from_secs(1);
/// For each turn of a line that only illustrates a move.
const ILLUSTRATION: Duration = Duration::from_millis(25);
/// How many turns an unproved line on the analysis board runs to.
const ESTIMATED_TURNS: usize = 4;
/// A board left alone does not keep the processor busy for ever.
const LONGEST_SEARCH: Duration = Duration::from_secs(120);

/// By [`Pit::index`].
pub type Scores = [Option<Score>; Pit::MOST];

#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub game: Game,
    pub question: Question,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Move {
        level: Level,
        seed: u64,
    },
    Hint,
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
}

#[derive(Clone, Debug)]
pub enum Answer {
    Move(Pit),
    Advice(Advice),
    Scores(Scores),
    Line(Solution),
    Grade(usize, Grade),
    Grades(Vec<Grade>),
    Trial(Trial),
    /// No better scores or grades will come.
    Done,
}

#[derive(Clone, Debug)]
pub struct Advice {
    pub solution: Solution,
    /// The best of the worse moves: its turn, and then the answer to it.
    pub runner_up: Option<Vec<Pit>>,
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

impl Question {
    pub fn about(self, game: &Game) -> Task {
        Task { game: game.clone(), question: self }
    }
}

impl Task {
    /// Does the thinking, on the caller's thread. `within` gives the limit for a search that may take
    /// so long.
    pub fn run(
        &self,
        cpu: &mut Cpu,
        within: &impl Fn(Duration) -> Limit,
        mut reply: impl FnMut(Answer),
    ) -> Result<(), Error> {
        let game = &self.game;
        match self.question {
            Question::Move { level, seed } => {
                reply(Answer::Move(cpu.choose_in(level, game, seed, &within(Duration::MAX))?));
            }
            Question::Hint => {
                let first = advise(cpu, game, [FIRST_ANSWER, FIRST_COMPARISON], within)?;
                let is_final = first.solution.score.proven;
                reply(Answer::Advice(Advice { is_final, ..first }));
                if !is_final {
                    reply(Answer::Advice(advise(
                        cpu,
                        game,
                        [LONGEST_SEARCH, FINAL_COMPARISON],
                        within,
                    )?));
                }
            }
            Question::Scores(time) => {
                cpu.analyze_in(game, &within(time), |scores| reply(Answer::Scores(*scores)))?;
                reply(Answer::Done);
            }
            Question::Study => {
                for time in [FIRST_COMPARISON, LONGEST_SEARCH] {
                    cpu.analyze_in(game, &within(time), |it| reply(Answer::Scores(*it)))?;
                    let mut solution = cpu.solve_in(game, &within(FIRST_ANSWER))?;
                    solution.line = extended(cpu, game, &solution.line, ESTIMATED_TURNS, within)?;
                    reply(Answer::Line(solution));
                }
                reply(Answer::Done);
            }
            Question::Review => {
                let limit = within(Duration::MAX);
                cpu.review(game, &limit, |index, grade| reply(Answer::Grade(index, grade.clone())));
                reply(Answer::Done);
            }
            Question::Grades(time) => {
                reply(Answer::Grades(cpu.review(game, &within(time), |_, _| {})));
            }
            Question::Trial { turns } => reply(Answer::Trial(try_out(cpu, game, turns, within)?)),
        }
        Ok(())
    }
}

fn advise(
    cpu: &mut Cpu,
    game: &Game,
    [search, comparison]: [Duration; 2],
    within: &impl Fn(Duration) -> Limit,
) -> Result<Advice, Error> {
    let position = game.position();
    let solution = cpu.best_turn_in(game, &within(search))?;
    let scores = cpu.analyze_in(game, &within(comparison), |_| {})?;
    let others = position.legal_pits().filter(|&pit| pit != solution.best);
    let margins = others.filter_map(|pit| Some((scores[pit.index()]?.margin, pit)));
    let runner_up = margins.filter(|&(margin, _)| margin < solution.score.margin).max();
    let runner_up = runner_up.map(|(_, pit)| extended(cpu, game, &[pit], 2, within)).transpose()?;
    Ok(Advice { solution, runner_up, is_final: true })
}

fn try_out(
    cpu: &mut Cpu,
    game: &Game,
    turns: usize,
    within: &impl Fn(Duration) -> Limit,
) -> Result<Trial, Error> {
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
    Ok(Trial { line: extended(cpu, &before, &trial.line, turns, within)?, ..trial })
}

/// `line`, played on until it holds this many whole turns or the game is over.
fn extended(
    cpu: &mut Cpu,
    game: &Game,
    line: &[Pit],
    turns: usize,
    within: &impl Fn(Duration) -> Limit,
) -> Result<Vec<Pit>, Error> {
    let (earlier, mut game) = (game.sowings().len(), game.clone());
    game.play_all(line)?;
    let whole_turns =
        |game: &Game| game.sowings()[earlier..].iter().filter(|it| !it.goes_again()).count();
    while game.position().mover().is_some() && whole_turns(&game) < turns {
        let turn = cpu.best_turn_in(&game, &within(ILLUSTRATION))?.line;
        game.play_all(&turn)?;
    }
    Ok(game.sowings()[earlier..].iter().map(|sowing| sowing.pit).collect())
}
