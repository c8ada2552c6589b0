//! The list of lessons.

use super::controller::{Controller, scrolled};
use super::route::{Next, Route, Topic};
use crate::app::context::Context;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::study::lesson;

#[derive(Default)]
pub struct Lessons {
    pub chosen: usize,
}

impl Controller for Lessons {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        vec![keys::CHOOSE, keys::OPEN, keys::HELP, keys::BACK, keys::QUIT]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Next {
        let count = lesson::all().len();
        let open = |index| Next::open(Route::Exercise(Topic::Lesson(index)));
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
        let lessons = lesson::all();
        let variant = context.settings.rules.game;
        let next = lessons
            .iter()
            .position(|it| it.rules.variant() == variant && !context.progress.has_done(it));
        self.chosen =
            next.or(lessons.iter().position(|it| !context.progress.has_done(it))).unwrap_or(0);
    }
}
