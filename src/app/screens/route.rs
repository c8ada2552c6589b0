//! Where an action leads. A screen names the next one by a route, so none imports another.

use mancala_tui::cpu::ideas::Idea;
use mancala_tui::engine::{Game, Pit, Ruleset};

use crate::app::context::Context;
use crate::app::copied_game::CopiedGame;
use crate::app::current_game::CurrentGame;
use crate::app::events::GameId;
use crate::app::input::Action;
use crate::app::input::keys::Binding;
use crate::app::new_game::Opponent;
use crate::app::open_study::OpenStudy;
use crate::game::{Paragraph, SavedGame};
use crate::progress::Source;
use crate::storage::Shelf;
use crate::study::lesson::{self, Lesson};
use crate::study::puzzle::{self, Puzzle};
use crate::words::Names;

pub enum Next {
    Stay,
    Open(Box<Route>),
    /// Takes the place of this screen.
    Swap(Box<Route>),
    Close,
    /// Closes this screen and passes the action to the one beneath.
    CloseAnd(Action),
    CloseAndPaste(String),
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
    /// As the settings describe it.
    NewGame(Opponent),
    GuidedGame,
    Game(Box<CurrentGame>),
    Settings(Page),
    FriendMenu(Pasted),
    Help(Ruleset, Vec<Paragraph>, Vec<Binding>),
    Shelf(Shelf),
    Review {
        saved: SavedGame,
        /// The game's file, if it was imported.
        record: Option<GameId>,
        is_playing: bool,
    },
    Setup(Draft),
    Analysis(OpenStudy),
    Phone,
    PhoneGame(CopiedGame),
    Lessons,
    Puzzles,
    Exercise(Topic),
    Progress,
}

impl Route {
    pub fn is_to_a_game(&self) -> bool {
        matches!(self, Self::NewGame(_) | Self::GuidedGame | Self::Game(_))
    }
}

/// A board to set up.
pub struct Draft {
    /// The board begins as this game stands.
    pub game: Game,
    /// The friend's name, if it follows a game on a phone.
    pub friend: Option<String>,
    /// Whether the screen beneath takes the position. Otherwise a new board opens with it.
    pub is_correction: bool,
    pub pasted: Option<String>,
}

impl Draft {
    pub fn new(game: Game) -> Self {
        Self { game, friend: None, is_correction: false, pasted: None }
    }

    pub fn correcting(game: &Game) -> Self {
        Self { is_correction: true, ..Self::new(game.clone()) }
    }
}

/// Which settings a panel lists. With `two_players`, its rows call the players by their names.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    All {
        two_players: bool,
    },
    Players {
        two_players: bool,
    },
    Friend,
    OwnName,
    /// This page changes only the analysis board's rules, and saves nothing.
    AnalysisRules(Ruleset),
}

/// A friend's line.
pub enum Pasted {
    Nothing,
    /// The line is about to be pasted or typed.
    Awaited,
    Text(String),
}

/// What an exercise is made from.
pub enum Topic {
    Lesson(&'static Lesson),
    Puzzle(Source, Puzzle),
    /// A game up to one of its moves, and the pit that was sown then.
    Retry(Game, Pit, Names),
}

impl Topic {
    /// The lesson of an idea or, once that is done, one of its puzzles.
    pub fn practising(idea: Idea, ruleset: Ruleset, context: &mut Context) -> Option<Self> {
        let lesson = lesson::teaching(idea, ruleset);
        let seed = context.random.seed();
        let puzzle = || {
            let source = Source::Rated(puzzle::pack_for(idea, ruleset)?, Some(idea));
            let puzzle = source.next(None, context.progress.achievements.as_ref()?, seed)?;
            Some(Self::Puzzle(source, puzzle))
        };
        let is_due = lesson.is_some_and(|lesson| !context.progress.has_done(lesson));
        puzzle().filter(|_| !is_due).or(lesson.map(Self::Lesson))
    }
}
