//! What the runtime tells the app, and what the app asks of it.

use jiff::civil::Date;
use mancala_tui::engine::Variant;

use super::input::Action;
use crate::coach::{Answer, Task};
use crate::friend::protocol::State;
use crate::game::{AdaptiveLevel, Invitation, SavedGame};
use crate::progress::Note;
use crate::settings::{self, Key, Settings};
use crate::storage::{Entry, GameFile, Listing};

pub type JobId = u64;

#[derive(Clone, Debug)]
pub enum Event {
    Tick,
    Key(Key),
    /// With what lay under it, and its column and row.
    Click(Option<Action>, (u16, u16)),
    /// A command in plain mode, or a key that has no name.
    Act(Option<Action>),
    Hover(Action),
    Paste(String),
    /// Whether the terminal is large enough to play in.
    Visible(bool),
    /// How many rows of the screen's scrolling part did not fit in the last frame.
    Overflow(usize),
    /// Whether the last frame had an upright board.
    Upright(bool),
    Answer(JobId, Answer),
    Saved(Result<(), String>),
    Problem(String),
    /// The answer to something that the user asked of the disk.
    Notice(String),
    Unfinished(Option<Box<Entry>>),
    Listing(Listing),
    /// Every note of progress from the earliest, and the date where the user is.
    Notes(Vec<Note>, Date),
    /// Midnight has passed since the notes were read.
    Today(Date),
    /// Every saved game with a friend who is somewhere else.
    RemoteGames(Vec<Entry>),
    Link(LinkEvent),
}

#[derive(Clone, Debug)]
pub enum LinkEvent {
    /// The address that it is bound to, and those that a friend may reach, from the likeliest.
    Listening(String, Vec<String>),
    Up,
    Heard(Box<State>),
    Down,
    /// It has given up, for this reason.
    Failed(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct LinkPlan {
    pub invitation: Invitation,
    pub is_host: bool,
}

pub enum LinkRequest {
    /// Takes the place of any earlier link. One that is `patient` never gives up.
    Open {
        plan: LinkPlan,
        is_patient: bool,
    },
    Say(Box<State>),
    Close,
}

pub enum Effect {
    /// Takes the place of any earlier job.
    Think(JobId, Task),
    Stop,
    Disk(DiskRequest),
    Link(LinkRequest),
    Copy(String),
    Quit,
}

/// Names a game to the disk, which keeps track of its file from then on.
#[derive(Clone, Debug)]
pub struct GameId {
    pub number: u64,
    /// The file that the game was read from, unless it is new.
    pub origin: Option<GameFile>,
}

pub enum DiskRequest {
    SaveGame(GameId, SavedGame),
    SaveSettings(Settings, settings::Setting),
    MarkLessonDone(&'static str),
    AddNote(Note),
    SaveAdaptiveLevel(Variant, AdaptiveLevel),
    DeleteGame(GameFile),
    RestoreGame(GameFile),
    FindUnfinished,
    ListGames,
    /// Each with a file's name as it was typed. An import answers with a new listing.
    Import(String),
    Export(String, String),
    ListRemoteGames,
    ReadNotes,
}
