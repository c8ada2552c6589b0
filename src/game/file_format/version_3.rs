//! A live game of version 3 kept only how things stood. This writes logs that lead there.
//!
//! Both friends' programs do the same to their own files, so the logs must not depend on anything
//! that the two files may disagree about, such as the clocks.

use mancala_tui::engine::{Game, Side};
use serde::Deserialize;

use crate::game::friend_link::{Act, Invitation, Logs, Request, Role, Sitting, Terms};
use crate::game::{Clocks, EarlyEnd, FriendLink, Series, Tally};

/// An entry with this time takes nothing off its author's clock.
const NO_TIME_SPENT: u32 = u32::MAX;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Link {
    ByMessage(u32),
    Live(Live),
}

#[derive(Deserialize)]
pub struct Live {
    invitation: Invitation,
    talks: Agreed,
    /// With the wins of the file's owner first.
    earlier: Tally,
}

#[derive(Deserialize)]
struct Agreed {
    allows_help: bool,
}

impl Link {
    /// `own` is the side of the file's owner.
    pub fn upgraded(
        self,
        game: &Game,
        early_end: Option<EarlyEnd>,
        clocks: Option<&Clocks>,
        own: Side,
    ) -> FriendLink {
        let live = match self {
            Self::ByMessage(id) => return FriendLink::ByMessage(id),
            Self::Live(live) => live,
        };
        let mut logs = logs_of(game, live.talks.allows_help, early_end);
        if let Some(clocks) = clocks
            && early_end.is_none()
            && game.position().mover().is_some()
        {
            let friend_left = clocks.milliseconds_left(!own);
            let act = Act::Wait { waited: 0, friend_left };
            logs.add(role(own), act, clocks.milliseconds_left(own));
        }
        let earlier = if own == Side::South { live.earlier } else { live.earlier.reversed() };
        let terms = Terms {
            ruleset: game.ruleset(),
            start: *game.start(),
            clock: clocks.map(|clocks| clocks.control),
            series: Series {
                id: crc32fast::hash(live.invitation.code.as_bytes()),
                games: None,
                earlier,
            },
        };
        FriendLink::Live(Box::new(Sitting {
            role: role(own),
            confirmed: logs.of(role(own)).len(),
            is_claimable: false,
            logs,
            invitation: live.invitation,
            terms: Some(terms),
        }))
    }
}

fn role(side: Side) -> Role {
    if side == Side::South { Role::Host } else { Role::Guest }
}

fn logs_of(game: &Game, allows_help: bool, early_end: Option<EarlyEnd>) -> Logs {
    let both_ask = |request| Side::ALL.map(|side| (side, Act::Ask(request)));
    let mut acts = Vec::new();
    if allows_help {
        acts.extend(both_ask(Request::Help));
    }
    acts.extend(game.sowings().iter().map(|sowing| (sowing.side, Act::Sow(sowing.pit.number()))));
    match early_end {
        Some(EarlyEnd::Resigned(side)) => acts.push((side, Act::Resign)),
        Some(EarlyEnd::OutOfTime(side)) => acts.push((side, Act::OutOfTime)),
        Some(EarlyEnd::Decided) => acts.push((Side::South, Act::Finish)),
        Some(EarlyEnd::DrawAgreed) => acts.extend(both_ask(Request::Draw)),
        None => {}
    }
    let mut logs = Logs::default();
    for (side, act) in acts {
        logs.add(role(side), act, NO_TIME_SPENT);
    }
    logs
}
