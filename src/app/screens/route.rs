//! Where an action leads. A screen names the next one by a route, so none imports another.

use mancala_tui::engine::{Game, Pit};

use crate::app::current_game::CurrentGame;
use crate::app::input::Action;
use crate::app::input::keys::Binding;
use crate::game::{Paragraph, Ruleset, SavedGame};
use crate::progress::Source;
use crate::study::Study;
use crate::study::puzzle::Puzzle;
use crate::words::Names;

pub enum Next {
    Stay,
    Open(Box<Route>),
    /// Takes the place of this screen.
    Swap(Box<Route>),
    Close,
    /// Closes this screen and passes the action to the one beneath.
    CloseAnd(Action),
    Quit,
}

impl Next {
    pub fn open(route: Route) -> Self {
        Self::Open(Box::new(route))
    }

    pub fn swap(route: Route) -> Self {
        Self::Swap(Box::new(route))
    }
}

pub enum Route {
    Play(Box<CurrentGame>),
    Settings,
    PlayerSettings,
    FriendSettings,
    /// With what was pasted.
    Friend(Option<String>),
    AnalysisRules(Ruleset),
    Help(Ruleset, Vec<Paragraph>, Vec<Binding>),
    PastGames,
    Review {
        saved: SavedGame,
        is_playing: bool,
    },
    /// With what Esc goes back to, and what was pasted.
    Setup(Option<Study>, Option<String>),
    Analysis(Study),
    Phone,
    Lessons,
    Puzzles,
    Exercise(Topic),
    Progress,
}

/// What an exercise is made from.
pub enum Topic {
    Lesson(usize),
    Puzzle(Source, Puzzle),
    /// A game up to one of its moves, and the pit that was sown then.
    Retry(Game, Pit, Names),
}
