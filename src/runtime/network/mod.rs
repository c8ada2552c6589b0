//! The line to a live friend. No socket is opened before the app asks for one.

mod channel;
mod guest;
mod host;
mod session;

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::Duration;

use self::session::Session;
use super::Reply;
use crate::app::{LinkPlan, LinkRequest};

pub struct Link {
    reply: Reply,
    session: Option<Arc<Session>>,
}

impl Link {
    pub fn new(reply: Reply) -> Self {
        Self { reply, session: None }
    }

    pub fn request(&mut self, request: LinkRequest) {
        match (request, &self.session) {
            (LinkRequest::Say(state), Some(session)) => {
                session.say(serde_json::to_vec(&state).expect("a state is plain data"))
            }
            (LinkRequest::Say(_), None) => {}
            (LinkRequest::Close, _) => drop(self.close()),
            (LinkRequest::Open { plan: LinkPlan { invitation, is_host }, is_patient }, _) => {
                self.close();
                let session = Arc::new(Session::new(invitation.code, Arc::clone(&self.reply)));
                self.session = Some(Arc::clone(&session));
                thread::spawn(move || {
                    if is_host {
                        host::listen(&invitation.address, is_patient, &session)
                    } else {
                        guest::call(&invitation.address, is_patient, &session)
                    }
                });
            }
        }
    }

    fn close(&mut self) -> Option<Arc<Session>> {
        let session = self.session.take()?;
        session.is_closed.store(true, SeqCst);
        Some(session)
    }

    /// Gives the last words a moment to go out.
    pub fn finish(mut self) {
        let Some(session) = self.close() else { return };
        for _ in (0..30).take_while(|_| session.is_serving()) {
            thread::sleep(Duration::from_millis(10));
        }
    }
}
