//! The three kinds of puzzle.

use super::exercise::{Solving, Source};
use super::{Controller, Next, Screen, scrolled};
use crate::app::context::Context;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::app::message::DiskRequest;
use crate::model::Ruleset;
use crate::text::named::cycled;
use crate::training::puzzle;

pub struct Puzzles {
    pack: Ruleset,
    chosen: usize,
}

impl Puzzles {
    pub fn new(context: &mut Context) -> Self {
        // Another copy of the program may have added to it, and the date may have changed.
        context.achievements = None;
        context.request(DiskRequest::ReadNotes);
        Self { pack: puzzle::nearest_pack(context.settings.rules.ruleset()), chosen: 0 }
    }

    pub fn sources(&self) -> [Source; 3] {
        [Source::Rated(self.pack), Source::Daily, Source::Mistakes]
    }

    pub fn chosen(&self) -> usize {
        self.chosen
    }
}

impl Controller for Puzzles {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        vec![CHOOSE, CHANGE_GAME, OPEN, HELP, BACK, QUIT]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let sources = self.sources();
        match action {
            Action::Back => return Next::Close,
            Action::Scroll(step) => self.chosen = scrolled(self.chosen, step, sources.len()),
            Action::Sideways(step) => {
                (self.pack, self.chosen) = (cycled(&puzzle::packs(), &self.pack, step), 0)
            }
            Action::Select(row) | Action::Open(row) if row < sources.len() => self.chosen = row,
            _ => {}
        }
        let opens = matches!(action, Action::Confirm | Action::Open(_));
        let solving = opens.then(|| Solving::first(sources[self.chosen], context)).flatten();
        solving.map_or(Next::Stay, |solving| Next::open(Screen::Solving(solving)))
    }
}
