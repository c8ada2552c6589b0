//! What the runtime tells the app, and what the app asks of it.

use std::sync::Arc;

use jiff::civil::Date;
use mancala_tui::engine::Variant;

use super::input::Action;
use crate::coach::{Answer, Task};
use crate::friend::State;
use crate::game::friend_link::{Invitation, Role};
use crate::game::{AdaptiveLevel, SavedGame};
use crate::progress::{Note, Results};
use crate::settings::{self, Key, Settings};
use crate::storage::{Entry, GameFile, Listing, Shelf};
use crate::study::openings::Openings;

pub type JobId = u64;
/// Tells the line to a friend from any earlier one, whose last events may still be on their way.
pub type LineId = u64;

#[derive(Clone, Debug)]
pub enum Event {
    Tick,
    Key(Key),
    /// Keys with no pause between them. They were typed over a slow line, or else pasted in a
    /// terminal that does not mark a paste.
    Together(Vec<Key>),
    /// With what lay under it, and its column and row.
    Click(Option<Action>, (u16, u16)),
    /// A command in plain mode, or a key that has no name.
    Act(Option<Action>),
    Hover(Action),
    Paste(String),
    /// Whether the terminal is large enough to play in.
    Visible(bool),
    /// How many rows of the screen's scrolling part did not fit in the last frame, and how many of
    /// those were above it.
    Overflow {
        rows: usize,
        first_row: usize,
    },
    /// Whether the last frame had an upright board.
    Upright(bool),
    /// The program is about to end, whatever the reason.
    Quit,
    Answer(JobId, Answer),
    /// Whether the text is known to be on the clipboard.
    Copied {
        is_sure: bool,
    },
    Saved(Result<(), String>),
    Problem(String),
    /// The answer to something that the user asked of the disk.
    Notice(String),
    Unfinished(Option<Box<Entry>>),
    Found(Findings),
    /// Every note of progress from the earliest, and the date where the user is.
    Notes(Vec<Note>, Date),
    /// Midnight has passed since the notes were read.
    Today(Date),
    /// Every saved game with a friend who is somewhere else.
    FriendGames(Vec<Entry>),
    /// The results, from the same look through the games as `FriendGames`.
    Results(Box<Results>),
    Line(LineId, LineEvent),
}

/// What the screen on top asked the disk for.
#[derive(Clone, Debug)]
pub enum Findings {
    Listing(Shelf, Listing),
    Openings(Arc<Openings>),
}

#[derive(Clone, Debug)]
pub enum LineEvent {
    /// The address that it is bound to, and those that a friend may reach, from the likeliest.
    Listening(String, Vec<String>),
    Heard(Box<State>),
    Dropped,
    /// The line dropped while this program was suspended.
    Slept,
    /// The line has given up, for this reason.
    Failed(String),
}

pub enum Effect {
    /// Takes the place of any earlier job.
    Think(JobId, Task),
    Stop,
    Disk(DiskRequest),
    Line(LineRequest),
    Copy(String),
    /// Sets the window's title, or gives it back.
    Title(Option<String>),
    Bell,
    Quit,
}

pub enum LineRequest {
    /// Takes the place of any earlier line.
    Open(LineId, LinePlan),
    Say(Box<State>),
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LinePlan {
    pub invitation: Invitation,
    pub role: Role,
    /// Once the game has begun, a guest never stops calling and a host keeps to its port.
    pub has_begun: bool,
}

/// Names a game to the disk, which keeps track of its file from then on.
#[derive(Clone, Debug)]
pub struct GameId {
    pub number: u64,
    /// The file that the game was read from, unless it is new.
    pub file: Option<GameFile>,
}

pub enum DiskRequest {
    SaveGame(GameId, Box<SavedGame>),
    SaveStudy(GameId, Box<SavedGame>),
    SaveSettings(Box<Settings>, settings::Setting),
    MarkLessonDone(&'static str),
    AddNote(Note),
    SaveAdaptiveLevel(Variant, AdaptiveLevel),
    DeleteGame(GameFile),
    RestoreGame(GameFile),
    Scan(Scan),
    /// With the file's name as it was typed. It answers with a new listing of the shelf.
    Import(String, Shelf),
    /// With the file's name as it was typed, and the text.
    Export(String, String),
}

/// A question that takes a look through a whole folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scan {
    Unfinished,
    Shelf(Shelf),
    Openings,
    FriendGames,
    Notes,
}
