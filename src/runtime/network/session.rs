//! What the threads of one link share, and the loop that keeps a connection alive.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::channel::{Channel, Fault, PATIENCE};
use crate::app::{Event, LinkEvent};
use crate::runtime::Reply;

const HEARTBEAT: Duration = Duration::from_secs(1);
/// The least time between two messages that the app hears, so that a flood cannot bury it.
const PAUSE: Duration = Duration::from_millis(10);

/// The host's answer to a guest's token.
pub const WELCOME: &[u8] = b"welcome";
pub const TAKEN: &[u8] = b"taken";

pub struct Session {
    pub code: String,
    reply: Reply,
    /// The latest state to say.
    state: Mutex<Vec<u8>>,
    pub is_closed: AtomicBool,
    /// The number of the latest connection, which takes the place of any earlier one.
    connection: AtomicU64,
    /// Held while a connection is served.
    serving: Mutex<()>,
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Session {
    pub fn new(code: String, reply: Reply) -> Self {
        Self {
            code,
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

    pub fn is_open(&self) -> bool {
        !self.is_closed.load(SeqCst)
    }

    pub fn tell(&self, event: LinkEvent) {
        if self.is_open() {
            (self.reply)(Event::Link(event));
        }
    }

    pub fn is_serving(&self) -> bool {
        self.serving.try_lock().is_err()
    }

    /// Until the connection breaks, goes silent or is replaced.
    pub fn serve(&self, mut channel: Channel) {
        let number = self.connection.fetch_add(1, SeqCst) + 1;
        let _serving = locked(&self.serving);
        self.tell(LinkEvent::Up);
        let _ = self.exchange(&mut channel, number);
        self.tell(LinkEvent::Down);
    }

    fn exchange(&self, channel: &mut Channel, number: u64) -> Result<(), Fault> {
        let (mut said, mut last_sent, mut last_heard) =
            (Vec::new(), Instant::now(), Instant::now());
        while last_heard.elapsed() < PATIENCE && self.connection.load(SeqCst) == number {
            // Whatever was said before the closing still goes out.
            let (is_open, state) = (self.is_open(), locked(&self.state).clone());
            if state != said || last_sent.elapsed() >= HEARTBEAT {
                channel.send(if state == said { &[] } else { &state })?;
                (said, last_sent) = (state, Instant::now());
            }
            if let Some(message) = channel.receive()? {
                last_heard = Instant::now();
                if !message.is_empty() {
                    self.tell(LinkEvent::Heard(
                        serde_json::from_slice(&message).map_err(|_| Fault::Broken)?,
                    ));
                }
                thread::sleep(PAUSE);
            }
            if !is_open {
                break;
            }
        }
        Ok(())
    }
}
