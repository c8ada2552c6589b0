//! What the app may ask of the CPU, and the calls that answer it.

use std::time::Duration;

use mancala_tui::cpu::{Cpu, Grade, Level, Limit, Score, Solution};
use mancala_tui::engine::{Error, Game, Pit, Position, Rules};

const HINT_TIME: Duration = Duration::from_millis(800);
/// Leaves room within ten seconds for the search to wind up.
pub const REVIEW_TIME: Duration = Duration::from_secs(9);

/// By [`Pit::index`].
pub type Scores = [Option<Score>; 6];

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Move { rules: Rules, position: Position, level: Level, seed: u64 },
    BestTurn { rules: Rules, position: Position },
    Scores { rules: Rules, position: Position, time: Duration },
    Review(Game),
}

#[derive(Clone, Debug)]
pub enum Answer {
    Move(Pit),
    BestTurn(Solution),
    Scores(Scores),
    Grade(usize, Grade),
    /// No better scores or grades will come.
    Done,
}

impl Task {
    pub fn rules(&self) -> Rules {
        match self {
            Self::Move { rules, .. }
            | Self::BestTurn { rules, .. }
            | Self::Scores { rules, .. } => *rules,
            Self::Review(game) => game.rules(),
        }
    }

    /// Does the thinking, on the caller's thread, with a CPU that has the task's rules.
    pub fn run(
        &self,
        cpu: &mut Cpu,
        limit: &Limit,
        mut reply: impl FnMut(Answer),
    ) -> Result<(), Error> {
        let last = match self {
            Self::Move { position, level, seed, .. } => {
                Answer::Move(cpu.choose(*level, position, *seed, limit)?)
            }
            Self::BestTurn { position, .. } => {
                Answer::BestTurn(cpu.best_turn(position, &limit.within(HINT_TIME))?)
            }
            Self::Scores { position, time, .. } => {
                cpu.analyze(position, &limit.within(*time), |scores| {
                    reply(Answer::Scores(*scores))
                })?;
                Answer::Done
            }
            Self::Review(game) => {
                cpu.review(game, &limit.within(REVIEW_TIME), |index, grade| {
                    reply(Answer::Grade(index, grade.clone()))
                });
                Answer::Done
            }
        };
        reply(last);
        Ok(())
    }
}
