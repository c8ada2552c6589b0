//! Keeps the runtime's link in step with the current game, which only says what it wants.

use mancala_tui::engine::Side;

use crate::app::context::Context;
use crate::app::message::{Effect, LinkPlan, LinkRequest};
use crate::friend::protocol::State;

#[derive(Default)]
pub struct Link {
    plan: Option<LinkPlan>,
    /// The last state that was said, without its time, and one that waits for the disk.
    said: Option<State>,
    unsaid: Option<State>,
}

impl Link {
    pub fn follow(&mut self, context: &mut Context, is_quitting: bool) {
        let game = context.game.as_ref().filter(|game| game.live().is_some());
        let plan = game.and_then(|game| {
            Some(LinkPlan {
                invitation: game.live()?.invitation.clone(),
                is_host: game.seats.viewer() == Side::South,
            })
        });
        let (state, is_patient) =
            (game.and_then(|game| game.state()), game.is_some_and(|game| game.id.is_some()));
        let mut requests = Vec::new();
        // The host's address changes once the system has chosen its port.
        let is_same = self.plan.as_ref().map(|it| (&it.invitation.code, it.is_host))
            == plan.as_ref().map(|it| (&it.invitation.code, it.is_host));
        if !is_same {
            requests.extend(self.unsaid.take().map(|it| LinkRequest::Say(it.into())));
            requests.push(
                plan.clone()
                    .map_or(LinkRequest::Close, |plan| LinkRequest::Open { plan, is_patient }),
            );
            (self.plan, self.said) = (plan, None);
        }
        let timeless = state.clone().map(|mut it| {
            it.milliseconds_left = 0;
            it
        });
        if timeless != self.said {
            (self.said, self.unsaid) = (timeless, state);
        }
        // What the friend has seen must outlive a crash here, so the disk gets it first.
        if is_quitting || !context.is_saving() {
            requests.extend(self.unsaid.take().map(|it| LinkRequest::Say(it.into())));
        }
        context.effects.extend(requests.into_iter().map(Effect::Link));
    }

    /// A new connection needs the time as it is now.
    pub fn say_again(&mut self) {
        self.said = None;
    }
}
