//! Writes to the terminal on a thread of its own, so that a terminal that has stopped reading
//! cannot keep the game from saving or exiting.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;
use std::{mem, thread};

const UNPOISONED: &str = "nothing panics while it holds the backlog";

/// `flush` hands what was written to the thread, in one piece, and does not wait.
#[derive(Clone)]
pub struct Output {
    piece: Vec<u8>,
    pieces: Sender<Vec<u8>>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    backlog: Mutex<Backlog>,
    has_shrunk: Condvar,
}

#[derive(Default)]
struct Backlog {
    pieces: usize,
    /// For the next `flush` to return.
    failure: Option<io::Error>,
}

impl Shared {
    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().expect(UNPOISONED)
    }
}

impl Output {
    pub fn start() -> Self {
        let (pieces, queue) = mpsc::channel();
        let output = Self { piece: Vec::new(), pieces, shared: Arc::default() };
        let shared = Arc::clone(&output.shared);
        thread::spawn(move || write_pieces(&queue, &shared));
        output
    }

    /// Waits for the terminal to take everything that was flushed, and says whether it did in time.
    pub fn drains_within(&self, patience: Duration) -> bool {
        let backlog = self.shared.backlog();
        let waited =
            self.shared.has_shrunk.wait_timeout_while(backlog, patience, |it| it.pieces > 0);
        let (backlog, _) = waited.expect(UNPOISONED);
        backlog.pieces == 0
    }
}

fn write_pieces(queue: &Receiver<Vec<u8>>, shared: &Shared) {
    for piece in queue {
        let mut terminal = io::stdout().lock();
        let outcome = terminal.write_all(&piece).and_then(|()| terminal.flush());
        let mut backlog = shared.backlog();
        backlog.pieces -= 1;
        backlog.failure = outcome.err();
        shared.has_shrunk.notify_all();
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.piece.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut backlog = self.shared.backlog();
        backlog.pieces += 1;
        self.pieces.send(mem::take(&mut self.piece)).map_err(io::Error::other)?;
        backlog.failure.take().map_or(Ok(()), Err)
    }
}
