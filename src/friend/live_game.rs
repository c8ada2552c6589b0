//! One program's side of a live game: its logs, the line's status, and the time that passes.

use std::mem;
use std::time::Duration;

use mancala_tui::engine::{Ruleset, Side, Variant};

use super::protocol::{Fault, MOST_ENTRIES, SILENCE, State};
use super::standing::{Effect, GRACE, Standing};
use crate::game::friend_link::{Act, Invitation, Request, Role, Sitting, Terms};
use crate::game::{
    Aid, Clocks, FriendLink, SavedGame, Seat, Seats, Series, milliseconds, over_half,
};
use crate::text;

/// So many entries are kept free for the rest of a game's moves.
const ROOM_FOR_A_GAME: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Connection {
    /// The friend has not been heard since this program opened the game, or woke up.
    Calling,
    Up,
    /// The line dropped while this player was at the board.
    Down {
        waited: Duration,
    },
    /// The friend's copy has things of ours that this one lacks. Only the player can say whether
    /// they did them, on another computer perhaps.
    Behind(Box<State>),
    /// The same the other way round.
    Ahead,
    Refused(Fault),
    /// The line cannot be opened, for this reason.
    Failed(String),
}

/// What has happened that the board alone does not show.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Granted(Request),
    /// The friend says no.
    Declined,
    /// Each claimed while the line was down.
    BothClaimed,
    /// With the game that ended, in its last state.
    NextGame(Box<SavedGame>),
}

/// Why the player cannot do something now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    NotConnected,
    Unanswered,
    GameIsOver,
    /// The request makes no sense as the game stands.
    Untimely(Request),
    NoClaim,
    /// No store holds more than half of the stones.
    Undecided,
    SittingIsFull,
}

pub struct LiveGame {
    sitting: Sitting,
    pub own_name: String,
    friend_name: String,
    standing: Standing,
    line: Connection,
    /// How much of our log the friend's latest state had.
    friend_has: usize,
    /// What the mover has used since their clock was last written in a log.
    thinking: Duration,
    /// Whether the latest save failed. The friend then hears nothing, and may not know that it is
    /// their turn, so their clock stands still.
    pub is_unsaved: bool,
}

impl LiveGame {
    pub fn new(sitting: Sitting, own_name: String, friend_name: String) -> Self {
        let standing = Standing::replay(&terms_of(&sitting), &sitting.logs, |_, _| {});
        Self {
            friend_has: sitting.confirmed,
            sitting,
            own_name,
            friend_name,
            standing,
            line: Connection::Calling,
            thinking: Duration::ZERO,
            is_unsaved: false,
        }
    }

    pub fn role(&self) -> Role {
        self.sitting.role
    }

    pub fn side(&self) -> Side {
        self.standing.side(self.role())
    }

    pub fn invitation(&self) -> &Invitation {
        &self.sitting.invitation
    }

    pub fn line(&self) -> &Connection {
        &self.line
    }

    pub fn is_up(&self) -> bool {
        self.line == Connection::Up
    }

    /// False for a guest who has yet to hear from the host.
    pub fn has_terms(&self) -> bool {
        self.sitting.terms.is_some()
    }

    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    pub fn own_request(&self) -> Option<Request> {
        self.standing.request(self.role())
    }

    pub fn friends_request(&self) -> Option<Request> {
        self.standing.request(!self.role())
    }

    pub fn is_own_turn(&self) -> bool {
        self.is_up() && self.standing.mover() == Some(self.side())
    }

    /// Whether the game has an ending that the friend may not know.
    pub fn is_undelivered(&self) -> bool {
        self.standing.mover().is_none() && self.sitting.is_unconfirmed()
    }

    /// What to tell the friend, once [`LiveGame::saved`] is on the disk.
    pub fn state(&self) -> State {
        let Sitting { terms, logs, .. } = &self.sitting;
        State { name: self.own_name.clone(), terms: *terms, logs: logs.clone() }
    }

    pub fn saved(&self) -> SavedGame {
        self.saved_as(&self.standing, self.sitting.clone())
    }

    fn saved_as(&self, standing: &Standing, sitting: Sitting) -> SavedGame {
        let link = FriendLink::Live(sitting.into());
        let friend = Seat::Friend { name: self.friend_name.clone(), link };
        let seats = Seats::against(friend, standing.side(self.role()), &self.own_name);
        let mut saved = SavedGame::new(&standing.game, seats, standing.early_end);
        saved.clocks.clone_from(&standing.clocks);
        saved.series = Some(standing.series);
        if standing.allows_help {
            saved.assistance.note_aid(Aid::Hint);
        }
        if standing.has_taken_back {
            saved.assistance.note_aid(Aid::Undo);
        }
        saved
    }

    /// Does something in the player's name.
    pub fn act(&mut self, act: Act) -> Result<Vec<Change>, Refusal> {
        self.check(act)?;
        let before = self.sitting.clone();
        self.log(act);
        Ok(self.catch_up_from(before))
    }

    fn check(&self, act: Act) -> Result<(), Refusal> {
        let room = MOST_ENTRIES.saturating_sub(self.sitting.logs.of(self.role()).len());
        let is_offline = matches!(self.line, Connection::Calling | Connection::Down { .. });
        match act {
            Act::Claim if !self.may_claim() => Err(Refusal::NoClaim),
            Act::Finish | Act::Resign if self.standing.mover().is_none() => {
                Err(Refusal::GameIsOver)
            }
            Act::Finish if over_half(self.standing.game.position()).is_none() => {
                Err(Refusal::Undecided)
            }
            // An ending waits in the log until the line is back.
            Act::Claim | Act::Resign | Act::Finish if is_offline && room > 0 => Ok(()),
            _ if !self.is_up() => Err(Refusal::NotConnected),
            _ if room == 0 => Err(Refusal::SittingIsFull),
            Act::Ask(_) if room < ROOM_FOR_A_GAME => Err(Refusal::SittingIsFull),
            Act::Ask(request) if self.friends_request() == Some(request) => Ok(()),
            Act::Ask(request) if !self.standing.may_ask(self.role(), request) => {
                let is_over = self.standing.mover().is_none();
                Err(if is_over { Refusal::GameIsOver } else { Refusal::Untimely(request) })
            }
            Act::Ask(_) if self.own_request().is_some() => Err(Refusal::Unanswered),
            _ => Ok(()),
        }
    }

    fn log(&mut self, act: Act) {
        let left = self.clocks_at_the_drop().map_or(0, |it| it.milliseconds_left(self.side()));
        let role = self.role();
        if self.sitting.logs.of(role).len() < MOST_ENTRIES {
            self.sitting.logs.add(role, act, left);
        }
    }

    /// Works out the standing anew, and says what the entries since `before` did.
    fn catch_up_from(&mut self, before: Sitting) -> Vec<Change> {
        let terms = terms_of(&self.sitting);
        // A new entry that crossed an old one can give the old one its effect.
        let mut known = Vec::new();
        Standing::replay(&terms, &before.logs, |it, _| known.push((it.author, it.index)));
        let mut effects = Vec::new();
        let standing = Standing::replay(&terms, &self.sitting.logs, |it, effect| {
            if !known.contains(&(it.author, it.index)) {
                effects.push((it.author, effect));
            }
        });
        let old = mem::replace(&mut self.standing, standing);
        if old.game != self.standing.game || movers_time(&old) != movers_time(&self.standing) {
            self.thinking = Duration::ZERO;
        }
        let change = |(author, effect)| match effect {
            Effect::Granted(request) => Some(Change::Granted(request)),
            Effect::Declined => (author != self.role()).then_some(Change::Declined),
            Effect::BothClaimed => Some(Change::BothClaimed),
            // The finished game's file keeps logs that end with that game.
            Effect::NextGame(finished) => {
                Some(Change::NextGame(self.saved_as(&finished, before.clone()).into()))
            }
        };
        effects.into_iter().filter_map(change).collect()
    }

    /// Takes the friend's word for their own log, and for nothing else.
    pub fn hear(&mut self, state: State) -> Result<Vec<Change>, Fault> {
        let before = self.sitting.clone();
        self.log_wait();
        self.sitting.is_claimable = false;
        let verdict = self.take_in(state);
        self.line = verdict.clone().unwrap_or_else(Connection::Refused);
        if before.terms.is_none() {
            // The games that were played before this guest came are not theirs to keep.
            self.catch_up_from(self.sitting.clone());
            return verdict.map(|_| Vec::new());
        }
        let changes = self.catch_up_from(before);
        self.confirm_if_over();
        verdict.map(|_| changes)
    }

    /// Returns what the state says of the line.
    fn take_in(&mut self, state: State) -> Result<Connection, Fault> {
        state.check()?;
        let own = self.role();
        self.friend_name = text::name(&state.name).unwrap_or(super::UNNAMED.into());
        match (self.sitting.terms, state.terms) {
            (None, None) => return Err(Fault::NoGame),
            // A new guest has nothing to tell, and nothing of their own to defend.
            (Some(_), None) => return Ok(Connection::Up),
            (None, Some(_)) => {
                self.sitting.terms = state.terms;
                self.sitting.logs = state.logs;
                self.friend_has = self.sitting.logs.of(own).len();
                return Ok(Connection::Up);
            }
            (Some(_), Some(_)) => {}
        }
        let logs = &self.sitting.logs;
        if self.sitting.terms != state.terms || !logs.of(own).starts_with(state.logs.of(own)) {
            return Ok(Connection::Behind(state.into()));
        }
        if !state.logs.of(!own).starts_with(logs.of(!own)) {
            return Ok(Connection::Ahead);
        }
        *self.sitting.logs.of_mut(!own) = state.logs.of(!own).to_vec();
        self.friend_has = state.logs.of(own).len();
        Ok(Connection::Up)
    }

    /// Only then, so that the file is not written again for every move that arrives.
    fn confirm_if_over(&mut self) {
        if self.standing.mover().is_none() {
            self.sitting.confirmed = self.sitting.confirmed.max(self.friend_has);
        }
    }

    /// Goes on from the friend's copy, if the line is [`Connection::Behind`].
    pub fn take_friends_copy(&mut self) -> Vec<Change> {
        let Connection::Behind(state) = self.line.clone() else { return Vec::new() };
        let old = self.saved();
        let earlier_games = self.standing.earlier_games;
        self.sitting.terms = state.terms;
        self.sitting.logs = state.logs;
        self.sitting.confirmed = self.sitting.logs.of(self.role()).len();
        self.friend_has = self.sitting.confirmed;
        self.line = Connection::Up;
        self.catch_up_from(self.sitting.clone());
        let is_same_game = earlier_games == self.standing.earlier_games
            && old.start == *self.standing.game.start();
        if is_same_game { Vec::new() } else { vec![Change::NextGame(old.into())] }
    }

    /// The system has chosen the host's port, which the game must keep from now on.
    pub fn listen_on(&mut self, address: String) {
        self.sitting.invitation.address = address;
    }

    pub fn drop_line(&mut self) {
        self.line = match self.line {
            Connection::Up => Connection::Down { waited: Duration::ZERO },
            Connection::Down { waited } => Connection::Down { waited },
            _ => Connection::Calling,
        };
    }

    /// The line dropped because this program was suspended, so it is not the friend who was away.
    pub fn wake_up(&mut self) {
        self.line = Connection::Calling;
    }

    pub fn fail(&mut self, reason: String) {
        self.line = Connection::Failed(reason);
    }

    /// Writes down the time that was used, or waited, before the game is closed.
    pub fn leave(&mut self) {
        let before = self.sitting.clone();
        self.sitting.is_claimable = self.may_claim();
        self.log_wait();
        if self.runs_a_clock() {
            self.log(Act::Leave);
        }
        if self.friends_request() == Some(Request::Again) {
            self.log(Act::Decline);
        }
        self.line = Connection::Calling;
        self.catch_up_from(before);
    }

    fn log_wait(&mut self) {
        if let Connection::Down { waited } = self.line
            && let Some(clocks) = self.clocks_at_the_drop()
            && self.standing.clocks_run()
        {
            let friend_left = clocks.milliseconds_left(!self.side());
            self.log(Act::Wait { waited: milliseconds(waited), friend_left });
        }
    }

    pub fn runs_a_clock(&self) -> bool {
        self.standing.clocks_run() && matches!(self.line, Connection::Up | Connection::Down { .. })
    }

    /// Each program declares its own player's loss on time, so a short delay costs nothing.
    pub fn pass_time(&mut self, time: Duration) {
        if !self.runs_a_clock() {
            return;
        }
        // For the rest of a longer gap the program was suspended, and the friend keeps the time.
        let time = time.min(SILENCE);
        let is_friends_turn = !self.is_own_turn();
        match &mut self.line {
            Connection::Down { waited } => *waited += time,
            _ if self.is_unsaved && is_friends_turn => {}
            _ => self.thinking += time,
        }
        let is_out = self.clocks().is_some_and(|clocks| clocks.left(self.side()).is_zero());
        if is_out && self.is_own_turn() {
            let _ = self.act(Act::OutOfTime);
        }
    }

    /// As they stand now. While the line is down, only the friend's runs.
    pub fn clocks(&self) -> Option<Clocks> {
        let mut clocks = self.clocks_at_the_drop()?;
        if let Connection::Down { waited } = self.line
            && self.standing.clocks_run()
        {
            clocks.spend(!self.side(), waited);
        }
        if self.sitting.is_claimable && self.standing.clocks_run() {
            clocks.lower_to(!self.side(), 0);
        }
        Some(clocks)
    }

    /// Or now, while the line is up.
    fn clocks_at_the_drop(&self) -> Option<Clocks> {
        let mut clocks = self.standing.clocks.clone()?;
        if let Some(mover) = self.standing.mover() {
            clocks.spend(mover, self.thinking);
        }
        Some(clocks)
    }

    /// Whether the friend said that they were leaving, and has not been back.
    pub fn has_friend_left(&self) -> bool {
        let last = self.sitting.logs.of(!self.role()).last();
        !self.is_up() && last.is_some_and(|entry| entry.act == Act::Leave)
    }

    pub fn has_claimed(&self) -> bool {
        self.sitting.logs.of(self.role()).last().is_some_and(|entry| entry.act == Act::Claim)
    }

    /// Whether the friend is out of time, and away or silent about it.
    pub fn may_claim(&self) -> bool {
        let is_away = match self.line {
            Connection::Down { waited } => waited >= GRACE || self.has_friend_left(),
            // A program whose disk is full stays on the line, and can say nothing.
            Connection::Up => {
                movers_time(&self.standing).is_some_and(|it| self.thinking >= it + GRACE)
            }
            _ => self.sitting.is_claimable,
        };
        is_away && self.is_friend_out_of_time()
    }

    pub fn is_friend_out_of_time(&self) -> bool {
        let is_out = self.clocks().is_some_and(|clocks| clocks.left(!self.side()).is_zero());
        self.standing.clocks_run() && is_out
    }
}

/// A guest who has none yet sits before the usual start.
fn terms_of(sitting: &Sitting) -> Terms {
    sitting.terms.unwrap_or_else(|| Terms {
        ruleset: Ruleset::default(),
        start: Variant::default().start(),
        clock: None,
        series: Series::default(),
    })
}

fn movers_time(standing: &Standing) -> Option<Duration> {
    Some(standing.clocks.as_ref()?.left(standing.mover()?))
}
