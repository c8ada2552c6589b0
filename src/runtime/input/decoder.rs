//! Turns a terminal's bytes into events, however they are split. It has no I/O and no clock.
//!
//! The parsers of crossterm and termina read `ESC ESC` as one Esc, so that the rest of a mouse
//! report arrives as keys, and they wait for the end of a paste for ever.

use std::mem;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::sequence;

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const PASTE_END: &[u8] = b"\x1b[201~";
/// More than this of a paste or a sequence is dropped, so that neither can exhaust the memory.
const LONGEST: usize = 1 << 16;

/// Bytes that were sent together come closer than this.
const BURST_GAP: Duration = Duration::from_millis(10);
/// After this long, a `[` or an `O` behind an Esc was typed.
const OPENER_GAP: Duration = Duration::from_millis(500);
/// After this long, a paste has lost its end marker.
const PASTE_GAP: Duration = Duration::from_secs(2);

#[derive(Default)]
enum State {
    #[default]
    Ground,
    /// The first bytes of a character.
    Character(Vec<u8>),
    /// An ESC that may be the key, or the start of a sequence.
    Escape {
        follows_esc_key: bool,
    },
    /// An ESC that was taken for the key. The rest of a sequence may still come.
    AfterEscKey,
    /// One that follows the Esc key is swallowed: it may be Alt and an arrow, or a torn report.
    Sequence {
        bytes: Vec<u8>,
        follows_esc_key: bool,
    },
    Paste {
        bytes: Vec<u8>,
        has_ctrl_c: bool,
    },
}

#[derive(Default)]
pub struct Decoder {
    state: State,
    events: Vec<Event>,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Event> {
        for &byte in bytes {
            let state = mem::take(&mut self.state);
            self.state = self.step(state, byte);
        }
        mem::take(&mut self.events)
    }

    /// How long a silence would settle what has come so far. `None` if no silence would.
    pub fn patience(&self) -> Option<Duration> {
        match &self.state {
            State::Escape { .. } | State::Paste { has_ctrl_c: true, .. } => Some(BURST_GAP),
            State::Sequence { bytes, .. } if bytes.len() == 1 => Some(OPENER_GAP),
            State::Paste { .. } => Some(PASTE_GAP),
            _ => None,
        }
    }

    /// Nothing has come for as long as `patience` asked.
    pub fn hear_silence(&mut self) -> Vec<Event> {
        match mem::take(&mut self.state) {
            State::Escape { .. } => {
                self.press(KeyCode::Esc);
                self.state = State::AfterEscKey;
            }
            State::Sequence { bytes, follows_esc_key } => self.abandon(&bytes, follows_esc_key),
            State::Paste { has_ctrl_c: true, .. } => self.state = self.begin(CTRL_C),
            State::Paste { bytes, .. } => self.paste(&bytes),
            settled => self.state = settled,
        }
        mem::take(&mut self.events)
    }

    fn step(&mut self, state: State, byte: u8) -> State {
        match (state, byte) {
            (State::Escape { follows_esc_key }, b'[' | b'O') => {
                State::Sequence { bytes: vec![byte], follows_esc_key }
            }
            (State::AfterEscKey, b'[' | b'O') => {
                State::Sequence { bytes: vec![byte], follows_esc_key: true }
            }
            (State::Escape { .. }, _) => {
                self.press(KeyCode::Esc);
                if byte == ESC { State::Escape { follows_esc_key: true } } else { self.begin(byte) }
            }
            (State::Sequence { bytes, follows_esc_key }, _) => {
                self.extend_sequence(bytes, follows_esc_key, byte)
            }
            (State::Paste { bytes, has_ctrl_c }, _) => self.extend_paste(bytes, has_ctrl_c, byte),
            (State::Character(bytes), 0x80..=0xbf) => self.extend_character(bytes, byte),
            (State::Ground | State::AfterEscKey | State::Character(_), _) => self.begin(byte),
        }
    }

    fn begin(&mut self, byte: u8) -> State {
        match byte {
            ESC => return State::Escape { follows_esc_key: false },
            b'\r' => self.press(KeyCode::Enter),
            b'\t' => self.press(KeyCode::Tab),
            0x7f => self.press(KeyCode::Backspace),
            ..b' ' => {
                let letter = KeyCode::Char(char::from(b'`' + byte));
                self.events.push(Event::Key(KeyEvent::new(letter, KeyModifiers::CONTROL)));
            }
            _ => return self.extend_character(Vec::new(), byte),
        }
        State::Ground
    }

    fn extend_character(&mut self, mut bytes: Vec<u8>, byte: u8) -> State {
        bytes.push(byte);
        match str::from_utf8(&bytes) {
            Ok(text) => text.chars().for_each(|letter| self.press(KeyCode::Char(letter))),
            Err(error) if error.error_len().is_none() => return State::Character(bytes),
            Err(_) => {}
        }
        State::Ground
    }

    fn extend_sequence(&mut self, mut bytes: Vec<u8>, follows_esc_key: bool, byte: u8) -> State {
        if !sequence::accepts(&bytes, byte) {
            self.abandon(&bytes, follows_esc_key);
            return self.begin(byte);
        }
        bytes.truncate(LONGEST);
        bytes.push(byte);
        if bytes == sequence::PASTE_START {
            return State::Paste { bytes: Vec::new(), has_ctrl_c: false };
        }
        if !sequence::is_complete(&bytes) {
            return State::Sequence { bytes, follows_esc_key };
        }
        self.events.extend(sequence::meaning(&bytes).filter(|_| !follows_esc_key));
        State::Ground
    }

    /// Of a sequence that was cut short, only a lone opener can have been typed.
    fn abandon(&mut self, bytes: &[u8], follows_esc_key: bool) {
        if let &[opener] = bytes {
            if !follows_esc_key {
                self.press(KeyCode::Esc);
            }
            self.press(KeyCode::Char(opener.into()));
        }
    }

    fn extend_paste(&mut self, mut bytes: Vec<u8>, has_ctrl_c: bool, byte: u8) -> State {
        bytes.push(byte);
        if let Some(text) = bytes.strip_suffix(PASTE_END) {
            self.paste(text);
            return State::Ground;
        }
        if bytes.len() == LONGEST + PASTE_END.len() {
            bytes.remove(LONGEST);
        }
        State::Paste { bytes, has_ctrl_c: has_ctrl_c || byte == CTRL_C }
    }

    fn paste(&mut self, bytes: &[u8]) {
        self.events.push(Event::Paste(String::from_utf8_lossy(bytes).into_owned()));
    }

    fn press(&mut self, code: KeyCode) {
        self.events.push(Event::Key(code.into()));
    }
}

#[cfg(test)]
mod tests;
