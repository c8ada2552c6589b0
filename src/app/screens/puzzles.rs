//! The kinds of puzzle.

use mancala_tui::cpu::ideas::Idea;
use mancala_tui::engine::Ruleset;

use super::controller::{Controller, scrolled};
use super::route::{Next, Route, Topic};
use crate::app::context::Context;
use crate::app::events::Scan;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::progress::{Achievements, Run, Source};
use crate::study::puzzle;
use crate::text::named::cycled;

const SOURCES: usize = 5;
const THEME_ROW: usize = 2;

pub struct Puzzles {
    pack: Ruleset,
    packs: Vec<Ruleset>,
    theme: Idea,
    pub chosen: usize,
    /// Whether the chosen kind opens as soon as the notes have come.
    is_opening: bool,
}

impl Puzzles {
    pub fn new(context: &mut Context) -> Self {
        // Another copy of the program may have added to the notes.
        context.progress.achievements = None;
        context.disk.scan(Scan::Notes);
        let pack = puzzle::nearest_pack(context.settings.rules.ruleset());
        let packs = puzzle::packs(context.settings.rules.switches.rules());
        Self { pack, packs, theme: puzzle::themes(pack)[0], chosen: 0, is_opening: false }
    }

    /// Changes the theme on its row, and the pack on any other.
    fn step(&mut self, row: usize, step: isize) {
        self.chosen = row;
        if row == THEME_ROW {
            self.theme = cycled(&puzzle::themes(self.pack), &self.theme, step);
        } else {
            self.pack = cycled(&self.packs, &self.pack, step);
            self.theme = cycled(&puzzle::themes(self.pack), &self.theme, 0);
        }
    }

    pub fn sources(&self, achievements: &Achievements) -> [Source; SOURCES] {
        let Self { pack, theme, .. } = *self;
        [
            Source::Rated(pack, None),
            Source::Daily(achievements.today),
            Source::Rated(pack, Some(theme)),
            Source::Run(Run { pack, solved: 0, misses: 0 }),
            Source::Mistakes,
        ]
    }
}

impl Controller for Puzzles {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        vec![
            CHOOSE,
            if self.chosen == THEME_ROW { CHANGE } else { CHANGE_GAME },
            OPEN,
            HELP,
            BACK,
            QUIT,
        ]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Next {
        match action {
            Action::Back => return Next::Close,
            _ if self.is_opening => {}
            Action::Scroll(step) => self.chosen = scrolled(self.chosen, step, SOURCES),
            Action::Sideways(step) => self.step(self.chosen, step),
            Action::Adjust(row, step) if row < SOURCES => self.step(row, step),
            Action::Select(row) | Action::Open(row) if row < SOURCES => self.chosen = row,
            _ => {}
        }
        self.is_opening |= matches!(action, Action::Confirm | Action::Open(_));
        Next::Stay
    }

    fn proceed(&mut self, context: &mut Context) -> Next {
        if !self.is_opening || context.progress.achievements.is_none() {
            return Next::Stay;
        }
        self.is_opening = false;
        let seed = context.random.seed();
        let topic = context.progress.achievements.as_ref().and_then(|achievements| {
            let source = self.sources(achievements)[self.chosen];
            Some(Topic::Puzzle(source, source.next(None, achievements, seed)?))
        });
        topic.map_or(Next::Stay, |topic| Next::open(Route::Exercise(topic)))
    }
}
