//! What the threads of one line share, and the loop that keeps a connection alive.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::channel::{Channel, Fault};
use crate::app::{Event, LineEvent, LineId};
use crate::friend::SILENCE;
use crate::runtime::Reply;

const HEARTBEAT: Duration = Duration::from_secs(1);
/// The least time between two messages that the app hears, so that a flood cannot bury it.
const PAUSE: Duration = Duration::from_millis(10);
/// A read that takes this long was suspended, and for long enough that the friend may hang up.
const SUSPENSION: Duration = Duration::from_secs(5);

/// The host's answer to a guest's token.
pub const WELCOME: &[u8] = b"welcome";
pub const TAKEN: &[u8] = b"taken";

pub struct Session {
    pub code: String,
    line: LineId,
    reply: Reply,
    /// The latest state to say.
    state: Mutex<Vec<u8>>,
    is_closed: AtomicBool,
    /// The number of the latest connection, which takes the place of any earlier one.
    connection: AtomicU64,
    /// Held while a connection is served.
    serving: Mutex<()>,
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Session {
    pub fn new(line: LineId, code: String, reply: Reply) -> Self {
        Self {
            code,
            line,
            reply,
            state: Mutex::default(),
            is_closed: false.into(),
            connection: 0.into(),
            serving: Mutex::default(),
        }
    }

    pub fn say(&self, state: Vec<u8>) {
        *locked(&self.state) = state;
    }

    pub fn close(&self) {
        self.is_closed.store(true, SeqCst);
    }

    pub fn is_open(&self) -> bool {
        !self.is_closed.load(SeqCst)
    }

    pub fn tell(&self, event: LineEvent) {
        if self.is_open() {
            (self.reply)(Event::Line(self.line, event));
        }
    }

    pub fn is_serving(&self) -> bool {
        self.serving.try_lock().is_err()
    }

    /// Until the connection breaks, goes silent or is replaced.
    pub fn serve(&self, mut channel: Channel) {
        let number = self.connection.fetch_add(1, SeqCst) + 1;
        let _serving = locked(&self.serving);
        let ending = self.exchange(&mut channel, number).unwrap_or(LineEvent::Dropped);
        self.tell(ending);
    }

    /// Returns how the connection ended.
    fn exchange(&self, channel: &mut Channel, number: u64) -> Result<LineEvent, Fault> {
        let mut said = Vec::new();
        let mut last_sent = Instant::now();
        let mut last_heard = Instant::now();
        while last_heard.elapsed() < SILENCE && self.connection.load(SeqCst) == number {
            // Whatever was said before the closing still goes out, so look at that first.
            let is_open = self.is_open();
            let state = locked(&self.state).clone();
            if state != said || last_sent.elapsed() >= HEARTBEAT {
                channel.send(if state == said { &[] } else { &state })?;
                said = state;
                last_sent = Instant::now();
            }
            let began = Instant::now();
            let received = self.receive(channel);
            if began.elapsed() >= SUSPENSION {
                return Ok(LineEvent::Slept);
            }
            if received? {
                last_heard = Instant::now();
            }
            if !is_open {
                break;
            }
        }
        Ok(LineEvent::Dropped)
    }

    /// Passes on a state if one comes within a moment. Returns whether anything came.
    fn receive(&self, channel: &mut Channel) -> Result<bool, Fault> {
        let Some(message) = channel.receive()? else { return Ok(false) };
        if !message.is_empty() {
            let state = serde_json::from_slice(&message).map_err(|_| Fault::Broken)?;
            self.tell(LineEvent::Heard(state));
        }
        thread::sleep(PAUSE);
        Ok(true)
    }
}
