//! The threads that wait for the terminal's bytes and for signals.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;

use super::decoder::Decoder;
use super::escape_sequence::Input;
use super::message::{Message, translate};
use crate::runtime::terminal::tty::FOREGROUND_CHECK;

pub fn read_terminal(messages: Sender<Message>) -> io::Result<()> {
    let signals = Signals::new([SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH])?;
    let signal_messages = messages.clone();
    let (sender, bursts) = mpsc::channel();
    thread::spawn(move || forward_signals(signals, &signal_messages));
    thread::spawn(move || read_until_hang_up(&sender));
    thread::spawn(move || decode(&bursts, &messages));
    Ok(())
}

fn forward_signals(mut signals: Signals, messages: &Sender<Message>) {
    for signal in &mut signals {
        let message = match signal {
            SIGTSTP => Message::Suspend { whole_job: false },
            SIGCONT => Message::Continued,
            SIGWINCH => Message::Redraw,
            _ => Message::Terminate(Some(signal)),
        };
        let _ = messages.send(message);
    }
}

fn read_until_hang_up(bursts: &Sender<Vec<u8>>) {
    let mut bytes = [0; 4096];
    loop {
        match io::stdin().read(&mut bytes) {
            Ok(length @ 1..) => {
                let _ = bursts.send(bytes[..length].to_vec());
            }
            // A job in the background is refused its input.
            _ if io::stdin().is_terminal() => thread::sleep(FOREGROUND_CHECK),
            _ => return,
        }
    }
}

fn decode(bursts: &Receiver<Vec<u8>>, messages: &Sender<Message>) {
    let mut decoder = Decoder::default();
    let began = Instant::now();
    loop {
        let inputs = match bursts.recv_timeout(decoder.patience().unwrap_or(Duration::MAX)) {
            Ok(bytes) => decoder.feed(&bytes, began.elapsed()),
            Err(RecvTimeoutError::Timeout) => decoder.hear_silence(),
            Err(RecvTimeoutError::Disconnected) => break,
        };
        for input in inputs {
            let heard = match input {
                Input::Event(event) => translate(event),
                Input::Reply(text) => vec![Message::Reply(text)],
            };
            for message in heard {
                let _ = messages.send(message);
            }
        }
    }
    let _ = messages.send(Message::Terminate(None));
}
