//! Keys, the mouse and signals, turned into messages for the main loop.

mod bursts;
#[cfg(unix)]
mod decoder;
#[cfg(unix)]
mod escape_sequence;
mod message;
#[cfg(unix)]
mod unix;
#[cfg(any(not(unix), test))]
mod windows;

use std::sync::mpsc::{self, Sender};
use std::{io, thread};

pub use self::message::Message;
#[cfg(unix)]
use self::unix::read_terminal;
#[cfg(not(unix))]
use self::windows::read_terminal;

/// The threads are never joined: a read cannot be called off.
pub fn listen(messages: Sender<Message>) -> io::Result<()> {
    let (sender, heard) = mpsc::channel();
    thread::spawn(move || bursts::gather(&heard, &messages));
    read_terminal(sender)
}
