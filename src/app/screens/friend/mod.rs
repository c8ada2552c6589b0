//! The screens for playing a friend, and the ways into such a game.

mod alerts;
mod by_message;
mod live;
mod live_news;
mod menu;
pub mod start;

pub use self::by_message::MessagePlay;
pub use self::live::LivePlay;
pub use self::live_news::Prompt;
pub use self::menu::{FriendItem, FriendMenu};
use super::route::{Next, Page, Route};
use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::settings::GameSettings;

const RESIGNING: &str = "Press it again to resign. That cannot be taken back.";

/// Asks for the player's name, once for each game that is opened, until they have given one.
struct NameQuestion {
    is_due: bool,
}

impl NameQuestion {
    fn new(game: &CurrentGame, context: &Context) -> Self {
        let name = game.seats.name(game.seats.viewer());
        let is_nameless = GameSettings::UNNAMED.contains(&name);
        Self { is_due: is_nameless && !context.is_plain && game.mover().is_some() }
    }

    fn ask(&mut self) -> Next {
        if !self.is_due {
            return Next::Stay;
        }
        self.is_due = false;
        Next::open(Route::Settings(Page::OwnName))
    }
}
