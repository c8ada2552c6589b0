//! What the runtime tells the app, and what the app asks of it.

use std::time::Duration;

use mancala_tui::cpu::{Grade, Level, Score, Solution};
use mancala_tui::engine::{Game, Pit, Position, Rules};

use super::{Action, Key};
use crate::config::{self, Settings};
use crate::storage::{Entry, Listing, SavedGame, Slot};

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
    SaveSettings(Settings, &'static [config::Setting]),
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
