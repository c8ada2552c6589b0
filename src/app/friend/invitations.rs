//! The ways into a game with a friend who is somewhere else.

use anyhow::{Result, bail};
use mancala_tui::engine::Side;

use crate::app::context::Context;
use crate::app::current_game::{CurrentGame, Origin};
use crate::friend::code::GameCode;
use crate::game::{Invitation, Live, Remote, Seats, Talks, Tally};
use crate::settings::Settings;
use crate::storage::Entry;
use crate::words::Names;

impl Context {
    /// The name in the settings, unless that is still "Player 1".
    pub(super) fn own_name(&self, given: Option<&str>, side: Side) -> String {
        let (own, usual) = (&self.settings.game.names[0], Settings::default().game.names);
        given.unwrap_or(if *own == usual[0] { &usual[side as usize] } else { own }).into()
    }

    /// Gives North's seat in a new game to a friend. With an address to listen on, the game is live.
    pub fn invite(
        &mut self,
        mut game: CurrentGame,
        name: Option<&str>,
        listen: Option<String>,
        secret: u128,
    ) -> CurrentGame {
        game.seats =
            Seats::with_friend(Side::South, self.own_name(name, Side::South), "Friend".into());
        (game.board.names, game.origin) =
            (Names::of(&game.seats, game.board.variant()), Origin::Given);
        game.remote = Some(match listen {
            Some(address) => Remote::Live(Live {
                invitation: Invitation::new(address, secret),
                talks: Talks { round: 1, ..Talks::default() },
                earlier: Tally::default(),
            }),
            None => Remote::ByMessage(secret as u32),
        });
        game.clocks.take_if(|_| matches!(game.remote, Some(Remote::ByMessage(_))));
        game.is_unsaved = game.letter().is_some();
        game
    }

    /// The game that this invitation led to before, or else an empty seat until the host answers.
    pub fn join(
        &mut self,
        invitation: Invitation,
        known: &[Entry],
        name: Option<&str>,
    ) -> CurrentGame {
        let is_it = |Entry { saved, .. }: &&Entry| {
            saved.seats.viewer() == Side::North
                && matches!(saved.remote.as_deref(), Some(Remote::Live(it)) if it.invitation.code == invitation.code)
        };
        let mut game = match known.iter().find(is_it) {
            Some(entry) => self.reopen(entry),
            None => {
                let seats = Seats::with_friend(
                    Side::North,
                    self.own_name(name, Side::North),
                    "Friend".into(),
                );
                let rules = self.settings.rules;
                CurrentGame::new(
                    rules.ruleset().game(rules.game.start()),
                    seats,
                    rules,
                    self.seed(),
                )
            }
        };
        let (talks, earlier) = game.live().map(|it| (it.talks, it.earlier)).unwrap_or_default();
        game.remote = Some(Remote::Live(Live { invitation, talks, earlier }));
        game
    }

    /// The game of whichever kind of line a text holds.
    pub fn open_line(
        &mut self,
        text: &str,
        known: &[Entry],
        name: Option<&str>,
    ) -> Result<CurrentGame> {
        match (GameCode::find(text), Invitation::find(text)) {
            (Ok(letter), _) => self.open_letter(&letter, known, name),
            (_, Ok(invitation)) => Ok(self.join(invitation, known, name)),
            (_, Err(why)) if text.to_lowercase().contains("join") => bail!(why),
            (Err(why), _) => Err(why),
        }
    }
}
