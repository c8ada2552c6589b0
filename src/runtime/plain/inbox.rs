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
        let ((sender, arrivals), (requests, queue)) = (mpsc::channel(), mpsc::channel());
        let lines = sender.clone();
        thread::spawn(move || {
            for () in queue {
                let line = text::read_line(&mut io::stdin().lock());
                let typed = line
                    .map(|it| it.map_or(Typed::End, |it| Typed::Line(it.trim().to_lowercase())));
                drop(lines.send(Arrival::Typed(typed)));
            }
        });
        (Self { arrivals, requests, is_reading: false, typed: None }, sender)
    }

    /// What was typed, if it has come and its time has too.
    pub fn typed(&mut self, is_due: impl Fn(&Typed) -> bool) -> Result<Option<Typed>> {
        if self.typed.is_none() && !self.is_reading {
            self.is_reading = self.requests.send(()).is_ok();
        }
        self.typed.take_if(|it| it.as_ref().map_or(true, is_due)).transpose()
    }

    /// The next event. A line that comes first is kept, and gives a tick, as does the time if it is wanted.
    pub fn next(&mut self, wants_time: bool) -> Event {
        match self.arrivals.recv_timeout(if wants_time { CLOCK_TICK } else { Duration::MAX }) {
            Ok(Arrival::Event(event)) => return event,
            Ok(Arrival::Typed(typed)) => (self.typed, self.is_reading) = (Some(typed), false),
            Err(_) => {}
        }
        Event::Tick
    }

    /// Those that have come already.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.arrivals
            .try_iter()
            .filter_map(|it| if let Arrival::Event(event) = it { Some(event) } else { None })
    }
}
