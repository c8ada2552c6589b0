//! Hands each request to the thread that writes, or to one that scans.

mod scanning;
mod writing;

use std::path::PathBuf;
use std::time::Duration;
use std::{path, thread};

use anyhow::Result;

use self::scanning::Scanner;
pub use self::scanning::today;
pub use self::writing::FinalReport;
use self::writing::{Change, DiskWriter};
use crate::app::{DiskRequest, Event, Findings, Scan};
use crate::runtime::Reply;
use crate::storage::Archive;
use crate::storage::transfer::{self, GamesFile, Messages, typed_path};

/// Where a run keeps what it saves.
pub struct Files {
    pub settings: PathBuf,
    pub archive: Archive,
}

pub struct Disk {
    writer: DiskWriter,
    scanner: Scanner,
    archive: Archive,
    reply: Reply,
}

impl Disk {
    pub fn start(files: Files, reply: Reply) -> Self {
        let archive = files.archive.clone();
        let writer = DiskWriter::start(files, reply.clone());
        let scanner = Scanner::new(archive.clone(), writer.clone(), reply.clone());
        Self { writer, scanner, archive, reply }
    }

    pub fn request(&mut self, request: DiskRequest) {
        match request {
            DiskRequest::SaveGame(id, saved) => {
                let write = || self.writer.write(Change::Game(id, *saved, 1));
                self.scanner.start_over_after(Scan::Unfinished, write);
            }
            DiskRequest::SaveStudy(id, saved) => self.writer.write(Change::Study(id, *saved)),
            DiskRequest::AddNote(note) => {
                let write = || self.writer.write(Change::Note(note));
                self.scanner.start_over_after(Scan::Notes, write);
            }
            DiskRequest::DeleteGame(file) => self.writer.write(Change::Delete(file)),
            DiskRequest::RestoreGame(file) => self.writer.write(Change::Restore(file)),
            DiskRequest::SaveSettings(settings, setting) => {
                self.writer.write(Change::Settings(*settings, vec![setting]));
            }
            DiskRequest::MarkLessonDone(id) => self.writer.write(Change::LessonDone(id)),
            DiskRequest::SaveAdaptiveLevel(variant, adaptive) => {
                self.writer.write(Change::AdaptiveLevel(variant, adaptive))
            }
            DiskRequest::Scan(scan) => self.scanner.ask(scan),
            DiskRequest::Import(name, shelf) => self.on_a_thread(move |archive, reply| {
                let mut messages = Messages::default();
                let summary =
                    archive.import(&[GamesFile::read(&typed_path(&name))?], &mut messages)?;
                reply(Event::Found(Findings::Listing(shelf, archive.entries_on(shelf).collect())));
                Ok(Vec::from_iter([summary].into_iter().chain(messages.all())))
            }),
            DiskRequest::Export(name, record) => self.on_a_thread(move |_, _| {
                let path = path::absolute(typed_path(&name))?;
                transfer::export(&path, &record)?;
                Ok(vec![format!("Saved as {}.", path.display())])
            }),
        }
    }

    /// For a file that the user names, which may be slow or never end. The answer comes as notices.
    fn on_a_thread(
        &self,
        work: impl FnOnce(&Archive, &Reply) -> Result<Vec<String>> + Send + 'static,
    ) {
        let archive = self.archive.clone();
        let reply = self.reply.clone();
        thread::spawn(move || {
            for line in work(&archive, &reply).unwrap_or_else(|error| vec![format!("{error:#}")]) {
                reply(Event::Notice(line));
            }
        });
    }

    /// Abandons the scans, and waits up to `patience` for the writes.
    pub fn finish(&self, patience: Duration) -> FinalReport {
        self.scanner.withdraw_all();
        self.writer.finish(patience)
    }
}

#[cfg(test)]
mod tests;
