//! The list of lessons.

use super::practice::Practice;
use super::{Controller, Next, Screen, scrolled};
use crate::app::context::Context;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::training::lesson;

#[derive(Default)]
pub struct Lessons {
    chosen: usize,
}

impl Lessons {
    pub fn chosen(&self) -> usize {
        self.chosen
    }
}

impl Controller for Lessons {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        vec![keys::CHOOSE, keys::OPEN, keys::HELP, keys::BACK, keys::QUIT]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Next {
        let count = lesson::all().len();
        let open = |index| Next::open(Screen::Practice(Practice::of(index)));
        match action {
            Action::Back => return Next::Close,
            Action::Scroll(step) => self.chosen = scrolled(self.chosen, step, count),
            Action::Select(row) if row < count => self.chosen = row,
            Action::Confirm => return open(self.chosen),
            Action::Open(row) if row < count => return open(row),
            _ => {}
        }
        Next::Stay
    }

    fn enter(&mut self, context: &mut Context) {
        let (lessons, variant) = (lesson::all(), context.settings.rules.game);
        let next =
            lessons.iter().position(|it| it.rules.variant() == variant && !it.is_done(context));
        self.chosen = next.or(lessons.iter().position(|it| !it.is_done(context))).unwrap_or(0);
    }
}
