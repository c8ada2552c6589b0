//! Hands each chore to the thread that writes, or to one that scans.

use std::time::Duration;

use super::Reply;
use super::scanning::{self, Scanner};
use super::writing::{Change, Scribe};
use crate::app::Chore;
use crate::runtime::Files;

pub struct Disk {
    scribe: Scribe,
    unfinished: Scanner,
    listing: Scanner,
}

impl Disk {
    pub fn start(files: Files, reply: Reply) -> Self {
        let archive = files.archive.clone();
        let scribe = Scribe::start(files, reply.clone());
        let scanner =
            |question| Scanner::start(question, archive.clone(), scribe.clone(), reply.clone());
        Self {
            unfinished: scanner(scanning::unfinished),
            listing: scanner(scanning::listing),
            scribe,
        }
    }

    pub fn request(&mut self, chore: Chore) {
        match chore {
            Chore::SaveGame(ticket, saved) => {
                // A search that began before this save would offer the wrong game to continue.
                let was_searching = self.unfinished.withdraw();
                self.scribe.write(Change::Game(ticket, saved, 1));
                if was_searching {
                    self.unfinished.ask();
                }
            }
            Chore::SaveSettings(settings, keys) => {
                self.scribe.write(Change::Settings(settings, keys.to_vec()));
            }
            Chore::MarkLessonDone(id) => self.scribe.write(Change::LessonDone(id)),
            Chore::FindUnfinished => self.unfinished.ask(),
            Chore::ListGames => self.listing.ask(),
        }
    }

    /// Abandons the scans, and waits up to `patience` for the writes.
    pub fn finish(self, patience: Duration) {
        self.unfinished.withdraw();
        self.listing.withdraw();
        self.scribe.finish(patience);
    }
}

#[cfg(test)]
mod tests;
