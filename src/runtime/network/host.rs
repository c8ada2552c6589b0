//! Waiting for the friend. Each caller gets a thread and a deadline, and nothing without the code.

use std::collections::VecDeque;
use std::io;
use std::net::{IpAddr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::channel::{Channel, Fault, before};
use super::session::{Session, TAKEN, WELCOME, locked};
use crate::app::LineEvent;
use crate::friend::{SILENCE, USUAL_LISTENING};

/// With more strangers than this, the one that has waited longest is turned away.
const MOST_CALLERS: usize = 128;
const POLL: Duration = Duration::from_millis(25);
/// The line that this one replaces may take a moment to let go of the port.
const TRIES: usize = 5;
/// How the adapters of containers and virtual machines begin their names, in lower case.
const VIRTUAL: [&str; 9] = ["docker", "br-", "bridge", "veth", "vir", "vm", "vbox", "lxc", "lxd"];

/// Someone whose handshake is under way.
struct Caller {
    stream: TcpStream,
    is_settled: Arc<AtomicBool>,
}

pub fn listen(address: &str, has_begun: bool, session: &Arc<Session>) {
    let (listener, bound) = match bind(address, has_begun) {
        Ok(bound) => bound,
        Err(error) => {
            let advice = if has_begun {
                "Your friend will call there, so close what uses it, and continue the game again."
            } else {
                "Try another port with --listen, or play by message."
            };
            let reason = format!("Cannot listen on {address}: {error}. {advice}");
            return session.tell(LineEvent::Failed(reason));
        }
    };
    session.tell(LineEvent::Listening(bound.to_string(), reachable(bound)));
    let seat = Arc::new(Mutex::new(Vec::new()));
    let mut callers = VecDeque::<Caller>::new();
    while session.is_open() {
        callers.retain(|caller| !caller.is_settled.load(SeqCst));
        let Ok(caller) = listener.accept().and_then(|(it, _)| greet(it, session, &seat)) else {
            thread::sleep(POLL);
            continue;
        };
        callers.push_back(caller);
        if callers.len() > MOST_CALLERS
            && let Some(oldest) = callers.pop_front()
        {
            let _ = oldest.stream.shutdown(Shutdown::Both);
        }
    }
}

/// Once a game has begun its friend knows the port, so no other will do.
fn bind(address: &str, has_begun: bool) -> io::Result<(TcpListener, SocketAddr)> {
    let mut listener = TcpListener::bind(address);
    for _ in 1..TRIES {
        if listener.is_err() {
            thread::sleep(POLL);
            listener = TcpListener::bind(address);
        }
    }
    if listener.is_err() && address == USUAL_LISTENING && !has_begun {
        listener = TcpListener::bind("0.0.0.0:0");
    }
    let listener = listener?;
    listener.set_nonblocking(true)?;
    let bound = listener.local_addr()?;
    Ok((listener, bound))
}

/// Gives a caller a thread, which serves them if they are admitted.
fn greet(
    stream: TcpStream,
    session: &Arc<Session>,
    seat: &Arc<Mutex<Vec<u8>>>,
) -> io::Result<Caller> {
    let is_settled = Arc::new(AtomicBool::new(false));
    let caller = Caller { stream: stream.try_clone()?, is_settled: Arc::clone(&is_settled) };
    let session = Arc::clone(session);
    let seat = Arc::clone(seat);
    thread::Builder::new().spawn(move || {
        let admitted = admit(stream, &session, &seat);
        is_settled.store(true, SeqCst);
        if let Ok(channel) = admitted {
            session.serve(channel);
        }
    })?;
    Ok(caller)
}

/// `seat` has the token of the last guest, who may come back before the drop has been noticed.
fn admit(stream: TcpStream, session: &Session, seat: &Mutex<Vec<u8>>) -> Result<Channel, Fault> {
    let deadline = Instant::now() + SILENCE;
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
    interfaces.sort_by_key(|it| unlikeliness(&it.name, it.ip(), is_down(it)));
    let found: Vec<_> =
        interfaces.iter().map(|it| SocketAddr::new(it.ip(), bound.port()).to_string()).collect();
    if found.is_empty() { vec![format!("127.0.0.1:{}", bound.port())] } else { found }
}

/// Some tunnels never say whether they are up.
fn is_down(interface: &if_addrs::Interface) -> bool {
    !interface.is_oper_up() && interface.oper_status != if_addrs::IfOperStatus::Unknown
}

/// A home network comes first, then a private or public address, and last those that stay inside
/// this machine.
fn unlikeliness(interface: &str, address: IpAddr, is_down: bool) -> u8 {
    let has_virtual_name = VIRTUAL.iter().any(|it| interface.to_lowercase().starts_with(it));
    match address {
        _ if is_down => 6,
        _ if address.is_loopback() => 5,
        _ if has_virtual_name => 4,
        // At home that is the router's. A computer has it on a network that it has made itself.
        IpAddr::V4(address) if address.is_private() && address.octets()[3] == 1 => 3,
        IpAddr::V4(address) => u8::from(!address.is_private()),
        IpAddr::V6(_) => 2,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_home_network_comes_before_any_virtual_or_disconnected_one() {
        let rank =
            |name, ip: &str, is_down| super::unlikeliness(name, ip.parse().unwrap(), is_down);
        let home = rank("Wi-Fi", "192.168.1.5", false);
        let tailscale = rank("tailscale0", "100.64.0.7", false);
        let loopback = rank("lo", "127.0.0.1", false);
        assert!(home < tailscale && loopback < rank("Ethernet", "192.168.1.6", true));
        for (name, ip) in [
            ("docker0", "172.17.0.1"),
            ("vEthernet (WSL)", "172.28.16.9"),
            ("VMware Network Adapter VMnet8", "192.168.40.7"),
            ("Ethernet 2", "192.168.56.1"),
            ("bridge100", "192.168.64.1"),
        ] {
            assert!((tailscale + 1..loopback).contains(&rank(name, ip, false)), "{name}");
        }
    }
}
