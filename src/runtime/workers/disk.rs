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
    notes: Scanner,
}

impl Disk {
    pub fn start(files: Files, reply: Reply) -> Self {
        let archive = files.archive.clone();
        let scribe = Scribe::start(files, reply.clone());
        let scanner = |scan| Scanner::start(scan, archive.clone(), scribe.clone(), reply.clone());
        Self {
            unfinished: scanner(scanning::unfinished),
            listing: scanner(scanning::listing),
            notes: scanner(scanning::notes),
            scribe,
        }
    }

    pub fn request(&mut self, chore: Chore) {
        match chore {
            Chore::SaveGame(ticket, saved) => {
                self.unfinished
                    .start_over_after(|| self.scribe.write(Change::Game(ticket, saved, 1)));
            }
            Chore::AddNote(note) => {
                self.notes.start_over_after(|| self.scribe.write(Change::Note(note)));
            }
            Chore::DeleteGame(file) => self.scribe.write(Change::Delete(file)),
            Chore::RestoreGame(file) => self.scribe.write(Change::Restore(file)),
            Chore::SaveSettings(settings, keys) => {
                self.scribe.write(Change::Settings(settings, keys.to_vec()));
            }
            Chore::MarkLessonDone(id) => self.scribe.write(Change::LessonDone(id)),
            Chore::FindUnfinished => self.unfinished.ask(),
            Chore::ListGames => self.listing.ask(),
            Chore::ReadNotes => self.notes.ask(),
        }
    }

    /// Abandons the scans, and waits up to `patience` for the writes.
    pub fn finish(self, patience: Duration) {
        self.unfinished.withdraw();
        self.listing.withdraw();
        self.notes.withdraw();
        self.scribe.finish(patience);
    }
}

#[cfg(test)]
mod tests;
