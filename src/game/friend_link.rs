//! What a saved game keeps about a friend who is somewhere else. `friend/` gives it its meaning.

use std::ops::Not;

use anyhow::{Result, ensure};
use mancala_tui::engine::{Game, Position, Ruleset, Variant};
use serde::{Deserialize, Serialize};

use super::Switches;
use super::clock::TimeControl;
use super::series::Series;
use crate::text::named;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FriendLink {
    /// With the number that tells the game from any other.
    ByMessage(u32),
    Live(Box<Sitting>),
}

impl FriendLink {
    /// Whether both are of one game by message, or of one player's live games on one invitation.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Live(own), Self::Live(other)) => {
                own.invitation.code == other.invitation.code && own.role == other.role
            }
            _ => self == other,
        }
    }
}

/// All the live games that are played on one invitation, as one of the two programs knows them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sitting {
    pub role: Role,
    /// How much of our log the friend is known to have. It is brought up to date when a game ends.
    pub confirmed: usize,
    /// The friend was away and out of time when the game was closed, and has not been heard since.
    #[serde(default, rename = "claimable", skip_serializing_if = "Not::not")]
    pub is_claimable: bool,
    pub logs: Logs,
    /// The host's has the address that it listens on.
    pub invitation: Invitation,
    /// A guest has none until the host has answered.
    pub terms: Option<Terms>,
}

impl Sitting {
    pub fn new(role: Role, invitation: Invitation, terms: Option<Terms>) -> Self {
        Self { role, confirmed: 0, is_claimable: false, logs: Logs::default(), invitation, terms }
    }

    /// Whether the friend may lack something of ours that bears on a game's result.
    pub fn is_unconfirmed(&self) -> bool {
        let unconfirmed = self.logs.of(self.role).iter().skip(self.confirmed);
        let is_about_the_next_game =
            |entry: &Entry| matches!(entry.act, Act::Ask(Request::Again) | Act::Decline);
        !unconfirmed.into_iter().all(is_about_the_next_game)
    }

    /// Whether we asked for another game, and have heard no answer. A yes may have been on its
    /// way, and the friend then sits in a game that needs us.
    pub fn awaits_next_game(&self) -> bool {
        let mut own = self.logs.of(self.role).iter().enumerate();
        own.rfind(|(_, entry)| entry.act != Act::Decline).is_some_and(|(index, last)| {
            let is_answered = self.logs.of(!self.role).iter().any(|it| it.seen > index);
            last.act == Act::Ask(Request::Again) && !is_answered
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Host,
    Guest,
}

impl Not for Role {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Host => Self::Guest,
            Self::Guest => Self::Host,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invitation {
    pub address: String,
    pub code: String,
}

/// How the sitting's first game is played. The host is South in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "WrittenTerms", into = "WrittenTerms")]
pub struct Terms {
    pub ruleset: Ruleset,
    pub start: Position,
    pub clock: Option<TimeControl>,
    pub series: Series,
}

impl Terms {
    pub fn game(&self) -> Game {
        self.ruleset.game(self.start)
    }
}

#[derive(Serialize, Deserialize)]
struct WrittenTerms {
    #[serde(with = "named")]
    game: Variant,
    start: String,
    clock: Option<TimeControl>,
    rules: Switches,
    #[serde(rename = "match")]
    series: Series,
}

impl TryFrom<WrittenTerms> for Terms {
    type Error = anyhow::Error;

    fn try_from(terms: WrittenTerms) -> Result<Self> {
        let start = terms.game.parse(&terms.start)?;
        ensure!(start.mover().is_some(), "the game is over before its first move");
        let ruleset = terms.rules.ruleset(terms.game);
        Ok(Self { ruleset, start, clock: terms.clock, series: terms.series })
    }
}

impl From<Terms> for WrittenTerms {
    fn from(terms: Terms) -> Self {
        Self {
            game: terms.ruleset.variant(),
            start: terms.start.notation(),
            clock: terms.clock,
            rules: Switches::of(terms.ruleset),
            series: terms.series,
        }
    }
}

/// What each player has done, in order. A player only ever adds to their own log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Logs {
    host: Vec<Entry>,
    guest: Vec<Entry>,
}

impl Logs {
    pub fn of(&self, role: Role) -> &[Entry] {
        match role {
            Role::Host => &self.host,
            Role::Guest => &self.guest,
        }
    }

    pub fn of_mut(&mut self, role: Role) -> &mut Vec<Entry> {
        match role {
            Role::Host => &mut self.host,
            Role::Guest => &mut self.guest,
        }
    }

    /// Adds something that a player does, knowing all that is in these logs.
    pub fn add(&mut self, role: Role, act: Act, milliseconds_left: u32) {
        let seen = self.of(!role).len();
        self.of_mut(role).push(Entry { seen, act, milliseconds_left });
    }
}

/// Written as a list of its three fields, since a sitting has hundreds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "(usize, Act, u32)", into = "(usize, Act, u32)")]
pub struct Entry {
    /// How many entries of the other log its author had.
    pub seen: usize,
    pub act: Act,
    /// On its author's clock.
    pub milliseconds_left: u32,
}

impl From<(usize, Act, u32)> for Entry {
    fn from((seen, act, milliseconds_left): (usize, Act, u32)) -> Self {
        Self { seen, act, milliseconds_left }
    }
}

impl From<Entry> for (usize, Act, u32) {
    fn from(entry: Entry) -> Self {
        (entry.seen, entry.act, entry.milliseconds_left)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    /// The pit in this column.
    Sow(u8),
    /// A request is granted once both have asked for the same thing.
    Ask(Request),
    Decline,
    Resign,
    /// Ends a game in which a store holds more than half of the stones.
    Finish,
    /// The author's own time is up.
    OutOfTime,
    /// The author leaves the game while the clocks run.
    Leave,
    /// The author stayed while the line was down for `waited` milliseconds. When it dropped, the
    /// other player had `friend_left`.
    Wait {
        waited: u32,
        friend_left: u32,
    },
    /// The other player is out of time, and has not said so.
    Claim,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Draw,
    /// All but this many moves.
    TakeBack(usize),
    Help,
    Adjourn,
    Again,
}
