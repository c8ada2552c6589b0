//! One module for each screen: its state and its answers to input.

mod analysis;
mod exercise;
mod help;
mod lessons;
mod menu;
mod past_games;
mod play;
mod practice;
mod progress;
mod puzzles;
mod retry;
mod review;
mod settings;
mod setup;

pub use self::analysis::Analysis;
pub use self::exercise::{Solving, Source};
pub use self::help::Help;
pub use self::lessons::Lessons;
pub use self::menu::{Item, Menu};
pub use self::past_games::PastGames;
pub use self::play::{Opponent, Play};
pub use self::practice::Practice;
pub use self::progress::Progress;
pub use self::puzzles::Puzzles;
pub use self::retry::Retry;
pub use self::review::Review;
pub use self::settings::Panel;
pub use self::setup::Setup;
use super::context::Context;
use super::input::keys::Binding;
use super::input::{Action, Field};
use crate::board::Board;
use crate::model::{Answer, Paragraph, Ruleset, Task};
use crate::storage::Listing;

pub enum Screen {
    Menu(Menu),
    Play(Play),
    Settings(Panel),
    Help(Help),
    PastGames(PastGames),
    Review(Review),
    Retry(Retry),
    Setup(Setup),
    Analysis(Analysis),
    Lessons(Lessons),
    Practice(Practice),
    Puzzles(Puzzles),
    Solving(Solving),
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
            Screen::Retry(screen) => screen,
            Screen::Setup(screen) => screen,
            Screen::Analysis(screen) => screen,
            Screen::Lessons(screen) => screen,
            Screen::Practice(screen) => screen,
            Screen::Puzzles(screen) => screen,
            Screen::Solving(screen) => screen,
            Screen::Progress(screen) => screen,
        }
    };
}

impl Screen {
    pub fn controller(&self) -> &dyn Controller {
        as_controller!(self)
    }

    pub fn controller_mut(&mut self) -> &mut dyn Controller {
        as_controller!(self)
    }
}

/// Where an action leads.
pub enum Next {
    Stay,
    Open(Box<Screen>),
    /// Takes the place of this screen.
    Swap(Box<Screen>),
    Close,
    /// Closes this screen and passes the action to the one beneath.
    CloseAnd(Action),
    Quit,
}

impl Next {
    pub fn open(screen: Screen) -> Self {
        Self::Open(Box::new(screen))
    }

    fn swap(screen: Screen) -> Self {
        Self::Swap(Box::new(screen))
    }
}

pub trait Controller {
    /// The keys that work now, the most useful first.
    fn bindings(&self, context: &Context) -> Vec<Binding>;

    fn act(&mut self, action: Action, context: &mut Context) -> Next;

    /// The keys that the help lists.
    fn bindings_to_explain(&self, context: &Context) -> Vec<Binding> {
        self.bindings(context)
    }

    /// What the help says about this screen, before the rules.
    fn introduction(&self) -> Vec<Paragraph> {
        Vec::new()
    }

    /// The rules in force, for the help.
    fn rules(&self, context: &Context) -> Ruleset {
        self.board().map_or(context.settings.rules.ruleset(), |board| Ruleset::of(board.game()))
    }

    fn board(&self) -> Option<&Board> {
        None
    }

    fn board_mut(&mut self) -> Option<&mut Board> {
        None
    }

    /// Whether keys and clicks sow on its board.
    fn takes_moves(&self) -> bool {
        self.board().is_some()
    }

    /// The text being typed, which sees keys before the bindings do.
    fn field_mut(&mut self) -> Option<&mut Field> {
        None
    }

    fn paste(&mut self, text: &str) -> Next {
        if let Some(field) = self.field_mut() {
            field.insert(text);
        }
        Next::Stay
    }

    /// Called when the screen comes to the top.
    fn enter(&mut self, _context: &mut Context) {}

    /// Called when the screen closes, or the program does.
    fn leave(&mut self, _context: &mut Context) {}

    /// Called on every screen after every event.
    fn follow_settings(&mut self, _context: &mut Context) {}

    /// Called on the top screen after every event, for what happens without input.
    fn proceed(&mut self, _context: &mut Context) {}

    /// What the screen wants the CPU to work on.
    fn task(&self) -> Option<Task> {
        None
    }

    fn receive(&mut self, _answer: Answer) {}

    /// Takes the saved games that it asked for.
    fn show(&mut self, _listing: Listing) {}
}

/// Moves a selection among `count` rows. A single step wraps around, and a longer one stops.
fn scrolled(row: usize, step: isize, count: usize) -> usize {
    match (count, step) {
        (0, _) => 0,
        (_, -1 | 1) => (row + count).saturating_add_signed(step) % count,
        _ => row.saturating_add_signed(step).min(count - 1),
    }
}
