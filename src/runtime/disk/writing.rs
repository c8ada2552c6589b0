//! The thread that changes the user's files. What it has not yet begun to write gives way to a
//! newer state of the same thing, so a slow disk is never more than one write behind for each.
//! What it fails to write is tried again on leaving.

use std::collections::{HashMap, VecDeque};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, SystemTime};
use std::{mem, thread};

use mancala_tui::engine::Variant;

use crate::app::{Context, Event, GameId};
use crate::game::{AdaptiveLevel, SavedGame};
use crate::progress::Note;
use crate::runtime::{Files, Reply};
use crate::settings::{self, Setting, Settings};
use crate::storage::{GameFile, Shelf};

const TOO_SLOW: &str = "Cannot save the latest changes: the disk is too slow.";

pub enum Change {
    /// With the number of requests that it stands for. The app hears an answer to each.
    Game(GameId, SavedGame, usize),
    Study(GameId, SavedGame),
    Settings(Settings, Vec<Setting>),
    LessonDone(&'static str),
    Note(Note),
    AdaptiveLevel(Variant, AdaptiveLevel),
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
            (Self::Study(id, _), Self::Study(old_id, _)) if id.number == old_id.number => {}
            (Self::Settings(_, keys), Self::Settings(_, old_keys)) => {
                keys.retain(|key| !old_keys.contains(key));
                keys.splice(..0, old_keys.iter().copied());
            }
            (Self::LessonDone(id), Self::LessonDone(old_id)) if id == old_id => {}
            (Self::AdaptiveLevel(game, _), Self::AdaptiveLevel(old_game, _))
                if game == old_game => {}
            _ => return false,
        }
        true
    }
}

/// How things stand on leaving.
#[derive(Debug, PartialEq)]
pub enum FinalReport {
    TooSlow,
    Done {
        /// Problems that the app has heard of, and that no longer hold.
        mended: Vec<String>,
        /// Why anything is still unsaved.
        problems: Vec<String>,
        is_last_game_saved: bool,
    },
}

impl FinalReport {
    /// Makes the last words true. The app must have heard all of the disk's events first.
    pub fn tell(self, context: &mut Context) {
        match self {
            Self::TooSlow => {
                context.disk.has_failed |= context.disk.is_saving();
                context.notices.report(TOO_SLOW.into());
            }
            Self::Done { mended, problems, is_last_game_saved } => {
                context.disk.has_failed = !is_last_game_saved;
                context.notices.problems.retain(|problem| !mended.contains(problem));
                context.notices.shown.retain(|notice| !mended.contains(notice));
                for problem in problems {
                    context.notices.report(problem);
                }
            }
        }
    }
}

type IdleWork = Box<dyn FnOnce(&mut WriterThread) + Send>;

enum Request {
    Write(Box<Change>),
    /// It waits until nothing is left to write.
    WhenIdle(IdleWork),
}

#[derive(Clone)]
pub struct DiskWriter {
    requests: Sender<Request>,
}

impl DiskWriter {
    pub fn start(files: Files, reply: Reply) -> Self {
        let (requests, queue) = mpsc::channel();
        let writer = WriterThread {
            files,
            reply,
            failed: Vec::new(),
            reported: Vec::new(),
            game_files: HashMap::new(),
            last_game: None,
        };
        thread::spawn(move || writer.run(&queue));
        Self { requests }
    }

    pub fn write(&self, change: Change) {
        self.send(Request::Write(change.into()));
    }

    /// Waits until nothing is left to write. False if that took longer than `patience`.
    pub fn flush(&self, patience: Duration) -> bool {
        self.when_idle(patience, |_| ()).is_some()
    }

    /// Flushes and then tries again whatever failed, all within `patience`.
    pub fn finish(&self, patience: Duration) -> FinalReport {
        self.when_idle(patience, WriterThread::retry).unwrap_or(FinalReport::TooSlow)
    }

    fn when_idle<T: Send + 'static>(
        &self,
        patience: Duration,
        work: fn(&mut WriterThread) -> T,
    ) -> Option<T> {
        let (waiter, answer) = mpsc::channel();
        self.send(Request::WhenIdle(Box::new(move |writer| {
            // The waiter may have given up.
            let _ = waiter.send(work(writer));
        })));
        answer.recv_timeout(patience).ok()
    }

    fn send(&self, request: Request) {
        self.requests.send(request).expect("the writer is running");
    }
}

struct WriterThread {
    files: Files,
    reply: Reply,
    /// Each with the time when it failed.
    failed: Vec<(Change, SystemTime)>,
    /// Why they failed, and why others did that have been written since.
    reported: Vec<String>,
    /// The file of each game that was saved, by its number.
    game_files: HashMap<u64, GameFile>,
    last_game: Option<u64>,
}

impl WriterThread {
    fn run(mut self, requests: &Receiver<Request>) {
        // Changes wait in the order of their latest states. The files' times then tell which game
        // was played last.
        let mut waiting = VecDeque::new();
        let mut idle_work = VecDeque::new();
        loop {
            let is_busy = !waiting.is_empty() || !idle_work.is_empty();
            let request = if is_busy { requests.try_recv().ok() } else { requests.recv().ok() };
            match request {
                Some(Request::Write(mut change)) => {
                    waiting.retain(|older| !change.absorb(older));
                    waiting.push_back(*change);
                }
                Some(Request::WhenIdle(work)) => idle_work.push_back(work),
                None if !is_busy => return,
                None => match waiting.pop_front() {
                    Some(change) => self.write_and_answer(change),
                    None => idle_work.drain(..).for_each(|work| work(&mut self)),
                },
            }
        }
    }

    fn write_and_answer(&mut self, mut change: Change) {
        self.failed.retain(|(older, _)| !change.absorb(older));
        if let Change::Game(id, ..) = &change {
            self.last_game = Some(id.number);
        }
        let outcome = self.write(&change, None);
        if let Change::Game(.., requests) = &mut change {
            for _ in 0..mem::take(requests) {
                (self.reply)(Event::Saved(outcome.clone()));
            }
        } else if let Err(problem) = &outcome {
            (self.reply)(Event::Problem(problem.clone()));
        }
        // A game that was seen to stay where it is must not move behind the user's back.
        if let Err(problem) = outcome
            && !matches!(change, Change::Delete(_) | Change::Restore(_))
        {
            self.failed.push((change, SystemTime::now()));
            if !self.reported.contains(&problem) {
                self.reported.push(problem);
            }
        }
    }

    fn retry(&mut self) -> FinalReport {
        let has_games = self.failed.iter().any(|(change, _)| matches!(change, Change::Game(..)));
        let mut problems = Vec::new();
        let mut is_last_game_saved = true;
        for (change, time) in mem::take(&mut self.failed) {
            if let Err(problem) = self.write(&change, Some(time)) {
                problems.push(problem);
                if matches!(change, Change::Game(id, ..) if Some(id.number) == self.last_game) {
                    is_last_game_saved = false;
                }
            }
        }
        if has_games {
            // The game that the menu found on the disk may not be the one to name in the farewell.
            let entry =
                if is_last_game_saved { self.files.archive.latest_unfinished().0 } else { None };
            (self.reply)(Event::Unfinished(entry.map(Box::new)));
        }
        let mended = self.reported.drain(..).filter(|it| !problems.contains(it)).collect();
        FinalReport::Done { mended, problems, is_last_game_saved }
    }

    /// A game that is written late gets the time when it was `due`, to keep its place in the list.
    fn write(&mut self, change: &Change, due: Option<SystemTime>) -> Result<(), String> {
        let Files { settings: settings_file, archive } = &self.files;
        let (task, outcome) = match change {
            Change::Game(id, saved, _) | Change::Study(id, saved) => {
                return self.save_game(id, saved, due);
            }
            Change::Settings(settings, keys) => {
                ("save the settings", settings::save(settings_file, settings, keys))
            }
            Change::LessonDone(id) => ("save your progress", archive.mark_lesson_done(id)),
            Change::Note(note) => ("save your progress", archive.add_note(note)),
            Change::AdaptiveLevel(variant, adaptive) => {
                ("save your progress", archive.save_adaptive_level(*variant, adaptive))
            }
            Change::Delete(file) => ("delete the game", archive.delete(file)),
            Change::Restore(file) => ("bring the game back", archive.restore(file)),
        };
        outcome.map_err(|error| format!("Cannot {task}: {error:#}"))
    }

    fn save_game(
        &mut self,
        id: &GameId,
        saved: &SavedGame,
        due: Option<SystemTime>,
    ) -> Result<(), String> {
        let archive = &self.files.archive;
        let shelf = Shelf::of(saved);
        let game = match shelf {
            Shelf::Games if Some(id.number) == self.last_game => "the game",
            Shelf::Games => "an earlier game",
            Shelf::Studies => "the study",
            Shelf::Phone => "the board from your phone",
        };
        // A file's name differs each time. Without it, the same problem is reported once.
        let folder = archive.folder(shelf).display();
        let explain = |error: anyhow::Error| {
            format!("Cannot save {game} in {folder}: {}.", error.root_cause())
        };
        let known = self.game_files.get(&id.number).or(id.file.as_ref());
        let file = archive.save(known, saved).map_err(explain)?;
        if shelf == Shelf::Studies && known.is_some_and(|known| known.path() != file.path()) {
            let notice = "This study was changed elsewhere, so yours goes on as a second one.";
            (self.reply)(Event::Notice(notice.into()));
        }
        if let Some(time) = due {
            file.set_time(time);
        }
        self.game_files.insert(id.number, file);
        Ok(())
    }
}
