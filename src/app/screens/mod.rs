//! One module for each screen: its state and its answers to input.

mod analysis;
mod controller;
mod exercise;
mod friend;
mod help;
mod lessons;
mod menu;
mod past_games;
mod phone;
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
pub use self::friend::{Friend, FriendItem};
pub use self::help::Help;
pub use self::lessons::Lessons;
pub use self::menu::{Item, Menu};
pub use self::past_games::PastGames;
pub use self::phone::Phone;
pub use self::play::Play;
pub use self::progress::Progress;
pub use self::puzzles::Puzzles;
pub use self::review::Review;
pub use self::route::{Next, Route};
pub use self::settings::Panel;
pub use self::setup::Setup;
use super::context::Context;

pub enum Screen {
    Menu(Menu),
    Play(Play),
    Settings(Panel),
    Help(Help),
    PastGames(PastGames),
    Review(Review),

    Setup(Setup),
    Analysis(Analysis),
    Phone(Phone),
    Friend(Friend),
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
            Screen::Settings(screen) => screen,
            Screen::Help(screen) => screen,
            Screen::PastGames(screen) => screen,
            Screen::Review(screen) => screen,

            Screen::Setup(screen) => screen,
            Screen::Analysis(screen) => screen,
            Screen::Phone(screen) => screen,
            Screen::Friend(screen) => screen,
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
            Route::Play(game) => Self::Play(Play::new(*game, context)),
            Route::Settings => Self::Settings(Panel::everything(context)),
            Route::PlayerSettings => Self::Settings(Panel::for_players(context)),
            Route::AnalysisRules(rules) => Self::Settings(Panel::for_analysis(rules, context)),
            Route::Help(rules, paragraphs, keys) => {
                Self::Help(Help { rules, paragraphs, keys: context.legends(&keys), scroll: 0 })
            }
            Route::PastGames => Self::PastGames(PastGames::default()),
            Route::Review { saved, is_playing } => Self::Review(Review::new(saved, is_playing)),
            Route::Setup(study, pasted) => Self::Setup(Setup::new(study, pasted, context)),
            Route::Analysis(study) => Self::Analysis(Analysis::new(study)),
            Route::Friend(pasted) => Self::Friend(Friend::new(pasted)),
            Route::FriendSettings => Self::Settings(Panel::for_a_friend(context)),
            Route::Phone => Self::Phone(Phone::default()),
            Route::Lessons => Self::Lessons(Lessons::default()),
            Route::Puzzles => Self::Puzzles(Puzzles::new(context)),
            Route::Exercise(topic) => Self::Exercise(Training::new(topic, context)),
            Route::Progress => Self::Progress(Progress::new(context)),
        }
    }

    pub fn controller(&self) -> &dyn Controller {
        as_controller!(self)
    }

    pub fn controller_mut(&mut self) -> &mut dyn Controller {
        as_controller!(self)
    }
}
