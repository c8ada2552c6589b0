//! A bad line between two programs, on loopback.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::Duration;

use crate::home::PATIENCE;

const MOST_CONNECTIONS: usize = 200;
const MOST_PIECES: usize = 100_000;

#[derive(Clone, Copy)]
pub enum Harm {
    None,
    Delay(Duration),
    Cut,
    Repeat,
    Garble,
    Swallow,
}

/// Its own address. `harm` gets the number of each piece that passes, either way.
pub fn start(host: &str, harm: impl Fn(usize) -> Harm + Copy + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let host = host.to_owned();
    let address = listener.local_addr().unwrap();
    let count = Arc::new(AtomicUsize::new(0));
    thread::spawn(move || {
        for near in listener.incoming().flatten().take(MOST_CONNECTIONS) {
            let Ok(far) = TcpStream::connect(&host) else { continue };
            for (from, to) in [(&near, &far), (&far, &near)] {
                let from = from.try_clone().unwrap();
                let to = to.try_clone().unwrap();
                let count = Arc::clone(&count);
                thread::spawn(move || pass(from, to, || harm(count.fetch_add(1, SeqCst))));
            }
        }
    });
    address.to_string()
}

fn pass(mut from: TcpStream, mut to: TcpStream, harm: impl Fn() -> Harm) {
    from.set_read_timeout(Some(PATIENCE)).unwrap();
    to.set_nodelay(true).unwrap();
    let mut bytes = [0; 4096];
    for _ in 0..MOST_PIECES {
        let Ok(length @ 1..) = from.read(&mut bytes) else { break };
        match harm() {
            Harm::None => {}
            Harm::Delay(time) => thread::sleep(time),
            Harm::Cut => break,
            Harm::Repeat => {
                let _ = to.write_all(&bytes[..length]);
            }
            Harm::Garble => bytes[length - 1] ^= 1,
            Harm::Swallow => continue,
        }
        drop(to.write_all(&bytes[..length]));
    }
    drop(to.shutdown(Shutdown::Both));
}
