//! An encrypted, authenticated line over TCP, which only the code opens. docs/protocol.md describes
//! it.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use snow::{Builder, TransportState};

use crate::friend::{LONGEST_STATE, SILENCE};

const GREETING: &[u8; 12] = b"mancala 002\n";
const NAME_LENGTH: usize = "mancala ".len();
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
const LONGEST_FRAME: usize = 16 << 10;
/// What a frame holds of a message. A piece of just this length is followed by another.
const PIECE: usize = LONGEST_FRAME - 16;
/// The pause after a read that finds nothing.
const POLL: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    NotMancala,
    OtherVersion,
    WrongCode,
    Broken,
}

impl From<io::Error> for Fault {
    fn from(_: io::Error) -> Self {
        Self::Broken
    }
}

impl From<snow::Error> for Fault {
    fn from(_: snow::Error) -> Self {
        Self::Broken
    }
}

/// A stream, and what has come of its next frame.
struct Frames {
    stream: TcpStream,
    pending: Vec<u8>,
}

impl Frames {
    /// The next so many bytes, if they are there after one wait.
    fn has(&mut self, length: usize) -> Result<bool, Fault> {
        if self.pending.len() >= length {
            return Ok(true);
        }
        let mut chunk = vec![0; length - self.pending.len()];
        // On Windows a socket is in an unknown state after a timeout, so a read never waits.
        self.stream.set_nonblocking(true)?;
        let read = self.stream.read(&mut chunk);
        self.stream.set_nonblocking(false)?;
        match read.map_err(|error| error.kind()) {
            Ok(count @ 1..) => self.pending.extend(&chunk[..count]),
            Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) => thread::sleep(POLL),
            Ok(0) | Err(_) => return Err(Fault::Broken),
        }
        Ok(self.pending.len() >= length)
    }

    fn read(&mut self) -> Result<Option<Vec<u8>>, Fault> {
        if !self.has(2)? {
            return Ok(None);
        }
        let length = usize::from(u16::from_be_bytes([self.pending[0], self.pending[1]]));
        if length > LONGEST_FRAME {
            return Err(Fault::Broken);
        }
        Ok(self.has(2 + length)?.then(|| self.pending.drain(..).skip(2).collect()))
    }

    fn write(
        &mut self,
        fill: impl FnOnce(&mut [u8]) -> Result<usize, snow::Error>,
    ) -> Result<(), Fault> {
        let mut frame = vec![0; 2 + LONGEST_FRAME];
        let length = fill(&mut frame[2..])?;
        frame[..2].copy_from_slice(&(length as u16).to_be_bytes());
        Ok(self.stream.write_all(&frame[..2 + length])?)
    }
}

/// Tries until there is something, or the deadline passes.
pub fn before<T>(
    deadline: Instant,
    mut attempt: impl FnMut() -> Result<Option<T>, Fault>,
) -> Result<T, Fault> {
    while Instant::now() < deadline {
        if let Some(found) = attempt()? {
            return Ok(found);
        }
    }
    Err(Fault::Broken)
}

pub struct Channel {
    frames: Frames,
    noise: TransportState,
    /// The pieces that have come of the next message.
    message: Vec<u8>,
}

impl Channel {
    pub fn open(
        stream: TcpStream,
        code: &str,
        is_host: bool,
        deadline: Instant,
    ) -> Result<Self, Fault> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        // After a write that times out, the connection is given up.
        stream.set_write_timeout(Some(SILENCE))?;
        let mut frames = Frames { stream, pending: Vec::new() };
        frames.stream.write_all(GREETING)?;
        before(deadline, || Ok(frames.has(GREETING.len())?.then_some(())))
            .map_err(|_| Fault::NotMancala)?;
        match std::mem::take(&mut frames.pending) {
            theirs if theirs == GREETING => {}
            theirs if theirs.starts_with(&GREETING[..NAME_LENGTH]) => {
                return Err(Fault::OtherVersion);
            }
            _ => return Err(Fault::NotMancala),
        }
        // Noise puts the key through its own derivation, so the code needs only padding.
        let mut key = [0; 32];
        for (byte, letter) in key.iter_mut().zip(code.bytes()) {
            *byte = letter;
        }
        let builder = Builder::new(NOISE.parse()?).prologue(GREETING)?.psk(0, &key)?;
        let mut noise =
            if is_host { builder.build_responder()? } else { builder.build_initiator()? };
        while !noise.is_handshake_finished() {
            if noise.is_my_turn() {
                frames.write(|frame| noise.write_message(&[], frame))?;
            } else if noise.read_message(&before(deadline, || frames.read())?, &mut []).is_err() {
                // An empty frame tells the guest why, and nothing else.
                let _ = frames.write(|_| Ok(0));
                return Err(Fault::WrongCode);
            }
        }
        Ok(Self { frames, noise: noise.into_transport_mode()?, message: Vec::new() })
    }

    pub fn send(&mut self, message: &[u8]) -> Result<(), Fault> {
        for start in (0..=message.len()).step_by(PIECE) {
            let piece = &message[start..message.len().min(start + PIECE)];
            self.frames.write(|frame| self.noise.write_message(piece, frame))?;
        }
        Ok(())
    }

    /// The next message, if it comes within a moment.
    pub fn receive(&mut self) -> Result<Option<Vec<u8>>, Fault> {
        while let Some(frame) = self.frames.read()? {
            let mut piece = vec![0; frame.len()];
            let length = self.noise.read_message(&frame, &mut piece)?;
            self.message.extend(&piece[..length]);
            if self.message.len() > LONGEST_STATE {
                return Err(Fault::Broken);
            }
            if length < PIECE {
                return Ok(Some(std::mem::take(&mut self.message)));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_message_of_any_length_up_to_the_limit_comes_whole() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let deadline = Instant::now() + Duration::from_secs(60);
        let lengths = [0, 1, PIECE - 1, PIECE, PIECE + 1, LONGEST_STATE];
        let guest = thread::spawn(move || {
            let stream = TcpStream::connect(address).unwrap();
            let mut channel = Channel::open(stream, "code", false, deadline).unwrap();
            for length in lengths.into_iter().chain([LONGEST_STATE + 1]) {
                let _ = channel.send(&vec![7; length]);
            }
        });
        let mut host = Channel::open(listener.accept().unwrap().0, "code", true, deadline).unwrap();
        for length in lengths {
            assert_eq!(before(deadline, || host.receive()), Ok(vec![7; length]));
        }
        assert_eq!(before(deadline, || host.receive()), Err(Fault::Broken));
        guest.join().unwrap();
    }
}
