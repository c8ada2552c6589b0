//! The bell and the window's title, for a player who looks at another window during a live game.

use std::time::Duration;

use super::live::LivePlay;
use crate::app::events::Effect;
use crate::app::screens::game_screen::GameScreen;

/// After a shorter wait the player is still looking at the board, and a bell would only annoy.
const WAIT_BEFORE_A_BELL: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Default, PartialEq)]
enum Urgency {
    #[default]
    Away,
    Idle,
    /// The player has something to do or to see.
    Due,
}

/// How the game stands, for someone who is looking at another window.
pub struct Call {
    urgency: Urgency,
    title: String,
}

/// Sets the title as the game changes, and rings when a wait is over.
#[derive(Default)]
pub struct Alerts {
    urgency: Urgency,
    title: Option<String>,
    has_met: bool,
    /// Since the urgency last changed.
    waited: Duration,
}

impl Alerts {
    pub fn pass_time(&mut self, passed: Duration) {
        self.waited += passed;
    }

    /// `None` if alerts are off.
    pub fn follow(&mut self, call: Option<Call>) -> Vec<Effect> {
        let mut effects = Vec::new();
        let title = call.as_ref().map(|call| call.title.clone());
        if title != self.title {
            effects.push(Effect::Title(title.clone()));
            self.title = title;
        }
        let Some(call) = call.filter(|call| call.urgency != self.urgency) else { return effects };
        let has_arrived = self.urgency == Urgency::Away;
        let ends_a_wait = has_arrived || call.urgency == Urgency::Due;
        if ends_a_wait && (self.waited >= WAIT_BEFORE_A_BELL || !self.has_met) {
            effects.push(Effect::Bell);
        }
        self.has_met = true;
        self.urgency = call.urgency;
        self.waited = Duration::ZERO;
        effects
    }
}

impl LivePlay {
    pub(super) fn call(&self) -> Call {
        let friend = self.friend();
        let (urgency, text) = match self.live.friends_request() {
            _ if !self.live.is_up() && !self.has_met => {
                (Urgency::Away, "Waiting for a friend".into())
            }
            _ if !self.live.is_up() => (Urgency::Away, format!("{friend} is away")),
            Some(_) => (Urgency::Due, format!("{friend} asks something")),
            None if self.awaits_move() => (Urgency::Due, format!("Your turn against {friend}")),
            None if self.game.mover().is_none() => (Urgency::Due, "The game is over".into()),
            None => (Urgency::Idle, format!("{friend}'s turn")),
        };
        Call { urgency, title: format!("{text} - Mancala") }
    }
}
