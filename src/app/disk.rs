//! The app's end of the disk: what it has asked for, and what it has been told.

use std::mem;

use mancala_tui::engine::Game;

use super::events::{DiskRequest, GameId, Scan};
use crate::game::{FriendLink, SavedGame};
use crate::storage::{Entry, GameFile, Shelf};

#[derive(Default)]
pub struct Disk {
    /// The game that Continue opens.
    pub unfinished: Option<(SavedGame, GameId)>,
    /// Once the disk has answered.
    pub friend_games: Option<Vec<Entry>>,
    /// Whether the latest attempt to save a game failed.
    pub has_failed: bool,
    saves_pending: usize,
    last_id: u64,
    requests: Vec<DiskRequest>,
}

impl Disk {
    pub fn request(&mut self, request: DiskRequest) {
        self.requests.push(request);
    }

    pub(super) fn take_requests(&mut self) -> Vec<DiskRequest> {
        mem::take(&mut self.requests)
    }

    /// An earlier answer may no longer hold, so it is forgotten until the new one comes.
    pub fn scan(&mut self, scan: Scan) {
        match scan {
            Scan::Unfinished => self.unfinished = None,
            Scan::FriendGames => self.friend_games = None,
            Scan::Shelf(_) | Scan::Openings | Scan::Notes => {}
        }
        self.request(DiskRequest::Scan(scan));
    }

    /// The games that are under way.
    pub fn games_by_message(&self) -> impl Iterator<Item = &Entry> {
        self.friend_games.iter().flatten().filter(|Entry { saved, .. }| {
            saved.is_under_way()
                && matches!(saved.seats.friend_link(), Some(FriendLink::ByMessage(_)))
        })
    }

    /// Whether the CPU may not help with a game, because of an unfinished one with a friend.
    pub fn bars_help_with(&self, game: &Game) -> bool {
        self.friend_games.iter().flatten().any(|entry| entry.saved.bars_help_with(game))
    }

    pub fn new_id(&mut self, file: Option<GameFile>) -> GameId {
        self.last_id += 1;
        GameId { number: self.last_id, file }
    }

    pub fn save(&mut self, id: GameId, saved: SavedGame) {
        // Nothing waits for a study or a copy, and its failure is not the game's.
        if Shelf::of(&saved) != Shelf::Games {
            return self.request(DiskRequest::SaveStudy(id, saved.into()));
        }
        self.saves_pending += 1;
        self.request(DiskRequest::SaveGame(id, saved.into()));
    }

    pub(super) fn hear_of_save(&mut self, has_worked: bool) {
        self.saves_pending -= 1;
        self.has_failed = !has_worked;
    }

    pub fn is_saving(&self) -> bool {
        self.saves_pending > 0
    }
}

/// Saves one game whenever it differs from what was saved last, so no change has to be announced.
#[derive(Default)]
pub struct Autosave {
    /// From the first save on.
    id: Option<GameId>,
    last: Option<SavedGame>,
    /// Whether its moves or its ending have changed since it was opened.
    was_played: bool,
}

impl Autosave {
    /// For a game that the disk has as it is.
    pub fn of(id: GameId, saved: SavedGame) -> Self {
        Self { id: Some(id), last: Some(saved), was_played: false }
    }

    pub fn id(&self) -> Option<&GameId> {
        self.id.as_ref()
    }

    pub fn was_played(&self) -> bool {
        self.was_played
    }

    /// The next look saves the game even if it is the same.
    pub fn forget(&mut self) {
        self.last = None;
    }

    pub fn keep(&mut self, saved: SavedGame, disk: &mut Disk) {
        let is_nothing_to_keep = self.id.is_none() && saved.is_blank();
        if is_nothing_to_keep || self.last.as_ref() == Some(&saved) {
            return;
        }
        self.was_played |= self.last.as_ref().is_none_or(|last| !last.has_play_of(&saved));
        let id = self.id.get_or_insert_with(|| disk.new_id(None)).clone();
        disk.save(id, saved.clone());
        self.last = Some(saved);
    }
}
