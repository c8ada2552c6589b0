//! Moves, take-backs, early endings and the clock, in a game at this keyboard.

use std::mem;
use std::time::Duration;

use mancala_tui::engine::{Pit, Side};

use super::Play;
use crate::app::context::Context;
use crate::board::Choice;
use crate::game::{Aid, Clocks, EarlyEnd, over_half};

/// After a longer gap the program was suspended, and the board was not in view.
const LONGEST_GAP: Duration = Duration::from_secs(1);

impl Play {
    pub(super) fn is_cpu_turn(&self) -> bool {
        self.game.mover().is_some() && !self.game.is_persons_turn()
    }

    pub(super) fn choose(&mut self, choice: Choice) {
        if !self.game.is_persons_turn() {
            return;
        }
        if self.game.board.choose(choice).is_some() {
            self.undone.clear();
            self.after_move();
        }
    }

    /// Plays the CPU's move, if it has chosen one and the stones are ready.
    pub(super) fn let_cpu_move(&mut self, context: &Context) {
        if self.game.board.is_being_watched() || self.offers_restart {
            return;
        }
        if let (Some(pit), Some(level)) = (self.cpu.planned, self.game.seats.level()) {
            self.game.assistance.note_move_by(level);
            // Whose game it is, is settled at the CPU's first move.
            let is_first = self
                .game
                .board
                .game()
                .sowings()
                .iter()
                .all(|it| self.game.seats.is_person(it.side));
            if is_first && context.settings.is_for_a_child() {
                self.game.note_aid(Aid::Child);
            }
            self.undone.clear();
            self.demonstrate(pit);
        }
    }

    fn demonstrate(&mut self, pit: Pit) {
        self.game.board.demonstrate(&[pit]);
        self.after_move();
    }

    fn after_move(&mut self) {
        let thinking = mem::take(&mut self.thinking);
        if let (Some(clocks), Some(sowing)) =
            (&mut self.game.clocks, self.game.board.game().sowings().last())
        {
            clocks.spend(sowing.side, thinking);
            clocks.press(sowing);
        }
        self.cpu.planned = None;
        self.game.notice_ending();
    }

    pub(super) fn hint(&mut self) {
        if self.game.is_persons_turn() {
            self.game.board.want_hint();
            self.game.note_aid(Aid::Hint);
        }
    }

    /// Against the CPU the person resigns, and of two people the one to move.
    pub(super) fn resign(&mut self) {
        let person = match self.game.mover() {
            Some(mover) if self.game.seats.is_person(mover) => mover,
            _ => self.game.seats.viewer(),
        };
        self.end_early(EarlyEnd::Resigned(person));
    }

    pub(super) fn end_early(&mut self, end: EarlyEnd) {
        let board = &mut self.game.board;
        if board.game().sowings().is_empty() {
            board.remark("The game has not begun yet.");
        } else if end == EarlyEnd::Decided && over_half(board.position()).is_none() {
            board.remark("Nobody has over half the stones yet.");
        } else if self.game.mover().is_some() {
            self.end(end);
        }
    }

    fn end(&mut self, end: EarlyEnd) {
        self.charge_thinking();
        self.cpu.planned = None;
        self.game.end(end);
    }

    /// Takes back an early end, or else a person's last move, or else this whole game.
    pub(super) fn undo(&mut self, context: &mut Context) {
        if let Some(end) = self.game.early_end.take() {
            if matches!(end, EarlyEnd::OutOfTime(_)) {
                self.game.clocks = None;
            }
            // The review may have been read in between.
            self.game.note_aid(Aid::Undo);
        } else if let Some(kept) = self.game.last_decision() {
            self.undo_to(kept);
        } else if let Some(replaced) = self.replaced.take() {
            *self = *replaced;
            // Saving it again makes it the latest game.
            self.game.autosave.forget();
            self.game.board.remark("You are back in the game from before.");
            context.last_starter = context.settings.game.starter_of(&self.game.saved());
        } else {
            self.game.board.remark("There is nothing to undo.");
        }
    }

    fn undo_to(&mut self, kept: usize) {
        let taken_back = self.game.board.rewind(kept);
        self.undone.splice(..0, taken_back);
        if let Some(clocks) = &mut self.game.clocks {
            clocks.rewind(kept);
        }
        self.thinking = Duration::ZERO;
        self.cpu.planned = None;
        self.game.note_aid(Aid::Undo);
    }

    /// Plays the person's undone move again, and the CPU's answer to it.
    pub(super) fn redo(&mut self) {
        if self.undone.is_empty() || self.game.mover().is_none() {
            return self.game.board.remark("There is nothing to redo.");
        }
        loop {
            let pit = self.undone.remove(0);
            self.demonstrate(pit);
            if self.undone.is_empty() || !self.is_cpu_turn() {
                break;
            }
        }
        self.game.board.finish();
        self.game.notice_ending();
    }

    /// The side whose clock runs while the board is in view.
    pub(super) fn running_clock(&self) -> Option<Side> {
        let is_held =
            self.game.board.is_showing_news() || self.offers_restart || self.cpu.planned.is_some();
        if is_held || self.game.clocks.is_none() { None } else { self.game.mover() }
    }

    pub(super) fn think_for(&mut self, time: Duration) {
        let Some(side) = self.running_clock() else { return };
        self.thinking += time.min(LONGEST_GAP);
        if self.clocks_now().is_some_and(|clocks| clocks.left(side).is_zero()) {
            self.end(EarlyEnd::OutOfTime(side));
        }
    }

    pub(super) fn clocks_now(&self) -> Option<Clocks> {
        let mut clocks = self.game.clocks.clone()?;
        if let Some(mover) = self.game.mover() {
            clocks.spend(mover, self.thinking);
        }
        Some(clocks)
    }

    /// Takes the time used so far off the clock, so that it is saved.
    pub(super) fn charge_thinking(&mut self) {
        self.game.clocks = self.clocks_now();
        self.thinking = Duration::ZERO;
    }
}
