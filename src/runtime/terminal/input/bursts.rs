//! Says which keys came together. It drops none, and leaves their meaning to the app.

use std::mem;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::message::Message;
use crate::app::{Event, LONGEST_PASTE};
use crate::settings::Key;

/// Keys that are closer than this are together. No hand is that quick, and no eye sees the wait.
const GAP: Duration = Duration::from_millis(20);
/// One key that has repeated for this long is held down, and must act before it is let go.
const HELD: Duration = Duration::from_millis(60);

/// Passes on all that it hears.
pub fn gather(heard: &Receiver<Message>, messages: &Sender<Message>) {
    let mut burst = Burst::default();
    let began = Instant::now();
    loop {
        let patience =
            burst.deadline.map_or(Duration::MAX, |it| it.saturating_sub(began.elapsed()));
        let ready = match heard.recv_timeout(patience) {
            Ok(message) => burst.hear(message, began.elapsed()),
            Err(RecvTimeoutError::Timeout) => Vec::from_iter(burst.end()),
            Err(RecvTimeoutError::Disconnected) => return,
        };
        for message in ready {
            let _ = messages.send(message);
        }
    }
}

/// The keys that have come with no pause between them.
#[derive(Default)]
struct Burst {
    /// The keys that have not been passed on.
    keys: Vec<Key>,
    /// When the first of those came.
    began: Duration,
    has_several: bool,
    /// When it ends, unless another key comes.
    deadline: Option<Duration>,
}

impl Burst {
    /// Returns what need not wait.
    fn hear(&mut self, message: Message, now: Duration) -> Vec<Message> {
        match message {
            Message::App(
                Event::Key(Key::Interrupt | Key::WheelUp | Key::WheelDown) | Event::Paste(_),
            )
            | Message::Click(_)
            | Message::Suspend { .. }
            | Message::Terminate(_) => self.end().into_iter().chain([message]).collect(),
            Message::App(Event::Key(key)) => Vec::from_iter(self.add(key, now)),
            // Pasted text may hold escape sequences, which must not cut it in two.
            other => vec![other],
        }
    }

    fn add(&mut self, key: Key, now: Duration) -> Option<Message> {
        self.has_several = self.deadline.is_some();
        self.deadline = Some(now + GAP);
        if self.keys.is_empty() {
            self.began = now;
        }
        // The app refuses so many, and the rest must not exhaust the memory.
        if self.keys.len() <= LONGEST_PASTE {
            self.keys.push(key);
        }
        let is_held = now >= self.began + HELD && self.keys.iter().all(|&it| it == key);
        is_held.then(|| Event::Together(mem::take(&mut self.keys)).into())
    }

    fn end(&mut self) -> Option<Message> {
        let Self { keys, has_several, .. } = mem::take(self);
        let &first = keys.first()?;
        Some(if has_several { Event::Together(keys) } else { Event::Key(first) }.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Keys so many milliseconds apart. Those that are together come back in brackets.
    fn heard(keys: &str, apart: u64) -> String {
        const NAMES: [(char, Key); 3] =
            [('⌫', Key::Backspace), ('^', Key::Interrupt), ('↑', Key::Up)];
        let mut burst = Burst::default();
        let mut messages = Vec::new();
        for (nth, letter) in (0..).zip(keys.chars()) {
            let now = Duration::from_millis(nth * apart);
            if burst.deadline.is_some_and(|deadline| deadline <= now) {
                messages.extend(burst.end());
            }
            let key = NAMES.iter().find(|it| it.0 == letter).map_or(Key::Char(letter), |it| it.1);
            messages.extend(burst.hear(Event::Key(key).into(), now));
        }
        messages.extend(burst.end());
        let name = |key| match key {
            Key::Char(letter) => letter,
            _ => NAMES.iter().find(|it| it.1 == key).unwrap().0,
        };
        let written = |message| match message {
            Message::App(Event::Together(keys)) => {
                format!("[{}]", String::from_iter(keys.into_iter().map(name)))
            }
            Message::App(Event::Key(key)) => name(key).into(),
            _ => unreachable!(),
        };
        messages.into_iter().map(written).collect()
    }

    #[test]
    fn keys_under_20_ms_apart_are_together_and_none_is_dropped() {
        for apart in [0, 5, 19] {
            assert_eq!(heard("tex5⌫↑t", apart), "[tex5⌫↑t]");
            assert_eq!(heard("36^", apart), "[36]^");
        }
        assert_eq!(heard("3612", 20), "3612");
    }

    #[test]
    fn a_key_that_is_held_acts_before_it_is_let_go() {
        assert_eq!(heard(&"⌫".repeat(11), 15), "[⌫⌫⌫⌫⌫][⌫⌫⌫⌫⌫][⌫]");
    }
}
