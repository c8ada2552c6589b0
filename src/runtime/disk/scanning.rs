//! Questions that need a look through a whole folder, which can take seconds. Each is answered on
//! a thread of its own, so nothing waits behind it.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Date;

use super::writing::DiskWriter;
use crate::app::{Event, Findings, Scan};
use crate::progress::Results;
use crate::runtime::Reply;
use crate::storage::{self, Archive};
use crate::study::openings::Openings;

/// A folder with more damaged notes than this does not bury the screen in notices.
const MOST_PROBLEMS: usize = 3;

pub struct Scanner {
    archive: Archive,
    writer: DiskWriter,
    reply: Reply,
    /// For the latest request of each kind: true until it is answered or withdrawn.
    is_open: HashMap<Scan, Arc<AtomicBool>>,
}

impl Scanner {
    pub fn new(archive: Archive, writer: DiskWriter, reply: Reply) -> Self {
        Self { archive, writer, reply, is_open: HashMap::new() }
    }

    /// Takes the place of any earlier request of the same kind.
    pub fn ask(&mut self, scan: Scan) {
        self.withdraw(scan);
        let is_open = Arc::new(AtomicBool::new(true));
        self.is_open.insert(scan, Arc::clone(&is_open));
        let archive = self.archive.clone();
        let writer = self.writer.clone();
        let reply = Arc::clone(&self.reply);
        thread::spawn(move || {
            // The answer must take in whatever was saved before the request.
            writer.flush(Duration::MAX);
            let events = answer(scan, &archive, || is_open.load(SeqCst));
            let was_open = is_open.swap(false, SeqCst);
            if was_open {
                events.into_iter().for_each(&*reply);
            }
        });
    }

    /// Makes a change, which a scan that began before it would miss.
    pub fn start_over_after(&mut self, scan: Scan, change: impl FnOnce()) {
        let was_scanning = self.withdraw(scan);
        change();
        if was_scanning {
            self.ask(scan);
        }
    }

    /// Returns whether an answer was still to come.
    fn withdraw(&self, scan: Scan) -> bool {
        self.is_open.get(&scan).is_some_and(|is_open| is_open.swap(false, SeqCst))
    }

    pub fn withdraw_all(&self) {
        for &scan in self.is_open.keys() {
            self.withdraw(scan);
        }
    }
}

/// A scan stops early once it is no longer wanted.
fn answer(scan: Scan, archive: &Archive, is_wanted: impl Fn() -> bool) -> Vec<Event> {
    let games = || archive.entries().take_while(|_| is_wanted());
    let (problems, answer) = match scan {
        Scan::Unfinished => {
            let (entry, problems) = storage::first_unfinished(games());
            (problems, Event::Unfinished(entry.map(Box::new)))
        }
        Scan::Shelf(shelf) => {
            let listing = archive.entries_on(shelf).take_while(|_| is_wanted()).collect();
            (Vec::new(), Event::Found(Findings::Listing(shelf, listing)))
        }
        Scan::Openings => {
            let openings = Openings::of(games().flatten().map(|entry| entry.saved));
            (Vec::new(), Event::Found(Findings::Openings(openings.into())))
        }
        Scan::FriendGames => {
            let mut results = Results::default();
            let games = games().inspect(|entry| entry.iter().for_each(|it| results.add(&it.saved)));
            let with_friends = storage::with_friends(games);
            return vec![Event::FriendGames(with_friends), Event::Results(results.into())];
        }
        Scan::Notes => {
            let mut notes = Vec::new();
            let mut problems = Vec::new();
            for note in archive.notes().take_while(|_| is_wanted()) {
                match note {
                    Ok(note) => notes.push(note),
                    Err(problem) => problems.push(problem),
                }
            }
            problems.truncate(MOST_PROBLEMS);
            (problems, Event::Notes(notes, today()))
        }
    };
    let problems = problems.iter().map(|it| Event::Problem(format!("Cannot open {it}")));
    problems.chain([answer]).collect()
}

/// Where the user is.
pub fn today() -> Date {
    storage::transfer::local_day(Timestamp::now())
}
