//! Questions that need a scan of a folder, which can take seconds. Each has a thread of
//! its own, so nothing waits behind it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Date;

use super::writing::DiskWriter;
use crate::app::Event;
use crate::runtime::Reply;
use crate::storage::{self, Archive};

/// A folder with more damaged notes than this does not bury the screen in notices.
const MOST_PROBLEMS: usize = 3;

/// Works out the answer. It may stop early once the flag is false.
pub type Scan = fn(&Archive, &AtomicBool) -> Vec<Event>;

pub fn unfinished(archive: &Archive, is_open: &AtomicBool) -> Vec<Event> {
    let (entry, problems) =
        storage::first_unfinished(archive.entries().take_while(|_| is_open.load(SeqCst)));
    problems.iter().map(cannot_open).chain([Event::Unfinished(entry.map(Box::new))]).collect()
}

pub fn listing(archive: &Archive, is_open: &AtomicBool) -> Vec<Event> {
    vec![Event::Listing(archive.entries().take_while(|_| is_open.load(SeqCst)).collect())]
}

pub fn remote_games(archive: &Archive, is_open: &AtomicBool) -> Vec<Event> {
    let entries = archive.entries().take_while(|_| is_open.load(SeqCst)).flatten();
    vec![Event::RemoteGames(entries.filter(|it| it.saved.remote.is_some()).collect())]
}

pub fn notes(archive: &Archive, is_open: &AtomicBool) -> Vec<Event> {
    let mut problems = Vec::new();
    let read = archive.notes().take_while(|_| is_open.load(SeqCst));
    let notes =
        read.filter_map(|note| note.map_err(|problem| problems.push(problem)).ok()).collect();

    let problems = problems.iter().take(MOST_PROBLEMS).map(cannot_open);
    problems.chain([Event::Notes(notes, today())]).collect()
}

/// Where the user is.
pub fn today() -> Date {
    storage::transfer::local_day(Timestamp::now())
}

fn cannot_open(problem: &String) -> Event {
    Event::Problem(format!("Cannot open {problem}"))
}

/// True until a request is answered or withdrawn.
type IsOpen = Arc<AtomicBool>;

pub struct Scanner {
    requests: Sender<IsOpen>,
    latest: IsOpen,
}

impl Scanner {
    pub fn start(scan: Scan, archive: Archive, writer: DiskWriter, reply: Reply) -> Self {
        let (requests, queue) = mpsc::channel::<IsOpen>();
        thread::spawn(move || {
            for is_open in queue.into_iter().filter(|is_open| is_open.load(SeqCst)) {
                // The answer must take in whatever was saved before the request.
                writer.flush(Duration::MAX);
                let answer = scan(&archive, &is_open);
                if is_open.swap(false, SeqCst) {
                    for event in answer {
                        reply(event);
                    }
                }
            }
        });
        Self { requests, latest: IsOpen::default() }
    }

    /// Takes the place of any earlier request.
    pub fn ask(&mut self) {
        self.withdraw();
        self.latest = Arc::new(true.into());
        self.requests.send(Arc::clone(&self.latest)).expect("the scanner is running");
    }

    /// Makes a change, which a scan that began before it would miss.
    pub fn start_over_after(&mut self, change: impl FnOnce()) {
        let was_scanning = self.withdraw();
        change();
        if was_scanning {
            self.ask();
        }
    }

    /// Returns whether an answer was still to come.
    pub fn withdraw(&self) -> bool {
        self.latest.swap(false, SeqCst)
    }
}
