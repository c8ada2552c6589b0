//! A game on the player's phone, as far as it has been copied, with what undo takes back.

use mancala_tui::engine::Game;

use super::disk::{Autosave, Disk};
use crate::game::{Origin, SavedGame, Seats};
use crate::storage::Entry;
use crate::words::Names;

pub struct CopiedGame {
    pub friend: String,
    /// The player is South.
    game: Game,
    /// The boards that a correction has replaced.
    replaced: Vec<Game>,
    undone: Vec<Game>,
    autosave: Autosave,
}

impl CopiedGame {
    pub fn new(friend: String, game: Game) -> Self {
        let autosave = Autosave::default();
        Self { friend, game, replaced: Vec::new(), undone: Vec::new(), autosave }
    }

    pub fn saved(Entry { saved, file, .. }: Entry, disk: &mut Disk) -> Option<Self> {
        let Origin::Copied { friend } = &saved.origin else { return None };
        let copy = Self::new(friend.clone(), saved.game());
        let autosave = Autosave::of(disk.new_id(Some(file)), saved);
        Some(Self { autosave, ..copy })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn names(&self) -> Names {
        Names::against_friend(&self.friend, self.game.start().variant())
    }

    /// Takes a game that goes on from this one.
    pub fn play_to(&mut self, game: &Game) {
        self.game = game.clone();
        self.undone.clear();
    }

    /// Goes on from another board, unless this one stands there already.
    pub fn start_from(&mut self, start: Game) {
        let is_same =
            start.ruleset() == self.game.ruleset() && start.position() == self.game.position();
        if !is_same {
            let old = std::mem::replace(&mut self.game, start);
            self.replaced.push(old);
            self.undone.clear();
        }
    }

    /// Takes back one sowing, or else a correction. Returns whether there was any.
    pub fn undo(&mut self) -> bool {
        let later = self.game.clone();
        if self.game.undo().is_none() {
            let Some(earlier) = self.replaced.pop() else { return false };
            self.game = earlier;
        }
        self.undone.push(later);
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(later) = self.undone.pop() else { return false };
        let earlier = std::mem::replace(&mut self.game, later);
        if self.game.sowings().is_empty() {
            self.replaced.push(earlier);
        }
        true
    }

    pub fn to_saved(&self) -> SavedGame {
        let seats = Seats::people(["You".into(), self.friend.clone()]);
        let mut saved = SavedGame::new(&self.game, seats, None);
        saved.origin = Origin::Copied { friend: self.friend.clone() };
        saved
    }

    pub fn save_changes(&mut self, disk: &mut Disk) {
        self.autosave.keep(self.to_saved(), disk);
    }
}
