//! What is said about a friend who is somewhere else, on the screen and in plain mode.

use mancala_tui::engine::Side;

use crate::animation::Tone;
use crate::app::current_game::CurrentGame;
use crate::game::{Invitation, Request, Ruleset};
use crate::words;

impl CurrentGame {
    /// What the player must pass on to their friend.
    pub fn line_to_send(&self) -> Option<String> {
        let invitation = || {
            let (address, code) =
                (self.link.addresses.first()?.clone(), self.live()?.invitation.code.clone());
            (self.awaits_friend() && self.mover().is_some())
                .then(|| Invitation { address, code }.to_string())
        };
        self.letter().or_else(invitation)
    }

    /// False for a guest who has yet to hear from the host.
    pub fn has_terms(&self) -> bool {
        self.live().is_none_or(|it| it.talks.round > 0)
    }

    /// What the game waits for, unless it is a move here.
    pub fn wait(&self) -> Option<String> {
        let friend = self.seats.name(self.seats.friend()?);
        Some(match self.live() {
            _ if self.link.has_failed => "No connection".into(),
            Some(live) if !self.has_terms() => format!("Joining {}…", live.invitation.address),
            Some(_) if self.awaits_friend() && self.id.is_none() => {
                "Waiting for a friend to join".into()
            }
            Some(_) if self.awaits_friend() => format!("Waiting for the line to {friend}…"),
            None if self.letter().is_some() => "Send this line to your friend".into(),
            _ => return None,
        })
    }

    /// `key` names the way to grant a kind of request, or with `None` to decline one.
    pub fn news(&self, key: impl Fn(Option<Request>) -> String) -> Vec<(Tone, String)> {
        let (Some(live), friend) = (self.live(), self.seats.name(!self.seats.viewer())) else {
            return Vec::new();
        };
        let mut news = Vec::new();
        if self.link.is_up && self.last_decision().is_none() && self.mover().is_some() {
            let clock =
                self.clocks.map_or(String::new(), |it| format!(", with a clock of {}", it.control));
            news.push((
                Tone::Good,
                format!(
                    "You play {friend}: {}{clock}.",
                    words::rules(Ruleset::of(self.board.game()))
                ),
            ));
        } else if self.awaits_friend() && self.mover().is_none() {
            news.push((Tone::Quiet, format!("{friend} has left.")));
        } else if self.awaits_friend() && self.id.is_some() && self.link.trouble.is_none() {
            let how = if self.seats.viewer() == Side::South {
                "The same line lets them back in"
            } else {
                "Trying again"
            };
            news.push((
                Tone::Warning,
                format!("{friend} is not connected. {how}. The game is saved."),
            ));
        }
        let wish = |request| match request {
            Request::Draw => "a draw",
            Request::TakeBack(_) => "to take back a move",
            Request::Help => "to allow hints and analysis",
            Request::Again => "to play again",
        };
        news.extend(
            live.talks.request.filter(|&it| self.mover().is_some() || it == Request::Again).map(
                |it| {
                    (
                        Tone::Good,
                        format!(
                            "You asked {}. Waiting for {friend}.",
                            wish(it).replace("a draw", "for a draw")
                        ),
                    )
                },
            ),
        );
        news.extend(self.link.request.map(|it| {
            let verb = if it == Request::Draw { "offers" } else { "asks" };
            (
                Tone::Warning,
                format!(
                    "{friend} {verb} {}: {} agrees, {} declines.",
                    wish(it),
                    key(Some(it)),
                    key(None)
                ),
            )
        }));
        news.extend(self.link.trouble.clone().map(|it| (Tone::Warning, it)));
        news
    }

    /// For a screen that lies over a live game: how it stands.
    pub fn glance(&self) -> Option<String> {
        let (names, last) =
            (&self.board.names, self.live().and(Some(self.board.game().sowings().last()))?);
        let standing = match self.outcome() {
            Some(outcome) => words::result(names, outcome, self.early_end),
            None => {
                self.wait().unwrap_or_else(|| words::standing(names, self.board.position(), last))
            }
        };
        let moved =
            last.map(|it| format!("{} sowed pit {}", names.subject(it.side), names.sown(it)));
        let clocks = self.clocks.map(|it| {
            names.sides().map(|side| format!("{} {}", names.name(side), it.face(side))).join(" ")
        });
        let asks = self.link.request.map(|_| "A request waits".into());
        Some(
            Vec::from_iter([Some(standing), clocks, asks, moved].into_iter().flatten()).join(" · "),
        )
    }
}
