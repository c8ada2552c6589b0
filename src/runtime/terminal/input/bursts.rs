//! Tells a paste from typing, where the terminal does not mark it. Windows never does.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::message::Message;
use crate::app::Event;
use crate::settings::Key;

/// How long a lone key waits for a second. No hand is that quick, and no eye sees the wait.
const FIRST_GAP: Duration = Duration::from_millis(3);
/// A long paste may come in pieces, with pauses up to this.
const LATER_GAP: Duration = Duration::from_millis(25);
/// A slow connection can deliver fewer keys than this together, and they were typed.
const SHORTEST_PASTE: usize = 4;
/// More than this is dropped, so that it cannot exhaust the memory.
const LONGEST_PASTE: usize = 1 << 16;

/// Passes on all that it hears, with each burst of text as one paste.
pub fn gather(heard: &Receiver<Message>, messages: &Sender<Message>) {
    let mut burst = Burst::default();
    loop {
        let ready = match heard.recv_timeout(burst.patience()) {
            Ok(message) => burst.hear(message),
            Err(RecvTimeoutError::Timeout) => burst.end(),
            Err(RecvTimeoutError::Disconnected) => return,
        };
        for message in ready {
            let _ = messages.send(message);
        }
    }
}

/// The keys of text that have come with no pause between them.
#[derive(Default)]
struct Burst {
    keys: Vec<Key>,
}

impl Burst {
    fn patience(&self) -> Duration {
        match self.keys.len() {
            0 => Duration::MAX,
            1 => FIRST_GAP,
            _ => LATER_GAP,
        }
    }

    /// Returns what is now known to be typed or pasted.
    fn hear(&mut self, message: Message) -> Vec<Message> {
        match message {
            Message::App(Event::Key(key)) if letter(key).is_some() => {
                if self.keys.len() < LONGEST_PASTE {
                    self.keys.push(key);
                }
                Vec::new()
            }
            // Pasted text may hold escape sequences, which must neither act nor cut it in two.
            Message::App(Event::Key(key)) if self.is_paste() && key != Key::Interrupt => Vec::new(),
            Message::App(Event::Act(None)) | Message::Reply(_) if self.is_paste() => Vec::new(),
            other => self.end().into_iter().chain([other]).collect(),
        }
    }

    /// One key over and over is a key that is held.
    fn is_paste(&self) -> bool {
        self.keys.len() >= SHORTEST_PASTE && self.keys.iter().any(|&key| key != self.keys[0])
    }

    fn end(&mut self) -> Vec<Message> {
        let is_paste = self.is_paste();
        let keys = std::mem::take(&mut self.keys);
        if !is_paste {
            return keys.into_iter().map(|key| Event::Key(key).into()).collect();
        }
        vec![Event::Paste(keys.into_iter().filter_map(letter).collect()).into()]
    }
}

fn letter(key: Key) -> Option<char> {
    match key {
        Key::Char(letter) => Some(letter),
        Key::Enter => Some('\n'),
        Key::Tab => Some('\t'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A paste is in brackets. `^` stands for Ctrl-C.
    fn heard(burst_of_keys: &str) -> String {
        let key = |letter| match letter {
            '\n' => Key::Enter,
            '^' => Key::Interrupt,
            '↑' => Key::Up,
            _ => Key::Char(letter),
        };
        let mut burst = Burst::default();
        let keys = burst_of_keys.chars().map(|letter| Event::Key(key(letter)).into());
        let mut messages = Vec::from_iter(keys.flat_map(|message| burst.hear(message)));
        messages.extend(burst.end());
        let written = |message| match message {
            Message::App(Event::Paste(text)) => format!("[{text}]"),
            Message::App(Event::Key(key)) => letter(key).unwrap_or('^').into(),
            _ => unreachable!(),
        };
        messages.into_iter().map(written).collect()
    }

    #[test]
    fn a_burst_of_text_is_one_paste_and_a_few_keys_or_a_held_one_are_keys() {
        assert_eq!(heard("Your go:\nmancala open mg1-3q\n"), "[Your go:\nmancala open mg1-3q\n]");
        assert_eq!(heard("3456^"), "[3456]^");
        assert_eq!(heard("Try this↑ 3\n"), "[Try this 3\n]");
        assert_eq!(heard("tt3"), "tt3");
        assert_eq!(heard("\n\n\n\n\n\n"), "\n\n\n\n\n\n");
    }
}
