//! The way in to Copy from my phone: the games that were copied, and GamePigeon's two modes.

use mancala_tui::engine::{Preset, Ruleset};

use super::controller::{Controller, scrolled};
use super::route::{Draft, Next, Route};
use crate::app::context::Context;
use crate::app::copied_game::CopiedGame;
use crate::app::events::{DiskRequest, Findings, Scan};
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, Field, StudyAction};
use crate::game::Paragraph;
use crate::storage::{Entry, Shelf};
use crate::text;
use crate::words::PHONE_HELP;

const UNNAMED: &str = "Friend";

#[derive(Default)]
pub struct Phone {
    /// From the one played last. Their rows come before those of the modes.
    pub games: Vec<Entry>,
    pub chosen: usize,
    /// The friend's name, while it is asked for.
    pub name: Option<Field>,
    pub deleted: Vec<Entry>,
    problems: Vec<String>,
}

impl Phone {
    /// Each with its name on the phone, and how to tell it.
    pub const MODES: [(&str, &str, Preset); 2] = [
        ("Capture", "a move ends with its last stone", Preset::Kalah),
        ("Avalanche", "a move goes on and on", Preset::Avalanche),
    ];

    pub fn rows(&self) -> usize {
        self.games.len() + Self::MODES.len()
    }

    fn ruleset(&self) -> Ruleset {
        match self.games.get(self.chosen) {
            Some(entry) => entry.saved.ruleset,
            None => {
                let (.., preset) = Self::MODES[self.chosen - self.games.len()];
                Ruleset::Kalah(preset.rules())
            }
        }
    }

    fn open(&mut self, context: &mut Context) -> Next {
        if let Some(entry) = self.games.get(self.chosen) {
            let copy = CopiedGame::saved(entry.clone(), &mut context.disk);
            return copy.map_or(Next::Stay, |copy| Next::open(Route::PhoneGame(copy)));
        }
        let Some(name) = self.name.take() else {
            self.name = Some(Field::selecting(UNNAMED).within(text::LONGEST_NAME));
            return Next::Stay;
        };
        let friend = text::name(&name.text()).unwrap_or(UNNAMED.into());
        let start = self.ruleset().new_game();
        Next::open(Route::Setup(Draft { friend: Some(friend), ..Draft::new(start) }))
    }
}

impl Controller for Phone {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        if self.name.is_some() {
            return vec![ACCEPT, CANCEL];
        }
        let delete = (self.chosen < self.games.len()).then_some(DELETE);
        let undo = (!self.deleted.is_empty()).then_some(UNDELETE);
        [&[CHOOSE, OPEN], delete.as_slice(), undo.as_slice(), &[HELP, BACK, QUIT]].concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        match action {
            Action::Confirm => return self.open(context),
            Action::Back if self.name.is_some() => self.name = None,
            _ if self.name.is_some() => {}
            Action::Back => return Next::Close,
            Action::Scroll(step) => self.chosen = scrolled(self.chosen, step, self.rows()),
            Action::Select(row) if row < self.rows() => self.chosen = row,
            Action::Open(row) if row < self.rows() => {
                self.chosen = row;
                return self.open(context);
            }
            Action::Study(StudyAction::Delete) if self.chosen < self.games.len() => {
                let entry = self.games.remove(self.chosen);
                context.disk.request(DiskRequest::DeleteGame(entry.file.clone()));
                self.deleted.push(entry);
            }
            Action::Undo => {
                let Some(entry) = self.deleted.pop() else { return Next::Stay };
                context.disk.request(DiskRequest::RestoreGame(entry.file.clone()));
                self.games.insert(0, entry);
                self.chosen = 0;
            }
            _ => {}
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        vec![PHONE_HELP]
    }

    fn rules(&self, _: &Context) -> Ruleset {
        self.ruleset()
    }

    fn field_mut(&mut self) -> Option<&mut Field> {
        self.name.as_mut()
    }

    fn enter(&mut self, context: &mut Context) {
        // Until the disk answers, an entry could be older than its file.
        self.games.clear();
        self.chosen = 0;
        context.disk.scan(Scan::Shelf(Shelf::Phone));
    }

    fn proceed(&mut self, context: &mut Context) -> Next {
        for problem in self.problems.drain(..) {
            context.notices.report(format!("Cannot open {problem}"));
        }
        Next::Stay
    }

    fn show(&mut self, findings: Findings) {
        let Findings::Listing(Shelf::Phone, listing) = findings else { return };
        let mode = self.chosen.saturating_sub(self.games.len());
        self.games.clear();
        for entry in listing {
            match entry {
                Ok(entry) => self.games.push(entry),
                Err(problem) => self.problems.push(problem),
            }
        }
        // Whoever has already chosen a mode keeps it.
        let has_chosen = self.name.is_some() || mode > 0;
        self.chosen = if has_chosen { self.games.len() + mode } else { 0 };
    }
}
