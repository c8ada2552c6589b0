//! Carries a live game's states to the friend and back. No socket is opened before the app asks.

mod channel;
mod guest;
mod host;
mod session;

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use self::session::Session;
use super::Reply;
use crate::app::{Event, LineEvent, LineId, LinePlan, LineRequest};
use crate::game::friend_link::Role;
use crate::storage::Archive;
use crate::storage::disk::Reservation;

/// How long an exit waits for the last state to go out.
const LAST_WORDS: Duration = Duration::from_millis(300);
const OPEN_ELSEWHERE: &str =
    "This game is open in another window. Play it there, or close that one.";

pub struct Network {
    archive: Archive,
    reply: Reply,
    /// The latest, even once it is closed.
    session: Option<Arc<Session>>,
    /// Keeps other copies of the program out of the open game.
    reservation: Option<Reservation>,
}

impl Network {
    pub fn new(archive: Archive, reply: Reply) -> Self {
        Self { archive, reply, session: None, reservation: None }
    }

    pub fn request(&mut self, request: LineRequest) {
        match request {
            LineRequest::Open(line, plan) => self.open(line, plan),
            LineRequest::Say(state) => {
                if let Some(session) = self.session.as_ref().filter(|it| it.is_open()) {
                    session.say(serde_json::to_vec(&state).expect("a state is plain data"));
                }
            }
            LineRequest::Close => self.close(),
        }
    }

    fn open(&mut self, line: LineId, LinePlan { invitation, role, has_begun }: LinePlan) {
        self.close();
        self.reservation = self.archive.reserve_sitting(&invitation.code, role);
        if self.reservation.is_none() {
            return (self.reply)(Event::Line(line, LineEvent::Failed(OPEN_ELSEWHERE.into())));
        }
        let session = Arc::new(Session::new(line, invitation.code, Arc::clone(&self.reply)));
        self.session = Some(Arc::clone(&session));
        thread::spawn(move || match role {
            Role::Host => host::listen(&invitation.address, has_begun, &session),
            Role::Guest => guest::call(&invitation.address, has_begun, &session),
        });
    }

    fn close(&mut self) {
        self.reservation = None;
        if let Some(session) = &self.session {
            session.close();
        }
    }

    /// Gives the last words a moment to go out.
    pub fn finish(mut self) {
        self.close();
        let deadline = Instant::now() + LAST_WORDS;
        while self.session.as_ref().is_some_and(|it| it.is_serving()) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(10));
        }
    }
}
