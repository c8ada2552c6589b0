//! The thread that changes the user's files. What it has not yet begun to write gives way to a
//! newer state of the same thing, so a slow disk is never more than one write behind for each.

use std::collections::{HashMap, VecDeque};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{mem, thread};

use super::Reply;
use crate::app::{Event, GameId};
use crate::formats::{Note, SavedGame};
use crate::runtime::Files;
use crate::settings::{self, Setting, Settings};
use crate::storage::GameFile;

const TOO_SLOW: &str = "Cannot save the latest changes: the disk is too slow.";

pub enum Change {
    /// With the number of requests that it stands for. The app hears an answer to each.
    Game(GameId, SavedGame, usize),
    Settings(Settings, Vec<Setting>),
    LessonDone(&'static str),
    Note(Note),
    Delete(GameFile),
    Restore(GameFile),
}

impl Change {
    /// Takes over the work of an older change to the same thing. False if it is to another thing.
    fn absorb(&mut self, older: &Self) -> bool {
        match (self, older) {
            (Self::Game(id, _, requests), Self::Game(old_id, _, old_requests))
                if id.number == old_id.number =>
            {
                *requests += old_requests;
            }
            (Self::Settings(_, keys), Self::Settings(_, old_keys)) => {
                keys.retain(|key| !old_keys.contains(key));
                keys.splice(..0, old_keys.iter().copied());
            }
            (Self::LessonDone(id), Self::LessonDone(old_id)) if id == old_id => {}
            _ => return false,
        }
        true
    }
}

enum Request {
    Write(Box<Change>),
    /// The sender is told when nothing is left to write.
    Flush(Sender<()>),
}

/// The changes that wait, in the order of their latest states. The files' times then tell which
/// game was played last.
#[derive(Default)]
struct Backlog {
    changes: VecDeque<Change>,
    flushes: Vec<Sender<()>>,
}

impl Backlog {
    fn add(&mut self, request: Request) {
        match request {
            Request::Write(mut change) => {
                self.changes.retain(|older| !change.absorb(older));
                self.changes.push_back(*change);
            }
            Request::Flush(waiter) => self.flushes.push(waiter),
        }
    }

    /// Waits for the next change to write. `None` once no more can come.
    fn next(&mut self, requests: &Receiver<Request>) -> Option<Change> {
        loop {
            requests.try_iter().for_each(|request| self.add(request));
            if let Some(change) = self.changes.pop_front() {
                return Some(change);
            }
            for waiter in self.flushes.drain(..) {
                // The waiter may have given up.
                let _ = waiter.send(());
            }
            self.add(requests.recv().ok()?);
        }
    }
}

/// Answers each request to save a game exactly once, even one that is written after all when the
/// wait for it has been given up.
#[derive(Clone)]
struct Answers {
    owed: Arc<Mutex<usize>>,
    reply: Reply,
}

impl Answers {
    fn owe(&self, requests: usize) {
        *self.owed.lock().expect("counting does not panic") += requests;
    }

    fn give(&self, requests: usize, outcome: &Result<(), String>) {
        let mut owed = self.owed.lock().expect("counting does not panic");
        let left = owed.saturating_sub(requests);
        for _ in left..mem::replace(&mut *owed, left) {
            (self.reply)(Event::Saved(outcome.clone()));
        }
    }
}

#[derive(Clone)]
pub struct DiskWriter {
    requests: Sender<Request>,
    answers: Answers,
}

impl DiskWriter {
    pub fn start(files: Files, reply: Reply) -> Self {
        let (requests, queue) = mpsc::channel();
        let answers = Answers { owed: Arc::default(), reply };
        let mut desk = Desk { files, written: HashMap::new(), answers: answers.clone() };
        thread::spawn(move || {
            let mut backlog = Backlog::default();
            while let Some(change) = backlog.next(&queue) {
                desk.write(change);
            }
        });
        Self { requests, answers }
    }

    pub fn write(&self, change: Change) {
        if let Change::Game(.., requests) = change {
            self.answers.owe(requests);
        }
        self.send(Request::Write(change.into()));
    }

    /// Waits until nothing is left to write. False if that took longer than `patience`.
    pub fn flush(&self, patience: Duration) -> bool {
        let (waiter, flushed) = mpsc::channel();
        self.send(Request::Flush(waiter));
        flushed.recv_timeout(patience).is_ok()
    }

    /// Like [`Self::flush`], but tells the app if anything is left unsaved.
    pub fn finish(self, patience: Duration) {
        if !self.flush(patience) {
            (self.answers.reply)(Event::Problem(TOO_SLOW.into()));
            self.answers.give(usize::MAX, &Err(TOO_SLOW.into()));
        }
    }

    fn send(&self, request: Request) {
        self.requests.send(request).expect("the writer is running");
    }
}

/// What the thread keeps from one write to the next.
struct Desk {
    files: Files,
    /// The file of each game that was saved, by the number of its id.
    written: HashMap<u64, GameFile>,
    answers: Answers,
}

impl Desk {
    fn write(&mut self, change: Change) {
        match change {
            Change::Game(id, saved, requests) => {
                let outcome = self.save_game(&id, &saved);
                self.answers.give(requests, &outcome);
            }
            Change::Settings(settings, keys) => {
                let outcome = settings::save(&self.files.settings, &settings, &keys);
                self.report("save the settings", outcome);
            }
            Change::LessonDone(id) => {
                self.report("save your progress", self.files.archive.mark_lesson_done(id));
            }
            Change::Note(note) => {
                self.report("save your progress", self.files.archive.add_note(&note));
            }
            Change::Delete(file) => {
                self.report("delete the game", self.files.archive.delete(&file))
            }
            Change::Restore(file) => {
                self.report("bring the game back", self.files.archive.restore(&file));
            }
        }
    }

    fn save_game(&mut self, id: &GameId, saved: &SavedGame) -> Result<(), String> {
        let archive = &self.files.archive;
        // A file's name differs each time. Without it, the same problem is reported once.
        let folder = archive.games.display();
        let explain = |error: anyhow::Error| {
            format!("Cannot save the game in {folder}: {}. Play goes on.", error.root_cause())
        };
        let known = self.written.get(&id.number).or(id.origin.as_ref());
        let file = archive.save(known, saved).map_err(explain)?;
        self.written.insert(id.number, file);
        Ok(())
    }

    fn report(&self, deed: &str, outcome: anyhow::Result<()>) {
        if let Err(error) = outcome {
            (self.answers.reply)(Event::Problem(format!("Cannot {deed}: {error:#}")));
        }
    }
}
