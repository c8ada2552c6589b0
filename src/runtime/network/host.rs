//! Waiting for the friend. Each caller gets a thread and a deadline, and nothing without the code.

use std::collections::VecDeque;
use std::net::{IpAddr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::channel::{Channel, Fault, PATIENCE, before};
use super::session::{Session, TAKEN, WELCOME, locked};
use crate::app::LinkEvent;
use crate::game::USUAL_LISTENING;

/// With more strangers than this, the one that has waited longest is turned away.
const MOST_CALLERS: usize = 128;
const POLL: Duration = Duration::from_millis(25);

/// A game that has begun is `patient`: its friend knows the port, so no other will do.
pub fn listen(address: &str, is_patient: bool, session: &Arc<Session>) {
    let mut listener = TcpListener::bind(address);
    // The link that this one replaces may take a moment to let go of the port.
    for _ in 0..4 {
        listener = listener.or_else(|_| {
            thread::sleep(POLL);
            TcpListener::bind(address)
        });
    }
    if address == USUAL_LISTENING && !is_patient {
        listener = listener.or_else(|_| TcpListener::bind("0.0.0.0:0"));
    }
    let (listener, bound) = match listener.and_then(|it| { it.set_nonblocking(true)?; Ok((it.local_addr()?, it)) }) {
        Ok((bound, listener)) => (listener, bound),
        Err(error) => return session.tell(LinkEvent::Failed(format!("Cannot listen on {address}: {error}. Try another port with --listen, or play by message."))),
    };
    session.tell(LinkEvent::Listening(bound.to_string(), reachable(bound)));
    let (seat, mut callers) =
        (Arc::new(Mutex::new(Vec::new())), VecDeque::<(TcpStream, Arc<AtomicBool>)>::new());
    while session.is_open() {
        callers.retain(|(_, is_settled)| !is_settled.load(SeqCst));
        let Ok((handle, stream)) = listener.accept().and_then(|(it, _)| Ok((it.try_clone()?, it)))
        else {
            thread::sleep(POLL);
            continue;
        };
        if callers.len() == MOST_CALLERS
            && let Some((oldest, _)) = callers.pop_front()
        {
            let _ = oldest.shutdown(Shutdown::Both);
        }
        let is_settled = Arc::new(AtomicBool::new(false));
        callers.push_back((handle, Arc::clone(&is_settled)));
        let (session, seat) = (Arc::clone(session), Arc::clone(&seat));
        // A caller that the system has no thread for is simply dropped.
        drop(thread::Builder::new().spawn(move || {
            let admitted = admit(stream, &session, &seat);
            is_settled.store(true, SeqCst);
            if let Ok(channel) = admitted {
                session.serve(channel);
            }
        }));
    }
}

/// `seat` has the token of the last guest, who may come back before the drop has been noticed.
fn admit(stream: TcpStream, session: &Session, seat: &Mutex<Vec<u8>>) -> Result<Channel, Fault> {
    let deadline = Instant::now() + PATIENCE;
    let mut channel = Channel::open(stream, &session.code, true, deadline)?;
    // A recording can repeat the handshake's first message, but not this one.
    let token = before(deadline, || channel.receive())?;
    let mut seat = locked(seat);
    if *seat != token && session.is_serving() {
        channel.send(TAKEN)?;
        return Err(Fault::Broken);
    }
    *seat = token;
    channel.send(WELCOME)?;
    Ok(channel)
}

/// The addresses that a friend may reach, from the likeliest.
fn reachable(bound: SocketAddr) -> Vec<String> {
    if !bound.ip().is_unspecified() {
        return vec![bound.to_string()];
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|it| (it.ip().is_ipv4() || bound.is_ipv6()) && !it.is_link_local());
    interfaces.sort_by_key(|it| unlikeliness(&it.name, it.ip()));
    let found: Vec<_> =
        interfaces.iter().map(|it| SocketAddr::new(it.ip(), bound.port()).to_string()).collect();
    if found.is_empty() { vec![format!("127.0.0.1:{}", bound.port())] } else { found }
}

/// A home network comes first, then a private or public address, and last those that stay inside
/// this machine.
fn unlikeliness(interface: &str, address: IpAddr) -> u8 {
    let is_virtual = ["docker", "br-", "veth", "virbr", "vmnet", "vbox", "lxc", "lxd"]
        .iter()
        .any(|it| interface.starts_with(it));
    match address {
        _ if address.is_loopback() => 4,
        _ if is_virtual => 3,
        IpAddr::V4(address) => u8::from(!address.is_private()),
        IpAddr::V6(_) => 2,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_home_network_comes_before_tailscale_containers_and_loopback() {
        let interfaces = [
            ("wlan0", "192.168.1.5"),
            ("tailscale0", "100.64.0.7"),
            ("docker0", "172.17.0.1"),
            ("lo", "127.0.0.1"),
        ];
        assert!(
            interfaces
                .map(|(name, ip)| super::unlikeliness(name, ip.parse().unwrap()))
                .is_sorted_by(|a, b| a < b)
        );
    }
}
