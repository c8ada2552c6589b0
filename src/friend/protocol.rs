//! What one side of a live game tells the other.
//!
//! It is always everything that the sender knows, so a message that is lost does no harm.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::friend_link::{Logs, Role, Terms};

/// A line that is silent for this long counts as dropped.
pub const SILENCE: Duration = Duration::from_secs(7);
/// In one player's log. With no more, a state always fits in a message and in a saved game.
pub const MOST_ENTRIES: usize = 4000;
/// In bytes of JSON.
pub const LONGEST_STATE: usize = 640 << 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub name: String,
    /// A guest has none until the host has answered.
    pub terms: Option<Terms>,
    pub logs: Logs,
}

impl State {
    pub(super) fn check(&self) -> Result<(), Fault> {
        for role in [Role::Host, Role::Guest] {
            let log = self.logs.of(role);
            if log.len() > MOST_ENTRIES {
                return Err(Fault::TooLong);
            }
            if log.iter().any(|entry| entry.seen > self.logs.of(!role).len()) {
                return Err(Fault::Foresight);
            }
        }
        Ok(())
    }
}

/// Why a state is not believed. An honest program never sends such a one.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("it has no game")]
    NoGame,
    #[error("it is too long")]
    TooLong,
    #[error("it answers something that you have not done")]
    Foresight,
}
