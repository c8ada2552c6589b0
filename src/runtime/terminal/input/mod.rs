//! Keys, the mouse and signals, turned into messages for the main loop.

mod bursts;
#[cfg(unix)]
mod decoder;
#[cfg(unix)]
mod escape_sequence;
mod message;
#[cfg(unix)]
mod unix;

use std::sync::mpsc::{self, Sender};
use std::{io, thread};

pub use self::message::Message;
#[cfg(unix)]
use self::unix::read_terminal;

/// The threads are never joined: a read cannot be called off.
pub fn listen(messages: Sender<Message>) -> io::Result<()> {
    let (sender, heard) = mpsc::channel();
    thread::spawn(move || bursts::gather(&heard, &messages));
    read_terminal(sender)
}

/// The Windows console gives whole events, not bytes.
#[cfg(not(unix))]
fn read_terminal(messages: Sender<Message>) -> io::Result<()> {
    thread::spawn(move || {
        while let Ok(event) = crossterm::event::read() {
            for message in message::translate(event) {
                let _ = messages.send(message);
            }
        }
        let _ = messages.send(Message::Terminate(None));
    });
    Ok(())
}
