//! What plain mode waits for: a typed line, or an event from the CPU, the disk or a friend.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, thread};

use anyhow::Result;

use crate::app::Event;
use crate::text;

const CLOCK_TICK: Duration = Duration::from_millis(50);

pub enum Typed {
    /// Trimmed, and in lower case.
    Line(String),
    End,
}

pub enum Arrival {
    Event(Event),
    Typed(Result<Typed>),
}

impl From<Event> for Arrival {
    fn from(event: Event) -> Self {
        Self::Event(event)
    }
}

pub struct Inbox {
    arrivals: Receiver<Arrival>,
    /// A line is read only on request, so that a script's input is not taken ahead of its turn.
    requests: Sender<()>,
    is_reading: bool,
    typed: Option<Result<Typed>>,
}

impl Inbox {
    pub fn new() -> (Self, Sender<Arrival>) {
        let (sender, arrivals) = mpsc::channel();
        let (requests, queue) = mpsc::channel();
        let lines = sender.clone();
        thread::spawn(move || {
            for () in queue {
                let _ = lines.send(Arrival::Typed(read_line()));
            }
        });
        (Self { arrivals, requests, is_reading: false, typed: None }, sender)
    }

    pub fn ask_for_a_line(&mut self) {
        if self.typed.is_none() && !self.is_reading {
            self.is_reading = self.requests.send(()).is_ok();
        }
    }

    /// What was typed, if it has come.
    pub fn peek(&self) -> Option<&Result<Typed>> {
        self.typed.as_ref()
    }

    pub fn take(&mut self) -> Option<Result<Typed>> {
        self.typed.take()
    }

    /// The next event. A line that comes first is kept and gives a tick, as does the time if that
    /// is wanted.
    pub fn next(&mut self, wants_time: bool) -> Event {
        match self.arrivals.recv_timeout(if wants_time { CLOCK_TICK } else { Duration::MAX }) {
            Ok(Arrival::Event(event)) => return event,
            Ok(Arrival::Typed(typed)) => {
                self.typed = Some(typed);
                self.is_reading = false;
            }
            Err(_) => {}
        }
        Event::Tick
    }

    /// Those that have come already.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.arrivals.try_iter().filter_map(|arrival| match arrival {
            Arrival::Event(event) => Some(event),
            Arrival::Typed(_) => None,
        })
    }
}

fn read_line() -> Result<Typed> {
    let line = text::read_line(&mut io::stdin().lock())?;
    Ok(line.map_or(Typed::End, |line| Typed::Line(line.trim().to_lowercase())))
}
