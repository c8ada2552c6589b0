//! An encrypted, authenticated line over TCP, which only the code opens. docs/protocol.md describes it.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use snow::{Builder, TransportState};

const GREETING: &[u8; 12] = b"mancala 001\n";
const NAME_LENGTH: usize = "mancala ".len();
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
const LONGEST_FRAME: usize = 16 << 10;
/// How long a read waits, so that its thread can look at other things.
const POLL: Duration = Duration::from_millis(20);
pub const PATIENCE: Duration = Duration::from_secs(7);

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
        let mut chunk = vec![0; length.saturating_sub(self.pending.len())];
        match (!chunk.is_empty()).then(|| self.stream.read(&mut chunk)) {
            Some(Ok(0)) => return Err(Fault::Broken),
            Some(Ok(count)) => self.pending.extend(&chunk[..count]),
            Some(Err(error))
                if ![ErrorKind::WouldBlock, ErrorKind::TimedOut, ErrorKind::Interrupted]
                    .contains(&error.kind()) =>
            {
                return Err(Fault::Broken);
            }
            _ => {}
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
        stream.set_read_timeout(Some(POLL))?;
        stream.set_write_timeout(Some(PATIENCE))?;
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
        Ok(Self { frames, noise: noise.into_transport_mode()? })
    }

    pub fn send(&mut self, message: &[u8]) -> Result<(), Fault> {
        self.frames.write(|frame| self.noise.write_message(message, frame))
    }

    /// The next message, if it comes within a moment.
    pub fn receive(&mut self) -> Result<Option<Vec<u8>>, Fault> {
        let Some(frame) = self.frames.read()? else { return Ok(None) };
        let mut message = vec![0; frame.len()];
        let length = self.noise.read_message(&frame, &mut message)?;
        message.truncate(length);
        Ok(Some(message))
    }
}
