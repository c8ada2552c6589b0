//! Turns a terminal's bytes into events, however they are split. It has no I/O and no clock.
//!
//! The parsers of crossterm and termina read `ESC ESC` as one Esc, so that the rest of a mouse
//! report arrives as keys, and they wait for the end of a paste for ever. Those of vte and
//! anstyle-parse read a program's output: they have no Esc key, and throw an APC string away.

use std::mem;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::escape_sequence::{self, ESC, Input, is_opener};
use crate::app::LONGEST_PASTE;

const CTRL_C: u8 = 0x03;
const PASTE_END: &[u8] = b"\x1b[201~";
/// More than this of a sequence is dropped, so that it cannot exhaust the memory.
const LONGEST: usize = 1 << 16;

/// Bytes that were sent together come closer than this.
const BURST_GAP: Duration = Duration::from_millis(10);
/// If nothing follows for this long, then a `[`, a `P` or the like behind an Esc was typed by
/// someone. So was an Esc inside a string.
const OPENER_GAP: Duration = Duration::from_millis(500);
/// After this long, a paste or a sequence has lost its end.
const END_GAP: Duration = Duration::from_secs(2);
/// A sequence that is still growing after this long is someone typing.
const SLOWEST_SEQUENCE: Duration = Duration::from_secs(6);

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
    Sequence(Sequence),
    Paste {
        bytes: Vec<u8>,
        has_ctrl_c: bool,
    },
}

struct Sequence {
    bytes: Vec<u8>,
    /// Such a sequence counts as no key or click: it may be Alt and an arrow, or a torn report.
    follows_esc_key: bool,
    began: Duration,
}

impl Sequence {
    /// Whether it is only an opener so far, or ends in an ESC. Either may be a key.
    fn may_end_in_a_key(&self) -> bool {
        matches!(self.bytes[..], [_] | [.., ESC])
    }

    /// Nobody types the start of a mouse report, so the rest of one may take any time.
    fn may_be_typed(&self) -> bool {
        !self.bytes.starts_with(escape_sequence::MOUSE)
    }
}

#[derive(Default)]
pub struct Decoder {
    state: State,
    inputs: Vec<Input>,
    now: Duration,
}

impl Decoder {
    /// `now` is the time since any fixed moment.
    pub fn feed(&mut self, bytes: &[u8], now: Duration) -> Vec<Input> {
        self.now = now;
        for &byte in bytes {
            let state = mem::take(&mut self.state);
            self.state = self.step(state, byte);
        }
        mem::take(&mut self.inputs)
    }

    /// How long a silence would settle what has come so far. `None` if no silence would.
    pub fn patience(&self) -> Option<Duration> {
        match &self.state {
            State::Escape { .. } | State::Paste { has_ctrl_c: true, .. } => Some(BURST_GAP),
            State::Sequence(open) if open.may_end_in_a_key() => Some(OPENER_GAP),
            State::Sequence(open) if open.may_be_typed() => Some(END_GAP),
            State::Paste { .. } => Some(END_GAP),
            _ => None,
        }
    }

    /// Call this when nothing has come for as long as `patience` asked.
    pub fn hear_silence(&mut self) -> Vec<Input> {
        let state = match mem::take(&mut self.state) {
            State::Sequence(sequence) => self.abandon(sequence),
            other => other,
        };
        match state {
            State::Escape { .. } => {
                self.press(KeyCode::Esc);
                self.state = State::AfterEscKey;
            }
            State::Paste { has_ctrl_c: true, .. } => self.state = self.begin(CTRL_C),
            State::Paste { bytes, .. } => self.paste(&bytes),
            settled => self.state = settled,
        }
        mem::take(&mut self.inputs)
    }

    fn step(&mut self, state: State, byte: u8) -> State {
        let opened = |follows_esc_key| {
            State::Sequence(Sequence { bytes: vec![byte], follows_esc_key, began: self.now })
        };
        match (state, byte) {
            (State::Escape { follows_esc_key }, _) if is_opener(byte) => opened(follows_esc_key),
            (State::AfterEscKey, _) if is_opener(byte) => opened(true),
            (State::Escape { .. }, _) => {
                self.press(KeyCode::Esc);
                if byte == ESC { State::Escape { follows_esc_key: true } } else { self.begin(byte) }
            }
            (State::Sequence(sequence), _) => self.extend_sequence(sequence, byte),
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
                self.emit(Event::Key(KeyEvent::new(letter, KeyModifiers::CONTROL)));
            }
            _ => return self.extend_character(Vec::new(), byte),
        }
        State::Ground
    }

    fn extend_character(&mut self, mut bytes: Vec<u8>, byte: u8) -> State {
        bytes.push(byte);
        match str::from_utf8(&bytes) {
            Ok(text) => {
                for letter in text.chars() {
                    self.press(KeyCode::Char(letter));
                }
            }
            // The rest of the character is still to come.
            Err(error) if error.error_len().is_none() => return State::Character(bytes),
            Err(_) => {}
        }
        State::Ground
    }

    fn extend_sequence(&mut self, mut open: Sequence, byte: u8) -> State {
        let is_stale = open.may_be_typed() && self.now - open.began > SLOWEST_SEQUENCE;
        if is_stale || !escape_sequence::accepts(&open.bytes, byte) {
            let state = self.abandon(open);
            return self.step(state, byte);
        }
        if open.bytes.len() == LONGEST {
            // The last byte stays, since it may be half of the terminator.
            open.bytes.remove(LONGEST - 2);
        }
        open.bytes.push(byte);
        if open.bytes == escape_sequence::PASTE_START {
            return State::Paste { bytes: Vec::new(), has_ctrl_c: false };
        }
        if !escape_sequence::is_complete(&open.bytes) {
            return State::Sequence(open);
        }
        match escape_sequence::meaning(&open.bytes) {
            Input::Event(_) if open.follows_esc_key => {}
            input => self.inputs.push(input),
        }
        State::Ground
    }

    /// Of a sequence that was cut short, only a lone opener and a last Esc can have been typed.
    fn abandon(&mut self, Sequence { bytes, follows_esc_key, .. }: Sequence) -> State {
        if let [opener] | [opener, ESC] = bytes[..] {
            if !follows_esc_key {
                self.press(KeyCode::Esc);
            }
            self.press(KeyCode::Char(opener.into()));
        }
        match bytes.last() {
            Some(&ESC) => State::Escape { follows_esc_key: false },
            _ => State::Ground,
        }
    }

    fn extend_paste(&mut self, mut bytes: Vec<u8>, has_ctrl_c: bool, byte: u8) -> State {
        bytes.push(byte);
        if let Some(text) = bytes.strip_suffix(PASTE_END) {
            self.paste(text);
            return State::Ground;
        }
        // One byte too many is enough for the app to refuse it.
        if bytes.len() > LONGEST_PASTE + PASTE_END.len() {
            bytes.remove(LONGEST_PASTE + 1);
        }
        State::Paste { bytes, has_ctrl_c: has_ctrl_c || byte == CTRL_C }
    }

    fn paste(&mut self, bytes: &[u8]) {
        self.emit(Event::Paste(String::from_utf8_lossy(bytes).into_owned()));
    }

    fn press(&mut self, code: KeyCode) {
        self.emit(Event::Key(code.into()));
    }

    fn emit(&mut self, event: Event) {
        self.inputs.push(Input::Event(event));
    }
}

#[cfg(test)]
mod tests;
