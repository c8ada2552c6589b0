//! Questions that need a scan of the games folder, which can take seconds. Each has a thread of
//! its own, so nothing waits behind it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use super::Reply;
use super::writing::Scribe;
use crate::app::Event;
use crate::storage::{self, Archive, Entry};

/// Works out the answer from the games, which come from the one played last.
pub type Question = fn(&mut dyn Iterator<Item = Result<Entry, String>>) -> Vec<Event>;

pub fn unfinished(entries: &mut dyn Iterator<Item = Result<Entry, String>>) -> Vec<Event> {
    let (entry, problems) = storage::first_unfinished(entries);
    let problems = problems.iter().map(|problem| Event::Problem(format!("Cannot open {problem}")));
    problems.chain([Event::Unfinished(entry)]).collect()
}

pub fn listing(entries: &mut dyn Iterator<Item = Result<Entry, String>>) -> Vec<Event> {
    vec![Event::Listing(entries.collect())]
}

/// True until a request is answered or withdrawn.
type IsOpen = Arc<AtomicBool>;

pub struct Scanner {
    requests: Sender<IsOpen>,
    latest: IsOpen,
}

impl Scanner {
    pub fn start(question: Question, archive: Archive, scribe: Scribe, reply: Reply) -> Self {
        let (requests, queue) = mpsc::channel::<IsOpen>();
        thread::spawn(move || {
            for is_open in queue.into_iter().filter(|is_open| is_open.load(SeqCst)) {
                // The answer must take in whatever was saved before the request.
                scribe.flush(Duration::MAX);
                let answer = question(&mut archive.entries().take_while(|_| is_open.load(SeqCst)));
                if is_open.swap(false, SeqCst) {
                    answer.into_iter().for_each(&*reply);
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

    /// Returns whether an answer was still to come.
    pub fn withdraw(&self) -> bool {
        self.latest.swap(false, SeqCst)
    }
}
