//! One module for each screen: its state and its answers to input.

mod analysis;
mod controller;
mod exercise;
pub mod friend;
mod game_screen;
mod help;
mod lessons;
mod menu;
mod past_games;
mod phone;
mod phone_game;
mod play;
mod progress;
mod puzzles;
mod review;
mod route;
mod settings;
mod setup;

pub use self::analysis::Analysis;
pub use self::controller::Controller;
pub use self::exercise::Training;
pub use self::friend::{FriendItem, FriendMenu, LivePlay, MessagePlay};
pub use self::game_screen::GameScreen;
pub use self::help::Help;
pub use self::lessons::Lessons;
pub use self::menu::{Item, Menu};
pub use self::past_games::PastGames;
pub use self::phone::Phone;
pub use self::phone_game::PhoneGame;
pub use self::play::Play;
pub use self::progress::Progress;
pub use self::puzzles::Puzzles;
pub use self::review::Review;
#[cfg(test)]
pub use self::route::Topic;
pub use self::route::{Next, Route};
pub use self::settings::Panel;
pub use self::setup::Setup;
use super::context::Context;
use super::current_game::CurrentGame;
use crate::game::FriendLink;

#[expect(clippy::large_enum_variant, reason = "only a few screens are ever open")]
pub enum Screen {
    Menu(Menu),
    Play(Play),
    LivePlay(LivePlay),
    MessagePlay(MessagePlay),
    FriendMenu(FriendMenu),
    Settings(Panel),
    Help(Help),
    PastGames(PastGames),
    Review(Review),
    Setup(Setup),
    Analysis(Analysis),
    Phone(Phone),
    PhoneGame(PhoneGame),
    Lessons(Lessons),
    Puzzles(Puzzles),
    Exercise(Training),
    Progress(Progress),
}

macro_rules! as_controller {
    ($screen:expr) => {
        match $screen {
            Screen::Menu(screen) => screen,
            Screen::Play(screen) => screen,
            Screen::LivePlay(screen) => screen,
            Screen::MessagePlay(screen) => screen,
            Screen::FriendMenu(screen) => screen,
            Screen::Settings(screen) => screen,
            Screen::Help(screen) => screen,
            Screen::PastGames(screen) => screen,
            Screen::Review(screen) => screen,
            Screen::Setup(screen) => screen,
            Screen::Analysis(screen) => screen,
            Screen::Phone(screen) => screen,
            Screen::PhoneGame(screen) => screen,
            Screen::Lessons(screen) => screen,
            Screen::Puzzles(screen) => screen,
            Screen::Exercise(screen) => screen,
            Screen::Progress(screen) => screen,
        }
    };
}

impl Screen {
    pub fn open(route: Route, context: &mut Context) -> Self {
        match route {
            Route::NewGame(opponent) => Self::Play(Play::deal(opponent, 0, false, context)),
            Route::GuidedGame => Self::Play(Play::guided(context)),
            Route::Game(game) => Self::for_game(*game, context),
            Route::FriendMenu(pasted) => Self::FriendMenu(FriendMenu::new(pasted)),
            Route::Settings(page) => Self::Settings(Panel::new(page, context)),
            Route::Help(rules, paragraphs, keys) => {
                Self::Help(Help { rules, paragraphs, keys: context.legends(&keys), scroll: 0 })
            }
            Route::Shelf(shelf) => Self::PastGames(PastGames::new(shelf)),
            Route::Review { saved, record, is_playing } => {
                Self::Review(Review::new(saved, record, is_playing))
            }
            Route::Setup(draft) => Self::Setup(Setup::new(draft)),
            Route::Analysis(study) => Self::Analysis(Analysis::new(study)),
            Route::Phone => Self::Phone(Phone::default()),
            Route::PhoneGame(copy) => Self::PhoneGame(PhoneGame::new(copy)),
            Route::Lessons => Self::Lessons(Lessons::default()),
            Route::Puzzles => Self::Puzzles(Puzzles::new(context)),
            Route::Exercise(topic) => Self::Exercise(Training::new(topic, context)),
            Route::Progress => Self::Progress(Progress::new(context)),
        }
    }

    /// The one place that asks what kind of game it is. Each kind has a screen of its own.
    fn for_game(game: CurrentGame, context: &mut Context) -> Self {
        match game.seats.friend_link().cloned() {
            None => Self::Play(Play::new(game, context)),
            Some(FriendLink::ByMessage(_)) => Self::MessagePlay(MessagePlay::new(game, context)),
            Some(FriendLink::Live(sitting)) => {
                Self::LivePlay(LivePlay::new(game, *sitting, context))
            }
        }
    }

    pub fn controller(&self) -> &dyn Controller {
        as_controller!(self)
    }

    pub fn controller_mut(&mut self) -> &mut dyn Controller {
        as_controller!(self)
    }

    pub fn as_game(&self) -> Option<&dyn GameScreen> {
        match self {
            Self::Play(screen) => Some(screen),
            Self::LivePlay(screen) => Some(screen),
            Self::MessagePlay(screen) => Some(screen),
            _ => None,
        }
    }

    pub fn as_live(&self) -> Option<&LivePlay> {
        if let Self::LivePlay(screen) = self { Some(screen) } else { None }
    }

    pub fn as_live_mut(&mut self) -> Option<&mut LivePlay> {
        if let Self::LivePlay(screen) = self { Some(screen) } else { None }
    }
}
