//! A live game: what each side may ask, and which of the friend's words are believed.

use std::mem::discriminant;
use std::time::Duration;

use anyhow::{Result, ensure};
use mancala_tui::engine::{Game, Pit, Side};

use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::message::LinkEvent;
use crate::friend::protocol::State;
use crate::game::{Aid, Clocks, EarlyEnd, Remote, Request, Seat, Talks, over_half, starts};
use crate::text;
use crate::words::Names;

impl CurrentGame {
    fn talks(&mut self) -> &mut Talks {
        let Some(Remote::Live(live)) = &mut self.remote else { panic!("the game is live") };
        &mut live.talks
    }

    pub(super) fn state(&self) -> Option<State> {
        let own = self.seats.viewer();
        let mut state = State::new(self.seats.name(own), self.board.game(), self.live()?.talks);
        (state.ended, state.clock) = (self.early_end, self.clocks.map(|it| it.control));
        state.milliseconds_left = self.clocks.map_or(0, |it| it.left(own).as_millis() as u32);
        Some(state)
    }

    /// Whether the friend is known to have every move, and the ending.
    pub fn is_delivered(&self) -> bool {
        self.live().is_none()
            || self.link.friends_game
                == Some((self.board.game().sowings().len(), self.mover().is_none()))
    }

    /// Declines what the friend asks, or notes that it has been granted.
    pub fn answer(&mut self) {
        if self.link.request.take().is_some() {
            (self.talks().answered, self.is_unsaved) = (self.link.asked, true);
        }
    }
}

impl Context {
    /// Grants this kind of request if the friend has made one, and otherwise makes it.
    pub fn ask(&mut self, kind: Request) {
        let game = self.game_mut();
        if let Some(request) =
            game.link.request.filter(|it| discriminant(it) == discriminant(&kind))
        {
            game.answer();
            return self.grant(request);
        }
        let request = if let Request::TakeBack(_) = kind {
            game.last_decision().map(Request::TakeBack)
        } else {
            Some(kind)
        };
        match request {
            None => game.board.remark("You have no move to take back."),
            Some(_) if !game.link.is_up => game.board.remark("Your friend is not connected."),
            Some(_) if game.talks().request.is_some() => {
                game.board.remark("Your friend has yet to answer.")
            }
            Some(request) => {
                let talks = game.talks();
                (talks.request, talks.asked) = (Some(request), talks.asked.saturating_add(1));
                game.is_unsaved = true;
            }
        }
    }

    fn grant(&mut self, request: Request) {
        let game = self.game_mut();
        game.talks().request.take_if(|own| *own == request);
        game.is_unsaved = true;
        match request {
            Request::Draw if game.early_end.is_none() || game.seats.viewer() == Side::North => {
                game.end(EarlyEnd::DrawAgreed)
            }
            Request::Draw => {}
            Request::Help => {
                game.talks().allows_help = true;
                game.board.remark("Hints, warnings and analysis are now on for both.");
            }
            Request::TakeBack(kept) => {
                game.talks().takebacks = game.talks().takebacks.saturating_add(1);
                game.board.rewind(kept.min(game.board.game().sowings().len()));
                game.note_aid(Aid::Undo);
                game.played();
                game.board.remark("The move was taken back.");
            }
            Request::Again => {
                let Talks { round, asked, answered, .. } = *game.talks();
                let next = Game::new(
                    game.board.game().rules(),
                    starts::with_sides_swapped(game.board.game().start()),
                );
                let (clocks, mut old) =
                    (game.clocks.map(|it| Clocks::new(it.control)), self.leave_game());
                if let (Some(outcome), Some(Remote::Live(live))) = (old.outcome(), &mut old.remote)
                {
                    live.earlier = live.earlier.with(outcome, old.seats.viewer());
                }
                self.sit_down(
                    old,
                    next,
                    clocks,
                    Talks { round: round.saturating_add(1), asked, answered, ..Talks::default() },
                );
            }
        }
    }

    /// Another game on the same line.
    fn sit_down(&mut self, old: CurrentGame, game: Game, clocks: Option<Clocks>, talks: Talks) {
        let mut new = CurrentGame::new(game, old.seats, old.setup, self.seed());
        (new.remote, new.link, new.clocks) = (old.remote, old.link, clocks);
        *new.talks() = talks;
        new.played();
        self.game = Some(new);
    }

    pub fn hear_from_link(&mut self, event: LinkEvent) {
        let Some(game @ CurrentGame { remote: Some(Remote::Live(_)), .. }) = &mut self.game else {
            return;
        };
        match event {
            LinkEvent::Listening(bound, addresses) => {
                if let Some(Remote::Live(live)) = &mut game.remote {
                    live.invitation.address = bound;
                }
                game.link.addresses = addresses;
            }
            LinkEvent::Up => {}
            LinkEvent::Down => game.link.is_up = false,
            LinkEvent::Failed(reason) => {
                (game.link.trouble, game.link.has_failed) = (Some(reason), true)
            }
            LinkEvent::Heard(state) => {
                let refusal = self.take_in(&state).err();
                let link = &mut self.game_mut().link;
                link.trouble = refusal.map(|why| {
                    format!(
                        "Your friend's program sent a game that cannot be right: {}.",
                        text::printable(&why.to_string())
                    )
                });
                link.is_up = link.trouble.is_none();
            }
        }
    }

    fn take_in(&mut self, state: &State) -> Result<()> {
        let (theirs, talks) = (state.game()?, state.talks);
        let game = self.game_mut();
        let (own, friend) = (*game.talks(), !game.seats.viewer());
        let seat = Seat::Friend(text::name(&state.name).unwrap_or("Friend".into()));
        if game.seats[friend] != seat {
            game.seats[friend] = seat;
            (game.board.names, game.is_unsaved) =
                (Names::of(&game.seats, game.board.variant()), own.round > 0);
        }
        if own.round == 0 {
            ensure!(talks.round > 0, "it has no game");
            let old = self.game.take().expect("a game is open");
            let agreed = Talks { request: None, asked: talks.answered, answered: 0, ..talks };
            self.sit_down(old, theirs.clone(), state.clock.map(Clocks::new), agreed);
            self.game_mut().early_end = state.ended;
        } else if let Some(request) = own.request.filter(|&it| is_granted(it, own, state)) {
            self.grant(request);
        }
        let game = self.game_mut();
        game.is_unsaved |= game.id.is_none();
        let own = *game.talks();
        // The friend has yet to hear of something that both agreed.
        if (talks.round, talks.takebacks) < (own.round, own.takebacks) {
            return Ok(());
        }
        ensure!(
            (talks.round, talks.takebacks) == (own.round, own.takebacks),
            "it starts over or takes back a move, unasked"
        );
        game.catch_up(&theirs, state.ended)?;
        game.link.friends_game = Some((
            theirs.sowings().len(),
            state.ended.is_some() || theirs.position().mover().is_none(),
        ));
        if let Some(clocks) = &mut game.clocks {
            clocks.set(friend, Duration::from_millis(state.milliseconds_left.into()));
        }
        if talks.answered >= own.asked && game.talks().request.take().is_some() {
            game.board.remark(format!("{} says no.", game.seats.name(friend)));
            game.is_unsaved = true;
        }
        let is_apt = |request: &Request| match *request {
            Request::Again => game.mover().is_none(),
            Request::TakeBack(kept) => {
                game.mover().is_some()
                    && game.board.game().sowings().get(kept).is_some_and(|it| it.side == friend)
            }
            Request::Draw | Request::Help => game.mover().is_some(),
        };
        (game.link.request, game.link.asked) =
            (talks.request.filter(|_| talks.asked > own.answered).filter(is_apt), talks.asked);
        if let Some(both) = game.link.request.filter(|&it| Some(it) == own.request) {
            self.ask(both);
        }
        Ok(())
    }
}

/// Whether the friend's state shows that they have done what we asked.
fn is_granted(request: Request, own: Talks, state: &State) -> bool {
    match request {
        Request::Draw => state.ended == Some(EarlyEnd::DrawAgreed),
        Request::TakeBack(_) => {
            state.talks.round == own.round && state.talks.takebacks > own.takebacks
        }
        Request::Help => state.talks.round == own.round && state.talks.allows_help,
        Request::Again => state.talks.round > own.round,
    }
}

impl CurrentGame {
    /// Takes the friend's own moves, and an ending that is theirs to declare.
    pub(super) fn catch_up(&mut self, theirs: &Game, ended: Option<EarlyEnd>) -> Result<()> {
        let (ours, friend) = (self.board.game(), !self.seats.viewer());
        ensure!(
            (ours.rules(), ours.start()) == (theirs.rules(), theirs.start()),
            "it has other rules or another start"
        );
        ensure!(
            ours.sowings().iter().zip(theirs.sowings()).all(|(a, b)| a.pit == b.pit),
            "it rewrites earlier moves"
        );
        let news = theirs.sowings().get(ours.sowings().len()..).unwrap_or_default();
        ensure!(
            news.iter().all(|it| it.side == friend),
            "it rewrites the game, by playing your moves for you"
        );
        // Where both ended the game at once, the host's word counts.
        let end =
            ended.filter(|&it| self.early_end.is_none_or(|own| own != it && friend == Side::South));
        let is_theirs = |end| match end {
            EarlyEnd::Decided => over_half(theirs.position()).is_some(),
            _ => end.loser() == Some(friend),
        };
        ensure!(end.is_none_or(is_theirs), "it ends the game in a way that you did not agree to");
        if !news.is_empty() {
            self.board.demonstrate(&Vec::<Pit>::from_iter(news.iter().map(|it| it.pit)));
            self.played();
        }
        if let Some(end) = end {
            self.end(end);
        }
        Ok(())
    }
}
