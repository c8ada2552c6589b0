//! What the app asks of a screen.

use std::time::Duration;

use mancala_tui::engine::Ruleset;

use super::route::{Next, Route};
use crate::app::context::Context;
use crate::app::events::Findings;
use crate::app::input::keys::Binding;
use crate::app::input::{Action, Field};
use crate::app::open_study::OpenStudy;
use crate::board::GameBoard;
use crate::coach::{Answer, Task};
use crate::game::{self, Paragraph};
use crate::settings::{Key, Setting};

pub trait Controller {
    /// The keys that work now, the most useful first.
    fn bindings(&self, context: &Context) -> Vec<Binding>;

    fn act(&mut self, action: Action, context: &mut Context) -> Next;

    /// What the help says about this screen, before the rules.
    fn introduction(&self) -> Vec<Paragraph> {
        Vec::new()
    }

    /// The rules in force, for the help.
    fn rules(&self, context: &Context) -> Ruleset {
        self.board().map_or(context.settings.rules.ruleset(), |board| board.game().ruleset())
    }

    fn help(&self, context: &Context) -> Route {
        let rules = self.rules(context);
        Route::Help(
            rules,
            [self.introduction(), game::help(rules)].concat(),
            self.bindings(context),
        )
    }

    fn board(&self) -> Option<&GameBoard> {
        None
    }

    fn board_mut(&mut self) -> Option<&mut GameBoard> {
        None
    }

    /// Whether keys and clicks sow on its board.
    fn takes_moves(&self) -> bool {
        false
    }

    /// The text being typed, which sees keys before the bindings do.
    fn field_mut(&mut self) -> Option<&mut Field> {
        None
    }

    /// Whether the key is typing, which counts even among keys that come together.
    fn types(&mut self, _key: Key) -> bool {
        self.field_mut().is_some()
    }

    /// Whether keys that came together, and spell this text, were pasted and not typed.
    fn is_pasted(&self, _text: &str) -> bool {
        false
    }

    /// `None` if it has no place for text.
    fn paste(&mut self, text: &str, _: &mut Context) -> Option<Next> {
        self.field_mut()?.insert(text);
        Some(Next::Stay)
    }

    /// Called when the analysis board above it closes.
    fn take_back(&mut self, _study: OpenStudy) {}

    fn text_to_copy(&self, _context: &Context) -> Option<String> {
        None
    }

    /// Called when the screen comes to the top.
    fn enter(&mut self, _context: &mut Context) {}

    /// Called when the screen closes, or the program does.
    fn leave(&mut self, _context: &mut Context) {}

    /// Called on the top screen after every event, for what happens without input.
    fn proceed(&mut self, _context: &mut Context) -> Next {
        Next::Stay
    }

    /// Called on every screen after every event, to save what has changed.
    fn save(&mut self, _context: &mut Context) {}

    /// Called on the game that is open, even beneath the panel that changed the setting.
    fn apply_setting(&mut self, _setting: Setting, _context: &mut Context) {}

    /// Whether it needs [`Controller::pass_time`] to be called while nothing else happens.
    fn keeps_time(&self, _context: &Context) -> bool {
        false
    }

    /// Called while the screen is in view, and on a live game at all times.
    fn pass_time(&mut self, _passed: Duration, _context: &mut Context) {}

    /// What the screen wants the CPU to work on.
    fn task(&self, _context: &Context) -> Option<Task> {
        None
    }

    fn receive(&mut self, _answer: Answer, _context: &mut Context) {}

    /// Takes what it asked the disk for.
    fn show(&mut self, _findings: Findings) {}
}

/// Moves a selection among `count` rows. A single step wraps around, and a longer one stops.
pub fn scrolled(row: usize, step: isize, count: usize) -> usize {
    match (count, step) {
        (0, _) => 0,
        (_, -1 | 1) => (row + count).saturating_add_signed(step) % count,
        _ => row.saturating_add_signed(step).min(count - 1),
    }
}
