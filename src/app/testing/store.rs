//! A make-believe disk that keeps what the app saves. Unlike the real one, it lets a save go over
//! a file that has changed since it was read, so that a stale copy shows as a loss.

use std::collections::HashMap;

use crate::app::{DiskRequest, Event, Findings, GameId, Scan};
use crate::game::SavedGame;
use crate::storage::{self, Entry, GameFile, Shelf};
use crate::study::openings::Openings;

#[derive(Default)]
pub struct Store {
    /// A file's place in this list is its name.
    pub files: Vec<SavedGame>,
    deleted: Vec<usize>,
    /// The file of each game that was saved, by its number.
    known: HashMap<u64, usize>,
    /// Each file that was written over, with what it held before.
    pub overwritten: Vec<(usize, SavedGame)>,
}

fn place(file: &GameFile) -> usize {
    file.path().to_string_lossy().parse().unwrap()
}

impl Store {
    pub fn of(files: Vec<SavedGame>) -> Self {
        Self { files, ..Self::default() }
    }

    pub fn answer(&mut self, request: &DiskRequest) -> Option<Event> {
        match request {
            DiskRequest::SaveGame(id, saved) | DiskRequest::SaveStudy(id, saved) => {
                self.save(id, saved);
            }
            DiskRequest::DeleteGame(file) => self.deleted.push(place(file)),
            DiskRequest::RestoreGame(file) => self.deleted.retain(|&it| it != place(file)),
            DiskRequest::Scan(scan) => return Some(self.scan(*scan)),
            _ => {}
        }
        None
    }

    fn save(&mut self, id: &GameId, saved: &SavedGame) {
        let text = saved.to_text(Default::default()).unwrap();
        let (saved, _) = SavedGame::parse(&text).unwrap();
        let known = self.known.get(&id.number).copied().or(id.file.as_ref().map(place));
        self.known.insert(id.number, known.unwrap_or(self.files.len()));
        match known {
            Some(file) => {
                let old = std::mem::replace(&mut self.files[file], saved);
                self.overwritten.push((file, old));
            }
            None => self.files.push(saved),
        }
    }

    fn entries(&self, shelf: Shelf) -> impl Iterator<Item = Result<Entry, String>> {
        let is_listed = move |(file, saved): &(usize, &SavedGame)| {
            Shelf::of(saved) == shelf && !saved.is_blank() && !self.deleted.contains(file)
        };
        self.files.iter().enumerate().filter(is_listed).map(|(file, saved)| {
            let file = GameFile::at(file.to_string());
            Ok(Entry { saved: saved.clone(), started: Default::default(), file })
        })
    }

    fn scan(&self, scan: Scan) -> Event {
        let games = self.entries(Shelf::Games);
        match scan {
            Scan::Unfinished => Event::Unfinished(storage::first_unfinished(games).0.map(Box::new)),
            Scan::Shelf(it) => Event::Found(Findings::Listing(it, self.entries(it).collect())),
            Scan::Openings => {
                let openings = Openings::of(games.flatten().map(|entry| entry.saved));
                Event::Found(Findings::Openings(openings.into()))
            }
            Scan::FriendGames => Event::FriendGames(storage::with_friends(games)),
            Scan::Notes => Event::Notes(Vec::new(), Default::default()),
        }
    }
}
