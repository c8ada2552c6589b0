//! The list of one game's lessons. A guided game stands above them.

use mancala_tui::engine::Ruleset;

use super::controller::{Controller, scrolled};
use super::route::{Next, Route, Topic};
use crate::app::context::Context;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::settings::Setting;
use crate::study::lesson::{self, Lesson};
use crate::text::named::Named;

#[derive(Default)]
pub struct Lessons {
    pub chosen: usize,
}

impl Lessons {
    /// `None` is the guided game.
    pub fn rows(ruleset: Ruleset) -> Vec<Option<&'static Lesson>> {
        [None].into_iter().chain(lesson::of(ruleset).into_iter().map(Some)).collect()
    }
}

impl Controller for Lessons {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        vec![keys::CHOOSE, keys::CHANGE_GAME, keys::OPEN, keys::HELP, keys::BACK, keys::QUIT]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let rows = Self::rows(context.settings.rules.ruleset());
        let open = |row: usize| match rows[row] {
            Some(lesson) => Next::open(Route::Exercise(Topic::Lesson(lesson))),
            None => Next::swap(Route::GuidedGame),
        };
        match action {
            Action::Back => return Next::Close,
            Action::Scroll(step) => self.chosen = scrolled(self.chosen, step, rows.len()),
            Action::Sideways(step) => {
                context.settings.rules.game = context.settings.rules.game.cycled(step);
                context.setting_changed(Setting::Game);
                self.enter(context);
            }
            Action::Select(row) if row < rows.len() => self.chosen = row,
            Action::Confirm => return open(self.chosen),
            Action::Open(row) if row < rows.len() => return open(row),
            _ => {}
        }
        Next::Stay
    }

    fn enter(&mut self, context: &mut Context) {
        let is_due = |row: &Option<&Lesson>| row.is_some_and(|it| !context.progress.has_done(it));
        self.chosen =
            Self::rows(context.settings.rules.ruleset()).iter().position(is_due).unwrap_or(0);
    }
}
