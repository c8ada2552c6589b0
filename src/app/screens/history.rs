//! Past games, and the record against each level.

use std::collections::HashMap;

use mancala_tui::cpu::Level;
use mancala_tui::engine::Variant;

use super::{Controller, Next, Play, Review, Screen, scrolled};
use crate::app::grading::Tally;
use crate::app::keys::{self, Binding};
use crate::app::{Action, Chore, Context};
use crate::storage::{Entry, Listing, Seat};

#[derive(Default)]
pub struct History {
    /// From the one played last, once the disk has answered.
    listing: Option<Listing>,
    records: HashMap<(Variant, Seat), Tally>,
    chosen: usize,
}

impl History {
    pub(in crate::app) fn show(&mut self, listing: Listing) {
        // A game from an uneven position says nothing about who is stronger.
        let fair_games = listing.iter().flatten().filter(|entry| entry.saved.has_even_start());
        self.records.clear();
        for Entry { saved, .. } in fair_games {
            let tally =
                self.records.entry((saved.start.variant(), saved.players.opponent)).or_default();
            *tally = tally.with(saved.outcome());
        }
        self.chosen = scrolled(self.chosen, 0, listing.len());
        self.listing = Some(listing);
    }

    pub fn listing(&self) -> Option<&Listing> {
        self.listing.as_ref()
    }

    /// The game whose record is shown: that of the chosen row, or else the one in the settings.
    pub fn variant(&self, context: &Context) -> Variant {
        self.entry().map_or(context.settings.rules.game, |entry| entry.saved.start.variant())
    }

    pub fn record(&self, variant: Variant, level: Level) -> Tally {
        self.records.get(&(variant, Seat::Cpu(level))).copied().unwrap_or_default()
    }

    pub fn chosen(&self) -> usize {
        self.chosen
    }

    fn entry(&self) -> Option<&Entry> {
        self.listing.as_ref()?.get(self.chosen)?.as_ref().ok()
    }

    fn open(&self, action: Action, context: &mut Context) -> Next {
        let Some(entry @ Entry { saved, .. }) = self.entry() else { return Next::Stay };
        Next::open(match action {
            Action::Confirm if saved.is_under_way() => {
                Screen::Play(Play::reopening(entry, context))
            }
            Action::Replay => Screen::Review(Review::replaying(saved)),
            _ => Screen::Review(Review::of(saved)),
        })
    }
}

impl Controller for History {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let for_entry: &[Binding] = match self.entry() {
            Some(entry) if entry.saved.is_under_way() => &[CONTINUE, REVIEW, WATCH],
            Some(_) => &[REVIEW_CHOSEN, WATCH],
            None => &[],
        };
        [for_entry, &[CHOOSE, HELP, BACK, QUIT]].concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let count = self.listing.as_ref().map_or(0, Vec::len);
        match action {
            Action::Back => return Next::Close,
            Action::Scroll(step) => self.chosen = scrolled(self.chosen, step, count),
            Action::Open(row) if row == self.chosen => return self.open(Action::Confirm, context),
            Action::Open(row) if row < count => self.chosen = row,
            Action::Confirm | Action::Review | Action::Replay => return self.open(action, context),
            _ => {}
        }
        Next::Stay
    }

    fn enter(&mut self, context: &mut Context) {
        // Until the disk answers, an entry could be older than its file.
        self.listing = None;
        context.request(Chore::ListGames);
    }
}
