//! The rules in force, and the keys of the screen beneath.

use mancala_tui::engine::Ruleset;

use super::controller::Controller;
use super::route::Next;
use crate::app::context::Context;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding, Legend};
use crate::game::Paragraph;

pub struct Help {
    pub rules: Ruleset,
    pub paragraphs: Vec<Paragraph>,
    pub keys: Vec<Legend>,
    /// The first line in view.
    pub scroll: usize,
}

impl Controller for Help {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        vec![keys::CLOSE_HELP, keys::SCROLL, keys::QUIT]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        match action {
            Action::Back => return Next::Close,
            Action::Scroll(step) => self.scroll = context.viewport.scrolled(self.scroll, step),
            // A click on a key in the list does what the key does.
            action => return Next::CloseAnd(action),
        }
        Next::Stay
    }
}
