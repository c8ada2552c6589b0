//! The ways to play a friend, and the games by message that are under way.

use super::controller::{Controller, scrolled};
use super::route::{Next, Route};
use crate::app::context::Context;
use crate::app::game_lifecycle::Opponent;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, Field};
use crate::game::{Paragraph, Remote, USUAL_LISTENING};
use crate::storage::Entry;
use crate::text::capitalized;

#[derive(Clone, Copy, PartialEq)]
pub enum FriendItem {
    SameKeyboard,
    Host,
    ByMessage,
    Join,
    Options,
}

#[derive(Default)]
pub struct Friend {
    /// Among the ways, and then the games.
    pub chosen: usize,
    /// The friend's line, while it is typed.
    pub field: Option<Field>,
    /// A line that waits for the saved games to be read.
    line: Option<String>,
    pub refusal: Option<String>,
}

impl Friend {
    pub const ITEMS: [FriendItem; 5] = [
        FriendItem::SameKeyboard,
        FriendItem::Host,
        FriendItem::ByMessage,
        FriendItem::Join,
        FriendItem::Options,
    ];

    /// An empty text asks for the line to be typed.
    pub fn new(pasted: Option<String>) -> Self {
        let mut screen = Self::default();
        match pasted.as_deref() {
            Some("") => (screen.chosen, screen.field) = (3, Some(Field::default())),
            Some(text) => screen.line = Some(text.into()),
            None => {}
        }
        screen
    }

    pub fn games(context: &Context) -> Vec<&Entry> {
        let is_open = |it: &&Entry| {
            it.saved.is_under_way()
                && matches!(it.saved.remote.as_deref(), Some(Remote::ByMessage(_)))
        };
        context.remote_games.iter().flatten().filter(is_open).collect()
    }

    fn open(&mut self, row: usize, context: &mut Context) -> Next {
        self.chosen = row;
        let game = match Self::ITEMS.get(row) {
            Some(FriendItem::SameKeyboard) => context.new_game(Opponent::Person, 0),
            Some(&way @ (FriendItem::Host | FriendItem::ByMessage)) => {
                let (game, secret) = (context.new_game(Opponent::Friend, 0), context.secret());
                context.invite(
                    game,
                    None,
                    (way == FriendItem::Host).then(|| USUAL_LISTENING.into()),
                    secret,
                )
            }
            Some(FriendItem::Join) => {
                self.field = Some(Field::default());
                return Next::Stay;
            }
            Some(FriendItem::Options) => return Next::open(Route::FriendSettings),
            None => match Self::games(context).get(row - Self::ITEMS.len()).map(|&it| it.clone()) {
                Some(entry) => context.reopen(&entry),
                None => return Next::Stay,
            },
        };
        Next::swap(Route::Play(game.into()))
    }
}

impl Controller for Friend {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        if self.field.is_some() {
            vec![ACCEPT, CANCEL]
        } else {
            vec![CHOOSE, OPEN, SETTINGS, HELP, BACK, QUIT]
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let count = Self::ITEMS.len() + Self::games(context).len();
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
            (Action::Settings, _) => return Next::open(Route::Settings),
            _ => {}
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        let live = "One of you hosts, and sends the other a line. It works on one home network or a private one such as Tailscale.";
        let by_message = "After each turn you get a line to send through any chat. Paste the answer here, on the menu or in the game.";
        vec![("Live", live), ("Message", by_message)]
    }

    fn field_mut(&mut self) -> Option<&mut Field> {
        self.field.as_mut()
    }

    fn paste(&mut self, text: &str, _: &Context) -> Next {
        self.line = Some(self.field.take().map(|it| it.text()).unwrap_or_default() + text);
        Next::Stay
    }

    fn enter(&mut self, context: &mut Context) {
        context.look_for_remote_games();
    }

    fn proceed(&mut self, context: &mut Context) -> Next {
        let Some(text) = self.line.take_if(|_| context.remote_games.is_some()) else {
            return Next::Stay;
        };
        match context.open_line(&text, &context.remote_games.clone().unwrap_or_default(), None) {
            Ok(game) => return Next::swap(Route::Play(game.into())),
            Err(why) => self.refusal = Some(capitalized(&format!("{why}."))),
        }
        Next::Stay
    }
}
