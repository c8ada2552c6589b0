//! What the runtime tells the app, and what the app asks of it.

use std::time::Duration;

use mancala_tui::cpu::{Cpu, Grade, Level, Limit, Score, Solution};
use mancala_tui::engine::{Error, Game, Pit, Position, Rules};

use super::grading::REVIEW_TIME;
use super::{Action, Key};
use crate::config::{self, Settings};
use crate::storage::{Entry, Listing, SavedGame, Slot};

const HINT_TIME: Duration = Duration::from_millis(800);

pub type JobId = u64;
/// By [`Pit::index`].
pub type Scores = [Option<Score>; 6];

#[derive(Clone, Debug)]
pub enum Event {
    Tick,
    Key(Key),
    /// A click, with what lay under it, or a command in plain mode.
    Act(Option<Action>),
    Hover(Action),
    Paste(String),
    /// Whether the terminal is large enough to play in.
    Visible(bool),
    Answer(JobId, Answer),
    Saved(Result<(), String>),
    Problem(String),
    Unfinished(Option<Entry>),
    Listing(Listing),
}

pub enum Effect {
    /// Takes the place of any earlier job.
    Think(JobId, Task),
    Stop,
    Disk(Chore),
    Quit,
}

pub enum Chore {
    SaveGame(Slot, SavedGame),
    SaveSettings(Settings, &'static [config::Key]),
    MarkLessonDone(&'static str),
    FindUnfinished,
    ListGames,
}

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
