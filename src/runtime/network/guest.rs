//! Calling the host, and calling again when the line drops.

use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::thread;
use std::time::{Duration, Instant};

use super::channel::{Channel, Fault, before};
use super::session::{Session, WELCOME};
use crate::app::LineEvent;
use crate::friend::SILENCE;

const CONNECTING: Duration = Duration::from_secs(4);
const PAUSE: Duration = Duration::from_millis(400);
/// A first call gives up after this many quick failures, or after one slow one.
const TRIES: u32 = 3;

/// Once it has got through, or if the game has begun, it never gives up.
pub fn call(address: &str, mut has_begun: bool, session: &Session) {
    let token = rand::random::<u64>().to_be_bytes();
    let began = Instant::now();
    for attempt in (1..=u32::MAX).take_while(|_| session.is_open()) {
        match connect(address, &token, session) {
            Ok(channel) => {
                session.serve(channel);
                has_begun = true;
            }
            Err(why) if !has_begun && (attempt >= TRIES || began.elapsed() >= CONNECTING) => {
                return session.tell(LineEvent::Failed(format!(
                    "{why} Or play by message, which works anywhere."
                )));
            }
            Err(_) => {}
        }
        thread::sleep(PAUSE);
    }
}

fn connect(address: &str, token: &[u8], session: &Session) -> Result<Channel, String> {
    let mut stream = Err(ErrorKind::NotFound.into());
    for place in address.to_socket_addrs().into_iter().flatten() {
        stream = stream.or_else(|_: std::io::Error| TcpStream::connect_timeout(&place, CONNECTING));
    }
    let stream = stream.map_err(|error| match error.kind() {
        ErrorKind::NotFound => format!("No machine is known as {address}. Check the spelling."),
        ErrorKind::ConnectionRefused => {
            format!("Nobody is hosting at {address}. Check that your friend's game is open.")
        }
        _ => format!(
            "Cannot reach {address}. Use one network or a tunnel, and check the host's firewall."
        ),
    })?;
    let deadline = Instant::now() + SILENCE;
    let greeted = Channel::open(stream, &session.code, false, deadline).and_then(|mut channel| {
        channel.send(token)?;
        Ok((before(deadline, || channel.receive())?, channel))
    });
    Err(match greeted {
        Ok((answer, channel)) if answer == WELCOME => return Ok(channel),
        Ok(_) => "That game already has two players.".into(),
        Err(Fault::WrongCode) => {
            "The code is wrong. Ask your friend for the whole line again.".into()
        }
        Err(Fault::OtherVersion) => {
            "The host has another version of Mancala. Both of you should update.".into()
        }
        Err(Fault::NotMancala) => {
            format!("What answers at {address} is not a game of Mancala. Check the port.")
        }
        Err(Fault::Broken) => "The connection broke before the game began. Try again.".into(),
    })
}
