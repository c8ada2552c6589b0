//! A game that is on the board, and is saved as it changes. The screen that holds it decides who
//! may do what.

use mancala_tui::engine::{Game, Side};

use super::context::Context;
use super::disk::{Autosave, Disk};
use super::events::{GameId, Scan};
use super::open_study::OpenStudy;
use crate::animation::Occasion;
use crate::board::GameBoard;
use crate::game::{
    Aid, Assistance, Clocks, EarlyEnd, Origin, Outcome, SavedGame, Seats, Series, over_half,
};
use crate::storage::Entry;
use crate::words::{self, Names};

pub struct CurrentGame {
    pub board: GameBoard,
    pub seats: Seats,
    pub assistance: Assistance,
    pub early_end: Option<EarlyEnd>,
    /// Without the time that the mover is using now.
    pub clocks: Option<Clocks>,
    pub series: Option<Series>,
    pub autosave: Autosave,
    /// As the analysis board left it.
    pub study: Option<OpenStudy>,
}

impl CurrentGame {
    pub fn new(game: Game, seats: Seats) -> Self {
        let names = Names::of(&seats, game.start().variant());
        Self {
            board: GameBoard::new(game, names),
            seats,
            assistance: Assistance::default(),
            early_end: None,
            clocks: None,
            series: None,
            autosave: Autosave::default(),
            study: None,
        }
    }

    /// The game has no file yet.
    pub fn of(saved: &SavedGame) -> Self {
        Self {
            assistance: saved.assistance.clone(),
            early_end: saved.early_end,
            clocks: saved.clocks.clone(),
            series: saved.series,
            ..Self::new(saved.game(), saved.seats.clone())
        }
    }

    pub fn resumed(saved: &SavedGame, id: GameId) -> Self {
        let mut game = Self::of(saved);
        game.autosave = Autosave::of(id, game.saved());
        game
    }

    /// An imported record stays as it came, and play goes on in a copy.
    pub fn reopened(entry: &Entry, disk: &mut Disk) -> Self {
        let file = (entry.saved.origin == Origin::Played).then(|| entry.file.clone());
        Self::resumed(&entry.saved, disk.new_id(file))
    }

    pub fn saved(&self) -> SavedGame {
        let mut saved = SavedGame::new(self.board.game(), self.seats.clone(), self.early_end);
        saved.assistance = self.assistance.clone();
        saved.clocks.clone_from(&self.clocks);
        saved.series = self.series;
        saved
    }

    /// Becomes another state of the same game. The stones show any moves that are new.
    pub fn follow(&mut self, saved: &SavedGame) {
        let was_over = self.mover().is_none();
        self.board.show(&saved.game());
        self.reseat(saved.seats.clone());
        self.assistance = saved.assistance.clone();
        self.early_end = saved.early_end;
        self.clocks.clone_from(&saved.clocks);
        self.series = saved.series;
        if !was_over {
            self.notice_ending();
        }
    }

    pub fn reseat(&mut self, seats: Seats) {
        self.board.names = Names::of(&seats, self.board.variant());
        self.seats = seats;
    }

    pub fn save_changes(&mut self, disk: &mut Disk) {
        self.autosave.keep(self.saved(), disk);
    }

    /// Saves it a last time, and settles which game Continue opens.
    pub fn put_away(&mut self, context: &mut Context) {
        let disk = &mut context.disk;
        if self.autosave.id().is_some() {
            self.save_changes(disk);
        }
        let saved = self.saved();
        let offered = disk.unfinished.as_ref().map(|(_, id)| id.number);
        // A game that was only looked at does not become the one to continue.
        let is_latest = |id: &GameId| self.autosave.was_played() || offered == Some(id.number);
        match self.autosave.id() {
            Some(id) if saved.can_continue() && is_latest(id) => {
                disk.unfinished = Some((saved.clone(), id.clone()));
            }
            None if offered.is_some() => {}
            _ => disk.scan(Scan::Unfinished),
        }
        if saved.outcome().is_some() {
            context.progress.played.push(saved);
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::of(self.board.position(), self.early_end)
    }

    /// Whose turn it is, unless the game is over.
    pub fn mover(&self) -> Option<Side> {
        if self.early_end.is_some() { None } else { self.board.position().mover() }
    }

    /// Whether it is the turn of someone at this keyboard.
    pub fn is_persons_turn(&self) -> bool {
        self.mover().is_some_and(|side| self.seats.is_person(side))
    }

    /// Whether the game has ended and the stones have come to rest.
    pub fn is_over(&self) -> bool {
        self.mover().is_none() && !self.board.is_moving()
    }

    /// Whether it goes on, though a store holds more than half of the stones.
    pub fn is_decided(&self) -> bool {
        self.mover().is_some() && over_half(self.board.position()).is_some()
    }

    /// The place of the last move that a person made.
    pub fn last_decision(&self) -> Option<usize> {
        self.board.game().sowings().iter().rposition(|sowing| self.seats.is_person(sowing.side))
    }

    /// Help with a game that is over changes nothing.
    pub fn note_aid(&mut self, aid: Aid) {
        if self.mover().is_some() {
            self.assistance.note_aid(aid);
        }
    }

    pub fn end(&mut self, end: EarlyEnd) {
        self.early_end = Some(end);
        self.board.take_remark();
        self.notice_ending();
    }

    /// To be called after anything that may have ended the game.
    pub fn notice_ending(&mut self) {
        let Some(outcome) = self.outcome() else { return };
        self.board.cancel_hint();
        if let Outcome::Won(side) = outcome
            && self.seats.is_person(side)
        {
            self.board.celebrate(Occasion::Win, side);
        }
    }

    /// Why the game is over.
    pub fn ending(&self) -> String {
        words::ending(&self.board.names, self.board.game().sowings().last(), self.early_end)
    }

    /// The player whose store has passed half the stones, from then until a person plays on.
    pub fn newly_over_half(&self) -> Option<Side> {
        self.mover()?;
        let shown = self.board.sowings_shown();
        let passing = shown.iter().position(|sowing| over_half(&sowing.after).is_some())?;
        let since = &self.board.sowings_begun()[passing + 1..];
        if since.iter().any(|sowing| self.seats.is_person(sowing.side)) {
            return None;
        }
        over_half(&shown[passing].after)
    }
}
