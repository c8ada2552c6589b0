//! Taking moves back, and leaving a game in a way that can be taken back.

use std::mem;

use super::Play;
use crate::app::context::Context;
use crate::app::input::keys;
use crate::model::{Aid, Seat};

impl Play {
    pub(super) fn undo(&mut self, context: &mut Context) {
        if self.early_end.take().is_some() {
            // The review may have been read in between.
            self.terms.note_aid(Aid::Undo);
            return self.changed(context);
        }
        let sowings = self.board.game().sowings();
        match sowings.iter().rposition(|sowing| self.players.seat(sowing.side) == Seat::Person) {
            Some(kept) => {
                self.undone.splice(..0, self.board.rewind(kept));
                self.terms.note_aid(Aid::Undo);
                self.changed(context);
            }
            None => match self.replaced.take() {
                Some(replaced) => self.go_back_to(*replaced, context),
                None => self.board.remark("There is nothing to undo."),
            },
        }
    }

    fn go_back_to(&mut self, replaced: Self, context: &mut Context) {
        *self = replaced;
        self.seen.rules = context.settings.rules;
        context.last_starter = self.board.game().start().mover();
        self.board.remark("You are back in the game from before.");
        self.changed(context);
    }

    /// Plays the person's undone move again, and the CPU's answer to it.
    pub(super) fn redo(&mut self, context: &mut Context) {
        if self.undone.is_empty() {
            return self.board.remark("There is nothing to redo.");
        }
        self.board.demonstrate(&[self.undone.remove(0)]);
        while self.is_cpu_turn() && !self.undone.is_empty() {
            self.board.demonstrate(&[self.undone.remove(0)]);
        }
        self.board.finish();
        self.changed(context);
    }

    pub(super) fn put_away(&self, context: &mut Context) {
        context.ladder = self.ladder(context);
        context.tallies.insert(self.rivalry(), self.tally(context));
        let saved = self.saved();
        match &self.id {
            Some(id) if saved.is_under_way() => context.unfinished = Some((saved, id.clone())),
            None if context.unfinished.is_some() => {}
            _ => context.look_for_unfinished(),
        }
    }

    pub(super) fn restart(&mut self, context: &mut Context) {
        self.put_away(context);
        self.deal_again(context);
    }

    pub(super) fn deal_again(&mut self, context: &mut Context) {
        let old = mem::replace(self, Self::new(self.opponent(), context));
        let mut sowings = old.board.game().sowings().iter();
        let was_begun = sowings.any(|sowing| old.players.seat(sowing.side) == Seat::Person);
        self.replaced = match old.mover() {
            Some(_) if was_begun => Some(Box::new(Self { replaced: None, ..old })),
            Some(_) => old.replaced,
            None => None,
        };
        if self.replaced.is_some() {
            let undo = context.label(keys::UNDO);
            self.board.remark(format!("New game. Press {undo} to go back to the other one."));
        }
    }
}
