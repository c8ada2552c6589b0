//! The ways to play a friend, and the games by message that are under way.

use super::start::{self, Player};
use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::events::Scan;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, Field, goes_on_after_a_break};
use crate::app::screens::controller::{Controller, scrolled};
use crate::app::screens::route::{Next, Page, Pasted, Route};
use crate::friend::{self, USUAL_LISTENING};
use crate::game::Paragraph;
use crate::text::sentence;

#[derive(Clone, Copy, PartialEq)]
pub enum FriendItem {
    Host,
    ByMessage,
    Join,
    Options,
}

#[derive(Default)]
pub struct FriendMenu {
    /// Among the items, and then the games.
    pub chosen: usize,
    /// The friend's line, while it is typed.
    pub field: Option<Field>,
    /// A line that waits for the saved games to be read.
    line: Option<String>,
    pub refusal: Option<String>,
}

impl FriendMenu {
    pub const ITEMS: [FriendItem; 4] =
        [FriendItem::Host, FriendItem::ByMessage, FriendItem::Join, FriendItem::Options];

    pub fn new(pasted: Pasted) -> Self {
        match pasted {
            Pasted::Nothing => Self::default(),
            Pasted::Awaited => Self {
                chosen: FriendItem::Join as usize,
                field: Some(Field::default()),
                ..Self::default()
            },
            Pasted::Text(text) => Self { line: Some(text), ..Self::default() },
        }
    }

    fn open(&mut self, row: usize, context: &mut Context) -> Next {
        self.chosen = row;
        let game = match Self::ITEMS.get(row) {
            Some(FriendItem::Options) => return Next::open(Route::Settings(Page::Friend)),
            Some(FriendItem::Join) => {
                self.field = Some(Field::default());
                return Next::Stay;
            }
            Some(FriendItem::Host) => {
                let game = start::game_to_offer(context);
                start::host(game, USUAL_LISTENING.into(), Player::NEW, context)
            }
            Some(FriendItem::ByMessage) => {
                start::by_message(start::game_to_offer(context), Player::NEW, context)
            }
            None => {
                let entry = context.disk.games_by_message().nth(row - Self::ITEMS.len()).cloned();
                let Some(entry) = entry else { return Next::Stay };
                CurrentGame::reopened(&entry, &mut context.disk)
            }
        };
        Next::swap(Route::Game(game.into()))
    }
}

impl Controller for FriendMenu {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        if self.field.is_some() {
            vec![ACCEPT, CANCEL]
        } else {
            vec![CHOOSE, OPEN, SETTINGS, HELP, BACK, QUIT]
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let count = Self::ITEMS.len() + context.disk.games_by_message().count();
        if !matches!(action, Action::Select(_)) {
            self.refusal = None;
        }
        match (action, &self.field) {
            (Action::Back, Some(_)) => self.field = None,
            (Action::Confirm, Some(field)) => self.line = Some(field.text()),
            (_, Some(_)) => {}
            (Action::Back, _) => return Next::Close,
            (Action::Scroll(step), _) => self.chosen = scrolled(self.chosen, step, count),
            (Action::Select(row), _) if row < count => self.chosen = row,
            (Action::Open(row), _) => return self.open(row, context),
            (Action::Confirm, _) => return self.open(self.chosen, context),
            (Action::Settings, _) => {
                return Next::open(Route::Settings(Page::All { two_players: false }));
            }
            _ => {}
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        let live = "One of you hosts, and sends the other a line. It works on one home network or \
            a private one such as Tailscale.";
        let by_message = "After each turn you get a line to send through any chat. Paste the \
            answer here, on the menu or in the game.";
        vec![("Live", live), ("Message", by_message)]
    }

    fn field_mut(&mut self) -> Option<&mut Field> {
        self.field.as_mut()
    }

    fn is_pasted(&self, text: &str) -> bool {
        if self.field.is_some() { goes_on_after_a_break(text) } else { friend::has_a_line(text) }
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Option<Next> {
        let typed = self.field.take().map(|field| field.text());
        self.line = Some(typed.unwrap_or_default() + text);
        Some(Next::Stay)
    }

    fn enter(&mut self, context: &mut Context) {
        context.disk.scan(Scan::FriendGames);
    }

    fn proceed(&mut self, context: &mut Context) -> Next {
        let (Some(text), Some(games)) = (&self.line, &context.disk.friend_games) else {
            return Next::Stay;
        };
        let games = games.clone();
        let opened = start::open_line(text, Player { games: &games, name: None }, context);
        self.line = None;
        match opened {
            Ok(game) => return Next::swap(Route::Game(game.into())),
            Err(why) => self.refusal = Some(sentence(why)),
        }
        Next::Stay
    }
}
