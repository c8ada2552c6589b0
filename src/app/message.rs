//! What the runtime tells the app, and what the app asks of it.

use super::{Action, Key};
use crate::config::{self, Settings};
use crate::storage::{Entry, Listing, SavedGame, Slot};
use crate::task::{Answer, Task};

pub type JobId = u64;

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
