//! The way in to copying a game from a phone: the choice of GamePigeon's mode.

use mancala_tui::engine::{Preset, Variant};

use super::controller::{Controller, scrolled};
use super::route::{Next, Route};
use crate::app::context::Context;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::app::open_study::OpenStudy;
use crate::game::{MoveTree, Paragraph, Ruleset};
use crate::study::Study;
use crate::words::PHONE_HELP;

#[derive(Default)]
pub struct Phone {
    pub chosen: usize,
}

impl Phone {
    /// Each with its name on the phone, and how to tell it.
    pub const MODES: [(&str, &str, Preset); 2] = [
        ("Capture", "a move ends with its last stone", Preset::Kalah),
        ("Avalanche", "a move goes on and on", Preset::Avalanche),
    ];

    fn ruleset(row: usize) -> Ruleset {
        Ruleset::new(Variant::default(), Self::MODES[row].2.rules())
    }
}

impl Controller for Phone {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        vec![keys::CHOOSE, keys::OPEN, keys::HELP, keys::BACK, keys::QUIT]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Next {
        let open = |row| {
            let start = Self::ruleset(row).game(Variant::default().start());
            let mut study = OpenStudy::new(Study::new(MoveTree::of(&start)));
            study.is_from_phone = true;
            Next::swap(Route::Setup(Some(study), None))
        };
        match action {
            Action::Back => return Next::swap(Route::Setup(None, None)),
            Action::Scroll(step) => self.chosen = scrolled(self.chosen, step, Self::MODES.len()),
            Action::Select(row) if row < Self::MODES.len() => self.chosen = row,
            Action::Open(row) if row < Self::MODES.len() => return open(row),
            Action::Confirm => return open(self.chosen),
            _ => {}
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        vec![PHONE_HELP]
    }

    fn rules(&self, _: &Context) -> Ruleset {
        Self::ruleset(self.chosen)
    }
}
