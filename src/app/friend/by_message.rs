//! A game by message: the line to send, and what a friend's line does.

use anyhow::{Result, anyhow, ensure};
use mancala_tui::engine::{Game, turns};

use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::friend::code::GameCode;
use crate::game::{EarlyEnd, Remote, Seat, Seats, over_half};
use crate::storage::Entry;
use crate::words::Names;

impl CurrentGame {
    /// What the friend must be sent before they can go on.
    pub fn letter(&self) -> Option<String> {
        let (Some(Remote::ByMessage(id)), sender) = (&self.remote, self.seats.viewer()) else {
            return None;
        };
        let is_friends_ending = match self.early_end {
            Some(end) => {
                end.loser() == Some(!sender)
                    || end == EarlyEnd::Decided && self.board.position().mover() != Some(sender)
            }
            None => {
                self.mover().is_none()
                    && self.board.game().sowings().last().is_some_and(|it| it.side != sender)
            }
        };
        let letter = || GameCode {
            id: *id,
            sender,
            name: self.seats.name(sender).into(),
            game: self.board.game().clone(),
            ended: self.early_end,
        };
        (self.mover() != Some(sender) && !is_friends_ending).then(|| letter().line())
    }
}

impl Context {
    /// The game that a letter belongs to, with the friend's turn about to be shown. One that is
    /// refused changes nothing.
    pub fn open_letter(
        &mut self,
        letter: &GameCode,
        known: &[Entry],
        name: Option<&str>,
    ) -> Result<CurrentGame> {
        let GameCode { id, sender, game: theirs, ended, .. } = letter;
        let remote = Remote::ByMessage(*id);
        let (position, count) = (theirs.position(), theirs.sowings().len());
        ensure!(
            position.mover() != Some(*sender) || ended.is_some(),
            "that code stops in the middle of your friend's turn"
        );
        ensure!(
            *ended != Some(EarlyEnd::Decided) || over_half(position).is_some(),
            "that code ends a game that is not decided"
        );
        let last_turn = turns(theirs.sowings())
            .next_back()
            .filter(|it| it[0].side == *sender)
            .map_or(0, <[_]>::len);
        let mut game = match known.iter().find(|it| it.saved.remote.as_deref() == Some(&remote)) {
            Some(entry @ Entry { saved, .. }) => {
                let game = self.reopen(entry);
                // No menu leads back to the line that ended a game.
                let last_line = game.letter().filter(|_| game.mover().is_none());
                let advice = |usual: &str| {
                    last_line.as_ref().map_or(usual.into(), |it| {
                        format!("the game is over, and your last line was {it}")
                    })
                };
                let is_within = game.board.game().sowings().starts_with(theirs.sowings());
                let is_answered = count < saved.moves().len()
                    || saved.early_end.is_some_and(|it| Some(it) != *ended);
                ensure!(
                    saved.seats.viewer() != *sender,
                    "that code is your own; {}",
                    advice("send it to your friend, and open their answer")
                );
                ensure!(
                    !(is_within && is_answered),
                    "that code is an old one, which you have answered; {}",
                    advice("ask your friend for their latest")
                );
                ensure!(
                    is_within || saved.outcome().is_none(),
                    "that code rewrites a game that is over"
                );
                game
            }
            None => {
                let mut earlier = Game::new(theirs.rules(), *theirs.start());
                earlier.play_all(&Vec::from_iter(
                    theirs.sowings()[..count - last_turn].iter().map(|it| it.pit),
                ))?;
                let seats =
                    Seats::with_friend(!*sender, self.own_name(None, !*sender), String::new());
                let mut game = CurrentGame::new(earlier, seats, self.settings.rules, self.seed());
                (game.remote, game.is_unsaved) = (Some(remote), true);
                game
            }
        };
        game.catch_up(theirs, *ended)
            .map_err(|why| anyhow!("that code does not fit your game: {why}"))?;
        game.seats[*sender] = Seat::Friend(letter.name.clone());
        if let Some(name) = name {
            game.seats[!*sender] = Seat::Person(name.into());
        }
        game.board.names = Names::of(&game.seats, game.board.variant());
        Ok(game)
    }
}
