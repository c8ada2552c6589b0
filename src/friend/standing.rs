//! How a live game stands, worked out from both players' logs.
//!
//! The result depends on the logs alone, and not on who works it out or when the entries came.
//! That is why two programs agree as soon as each has the other's log. An entry that makes no
//! sense by the time its turn comes, such as a move after a resignation, does nothing.

use std::cmp::Reverse;
use std::time::Duration;

use mancala_tui::engine::{Game, Side};

use crate::game::friend_link::{Act, Entry, Logs, Request, Role, Terms};
use crate::game::{Clocks, EarlyEnd, Outcome, Series, milliseconds, over_half};

/// A drop of the line that is shorter than this costs nobody. A player who was away also comes
/// back to this much time, if they had it when they left.
pub const GRACE: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub struct Standing {
    pub game: Game,
    pub early_end: Option<EarlyEnd>,
    pub clocks: Option<Clocks>,
    pub series: Series,
    /// How many games of the sitting came before this one.
    pub earlier_games: usize,
    pub allows_help: bool,
    pub has_taken_back: bool,
    /// The clocks stand still until the next move.
    pub is_adjourned: bool,
    /// By role: what each player asks, with its place in their log.
    requests: [Option<(Request, usize)>; 2],
    /// By role: how much of that player's log the other must have seen to know of the last
    /// take-back, or that this game has begun.
    needed: [usize; 2],
}

/// What an entry did that the position alone does not show.
#[derive(Clone, Debug)]
pub enum Effect {
    Granted(Request),
    Declined,
    BothClaimed,
    /// With the game that ended.
    NextGame(Box<Standing>),
}

/// An entry, and where it stands among the others.
#[derive(Clone, Copy)]
pub struct Logged<'a> {
    pub author: Role,
    pub index: usize,
    logs: &'a Logs,
}

impl<'a> Logged<'a> {
    fn entry(self) -> Entry {
        self.logs.of(self.author)[self.index]
    }

    /// The other player's log, as far as it was written without knowing of this entry.
    fn unaware(self) -> &'a [Entry] {
        let others = self.logs.of(!self.author);
        &others[..others.iter().take_while(|other| other.seen <= self.index).count()]
    }

    /// Of two entries that crossed, the lesser counts first. A claim comes last, so that a move
    /// that ended the game stands. Of two claims, that of the player with more time comes first:
    /// the other's clock ran out sooner.
    fn precedence(self) -> impl Ord {
        let entry = self.entry();
        let claim = (entry.act == Act::Claim).then_some(Reverse(entry.milliseconds_left));
        (claim, self.author)
    }
}

/// Every entry, each after those that its author had seen.
fn in_order(logs: &Logs) -> impl Iterator<Item = Logged<'_>> {
    let mut done = [0; 2];
    std::iter::from_fn(move || {
        let next = [Role::Host, Role::Guest]
            .into_iter()
            .map(|author| Logged { author, index: done[author as usize], logs })
            .filter(|it| it.index < logs.of(it.author).len())
            .min_by_key(|it| (it.entry().seen > done[!it.author as usize], it.precedence()))?;
        done[next.author as usize] += 1;
        Some(next)
    })
}

impl Standing {
    /// Calls `report` with each entry that has an effect.
    pub fn replay(terms: &Terms, logs: &Logs, mut report: impl FnMut(Logged, Effect)) -> Self {
        let mut standing = Self::new(terms.game(), terms.clock.map(Clocks::new), terms.series);
        for logged in in_order(logs) {
            if let Some(effect) = standing.apply(logged) {
                report(logged, effect);
            }
        }
        standing
    }

    fn new(game: Game, clocks: Option<Clocks>, series: Series) -> Self {
        Self {
            game,
            early_end: None,
            clocks,
            series,
            earlier_games: 0,
            allows_help: false,
            has_taken_back: false,
            is_adjourned: false,
            requests: [None; 2],
            needed: [0; 2],
        }
    }

    /// The host is South at first, and the players change seats after each game.
    pub fn side(&self, role: Role) -> Side {
        Side::ALL[(role as usize + self.earlier_games) % 2]
    }

    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::of(self.game.position(), self.early_end)
    }

    /// Whose turn it is, unless the game is over.
    pub fn mover(&self) -> Option<Side> {
        if self.early_end.is_some() { None } else { self.game.position().mover() }
    }

    /// The clocks start once each player has moved.
    pub fn clocks_run(&self) -> bool {
        let has_moved = |side| self.game.sowings().iter().any(|sowing| sowing.side == side);
        self.clocks.is_some()
            && self.mover().is_some()
            && !self.is_adjourned
            && Side::ALL.into_iter().all(has_moved)
    }

    pub fn request(&self, role: Role) -> Option<Request> {
        self.requests[role as usize].map(|(request, _)| request)
    }

    /// Whether a player could ask for this now.
    pub fn may_ask(&self, role: Role, request: Request) -> bool {
        match request {
            Request::Again => self.mover().is_none(),
            _ if self.mover().is_none() => false,
            Request::Draw => true,
            Request::Help => !self.allows_help,
            Request::Adjourn => self.clocks_run(),
            Request::TakeBack(kept) => {
                self.game.sowings().get(kept).is_some_and(|it| it.side == self.side(role))
            }
        }
    }

    fn apply(&mut self, logged: Logged) -> Option<Effect> {
        let entry = logged.entry();
        let side = self.side(logged.author);
        let knew_the_position = entry.seen >= self.needed[!logged.author as usize];
        if knew_the_position
            && self.mover().is_some()
            && let Some(clocks) = &mut self.clocks
        {
            clocks.lower_to(side, entry.milliseconds_left);
        }
        match entry.act {
            Act::Sow(column) if knew_the_position && self.mover() == Some(side) => {
                return self.sow(logged, column);
            }
            Act::Ask(request) => return self.ask(logged, request),
            Act::Decline => return self.decline(logged),
            Act::Resign => self.end(EarlyEnd::Resigned(side)),
            Act::OutOfTime => self.end(EarlyEnd::OutOfTime(side)),
            Act::Finish if over_half(self.game.position()).is_some() => self.end(EarlyEnd::Decided),
            Act::Claim if self.clocks_run() => self.end(EarlyEnd::OutOfTime(!side)),
            Act::Claim if self.early_end == Some(EarlyEnd::OutOfTime(side)) => {
                return Some(Effect::BothClaimed);
            }
            Act::Wait { waited, friend_left } => self.charge_absence(logged, waited, friend_left),
            Act::Sow(_) | Act::Finish | Act::Claim | Act::Leave => {}
        }
        None
    }

    fn sow(&mut self, logged: Logged, column: u8) -> Option<Effect> {
        let pit = self.game.start().variant().pit(column)?;
        let sowing = self.game.play(pit).ok()?;
        if let Some(clocks) = &mut self.clocks {
            clocks.press(sowing);
        }
        self.is_adjourned = false;
        if self.mover().is_none() {
            self.requests = [None; 2];
        }
        // A move is an answer too.
        self.decline(logged)
    }

    fn decline(&mut self, logged: Logged) -> Option<Effect> {
        let request = &mut self.requests[!logged.author as usize];
        let seen = request.take_if(|(_, index)| *index < logged.entry().seen);
        seen.map(|_| Effect::Declined)
    }

    fn ask(&mut self, logged: Logged, request: Request) -> Option<Effect> {
        if self.request(!logged.author) == Some(request) {
            return Some(self.grant(logged, request));
        }
        if self.may_ask(logged.author, request) {
            self.requests[logged.author as usize] = Some((request, logged.index));
        }
        None
    }

    fn grant(&mut self, logged: Logged, request: Request) -> Effect {
        self.requests[!logged.author as usize] = None;
        match request {
            Request::Draw => self.end(EarlyEnd::DrawAgreed),
            Request::Help => self.allows_help = true,
            Request::Adjourn => self.is_adjourned = true,
            Request::TakeBack(kept) => {
                self.take_back(kept);
                self.needed[logged.author as usize] = logged.index + 1;
            }
            Request::Again => {
                let finished = self.start_next_game();
                self.needed[logged.author as usize] = logged.index + 1;
                return Effect::NextGame(finished.into());
            }
        }
        Effect::Granted(request)
    }

    fn take_back(&mut self, kept: usize) {
        while self.game.sowings().len() > kept {
            self.game.undo();
        }
        if let Some(clocks) = &mut self.clocks {
            clocks.rewind(kept);
        }
        self.has_taken_back = true;
        self.requests = [None; 2];
    }

    /// Returns the one that ended.
    fn start_next_game(&mut self) -> Self {
        let game = self.game.ruleset().game(Series::next_start(self.game.start()));
        let clocks = self.clocks.as_ref().map(|clocks| Clocks::new(clocks.control));
        let series = self.series.after(self.outcome().expect("only then can it be asked for"));
        let next =
            Self { earlier_games: self.earlier_games + 1, ..Self::new(game, clocks, series) };
        std::mem::replace(self, next)
    }

    /// The first ending stands.
    fn end(&mut self, end: EarlyEnd) {
        if self.mover().is_none() {
            return;
        }
        self.early_end = Some(end);
        self.requests = [None; 2];
        if let (EarlyEnd::OutOfTime(side), Some(clocks)) = (end, &mut self.clocks) {
            clocks.lower_to(side, 0);
        }
    }

    /// Takes the time that one player waited off the clock of the one who was away.
    fn charge_absence(&mut self, logged: Logged, waited: u32, left_at_the_drop: u32) {
        let unaware = logged.unaware();
        let crossed = unaware.get(logged.entry().seen..).unwrap_or_default();
        // While both waited, it was only the line that had failed.
        let own_wait = |entry: &Entry| match entry.act {
            Act::Wait { waited, .. } => waited,
            _ => 0,
        };
        let away = crossed.iter().map(own_wait).fold(waited, u32::saturating_sub);
        let grace = milliseconds(GRACE);
        let has_left = unaware.last().is_some_and(|entry| entry.act == Act::Leave);
        let charge = if has_left || away >= grace { away } else { 0 };
        // An entry of their own says what their clock had.
        let is_settled = charge == 0 && !crossed.is_empty();
        if is_settled || self.mover().is_none() || self.is_adjourned {
            return;
        }
        let left = left_at_the_drop.saturating_sub(charge).max(left_at_the_drop.min(grace));
        let absent = self.side(!logged.author);
        if let Some(clocks) = &mut self.clocks {
            clocks.lower_to(absent, left);
        }
    }
}
