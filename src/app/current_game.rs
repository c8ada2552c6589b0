//! The game being played: its seats, its moves and how it ends.

use std::time::Duration;

use mancala_tui::cpu::Level;
use mancala_tui::engine::{Game, Pit, Side};

use super::message::GameId;
use crate::board::{Board, Choice, Occasion};
use crate::model::{
    Aid, Answer, Assistance, Deal, EarlyEnd, Fit, Outcome, Question, Ruleset, SavedGame, Seat,
    Seats, Task, over_half,
};
use crate::words::Names;

/// How long the master studies a position on the person's time.
const PONDERING: Duration = Duration::from_secs(10);

pub struct CurrentGame {
    pub board: Board,
    pub seats: Seats,
    pub assistance: Assistance,
    pub early_end: Option<EarlyEnd>,
    pub deal: Deal,
    pub origin: Origin,
    /// From the first save on.
    pub id: Option<GameId>,
    pub is_unsaved: bool,
    /// Whether it was more than looked at since it was opened.
    pub was_played: bool,
    /// Whether the settings were changed to other rules, and the user has yet to say from when.
    pub offers_restart: bool,
    /// The unfinished game that this one took the place of. Undo goes back to it.
    pub replaced: Option<Box<CurrentGame>>,
    /// The adaptive level as it stood before this game first ended.
    pub fit_before: Option<Fit>,
    /// What redo would play, in order.
    undone: Vec<Pit>,
    /// The CPU's choice, until the stones are ready for it.
    planned: Option<Pit>,
    seed: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// From the settings, which may change it until the first move.
    Dealt {
        previous_starter: Option<Side>,
    },
    Given,
}

impl CurrentGame {
    pub fn new(game: Game, seats: Seats, deal: Deal, seed: u64) -> Self {
        let names = Names::of(&seats, game.start().variant());
        Self {
            deal: deal.under(Ruleset::of(&game)),
            board: Board::new(game, names),
            seats,
            assistance: Assistance::default(),
            early_end: None,
            origin: Origin::Given,
            id: None,
            is_unsaved: false,
            was_played: false,
            offers_restart: false,
            replaced: None,
            fit_before: None,
            undone: Vec::new(),
            planned: None,
            seed,
        }
    }

    pub fn saved(&self) -> SavedGame {
        let mut saved = SavedGame::new(self.board.game(), self.seats.clone(), self.early_end);
        saved.assistance = self.assistance.clone();
        saved
    }

    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::of(self.board.position(), self.early_end)
    }

    /// Whose turn it is, unless the game is over.
    pub fn mover(&self) -> Option<Side> {
        self.board.position().mover().filter(|_| self.early_end.is_none())
    }

    pub fn is_cpu_turn(&self) -> bool {
        self.mover().is_some_and(|side| !self.seats.is_person(side))
    }

    /// Whether the game has ended and the stones have come to rest.
    pub fn is_over(&self) -> bool {
        self.mover().is_none() && !self.board.is_moving()
    }

    /// Until the first move, the players and a head start may be changed.
    pub fn is_unstarted(&self) -> bool {
        self.id.is_none() && self.origin != Origin::Given
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The place of the last move that a person made.
    pub fn last_decision(&self) -> Option<usize> {
        self.board.game().sowings().iter().rposition(|sowing| self.seats.is_person(sowing.side))
    }

    fn played(&mut self) {
        (self.planned, self.is_unsaved, self.was_played) = (None, true, true);
        if let Some(Outcome::Won(side)) = self.outcome()
            && self.seats.is_person(side)
        {
            self.board.celebrate(Occasion::Win, side);
        }
    }

    pub fn choose(&mut self, choice: Choice) {
        if self.mover().is_some() && !self.is_cpu_turn() && self.board.choose(choice) {
            self.undone.clear();
            self.played();
        }
    }

    pub fn hint(&mut self) {
        if self.mover().is_some() && !self.is_cpu_turn() {
            self.board.want_hint();
            self.note_aid(Aid::Hint);
        }
    }

    /// Help with a game that is over changes nothing.
    pub fn note_aid(&mut self, aid: Aid) {
        if self.mover().is_some() && !self.assistance.aids.contains(&aid) {
            self.assistance.note_aid(aid);
            self.is_unsaved |= self.id.is_some();
        }
    }

    /// A finished game stays as it was played.
    pub fn reseat(&mut self, side: Side, seat: Seat) {
        if self.mover().is_some() && self.seats[side] != seat {
            (self.seats[side], self.planned) = (seat, None);
            self.board.names = Names::of(&self.seats, self.board.variant());
            self.is_unsaved |= self.id.is_some();
        }
    }

    pub fn resign(&mut self) {
        let person = self.mover().filter(|_| !self.is_cpu_turn()).unwrap_or(self.seats.viewer());
        self.end_early(EarlyEnd::Resigned(person));
    }

    pub fn end_early(&mut self, end: EarlyEnd) {
        if self.board.game().sowings().is_empty() {
            self.board.remark("The game has not begun yet.");
        } else if end == EarlyEnd::Decided && over_half(self.board.position()).is_none() {
            self.board.remark("Nobody has over half the stones yet.");
        } else if self.mover().is_some() {
            self.early_end = Some(end);
            self.board.cancel_hint();
            self.played();
        }
    }

    /// Takes back an early end, or else a person's last move, or else this whole game.
    pub fn undo(&mut self) {
        if self.early_end.take().is_some() {
            // The review may have been read in between.
            self.note_aid(Aid::Undo);
        } else if let Some(kept) = self.last_decision() {
            self.undone.splice(..0, self.board.rewind(kept));
            self.note_aid(Aid::Undo);
        } else if let Some(replaced) = self.replaced.take() {
            *self = *replaced;
            self.board.remark("You are back in the game from before.");
        } else {
            return self.board.remark("There is nothing to undo.");
        }
        self.played();
    }

    /// Plays the person's undone move again, and the CPU's answer to it.
    pub fn redo(&mut self) {
        if !self.can_redo() {
            return self.board.remark("There is nothing to redo.");
        }
        self.board.demonstrate(&[self.undone.remove(0)]);
        while self.is_cpu_turn() && self.can_redo() {
            self.board.demonstrate(&[self.undone.remove(0)]);
        }
        self.board.finish();
        self.played();
    }

    /// Plays the CPU's move, if it has chosen one and the stones are ready.
    pub fn let_cpu_move(&mut self) {
        let is_ready = !self.board.is_being_watched() && !self.offers_restart;
        if let (Some(pit), Some(level), true) = (self.planned, self.seats.level(), is_ready) {
            self.board.demonstrate(&[pit]);
            self.assistance.note_move_by(level);
            self.undone.clear();
            self.played();
        }
    }

    pub fn task(&self) -> Option<Task> {
        let game = self.board.game();
        match self.seats.level() {
            Some(level) if self.is_cpu_turn() => {
                let seed = self.seed.wrapping_add(game.sowings().len() as u64);
                let question =
                    self.seats.strength().map_or(Question::Move { level, seed }, |strength| {
                        Question::AdaptiveMove { strength, seed }
                    });
                self.planned.is_none().then(|| question.about(game))
            }
            Some(Level::Master) if self.mover().is_some() => {
                self.board.hint_task().or_else(|| Some(Question::Scores(PONDERING).about(game)))
            }
            _ => self.board.hint_task(),
        }
    }

    pub fn receive(&mut self, answer: Answer) {
        match answer {
            Answer::Move(pit) => self.planned = Some(pit),
            Answer::Advice(advice) => self.board.give_hint(advice),
            _ => {}
        }
    }
}
