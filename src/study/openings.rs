//! What was played next from any position, in all the past games, and how it went.

use std::cmp::Reverse;
use std::hash::{BuildHasher, RandomState};

use mancala_tui::engine::{Game, Pit, Position, Ruleset, Side};
use serde::Serialize;

use crate::game::{Outcome, SavedGame};

/// Every move of every game, by the position that it was played from.
#[derive(Debug, Default)]
pub struct Openings {
    games: Vec<PastGame>,
    /// In order, so that those of one position are found by halving.
    moves: Vec<PastMove>,
    hasher: RandomState,
}

#[derive(Debug)]
struct PastGame {
    /// In lower case.
    players: Vec<String>,
    outcome: Option<Outcome>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct PastMove {
    /// A hash of the rules and the position.
    from: u64,
    pit: Pit,
    game: u32,
}

/// How the games went in which one pit was sown. An unfinished game counts only in `games`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NextMove {
    pub pit: Pit,
    pub results: Results,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Results {
    pub games: u32,
    pub south: u32,
    pub draws: u32,
    pub north: u32,
}

impl Results {
    fn with(mut self, outcome: Option<Outcome>) -> Self {
        self.games += 1;
        match outcome {
            Some(Outcome::Won(Side::South)) => self.south += 1,
            Some(Outcome::Won(Side::North)) => self.north += 1,
            Some(Outcome::Drawn) => self.draws += 1,
            None => {}
        }
        self
    }
}

impl Openings {
    pub fn of(games: impl Iterator<Item = SavedGame>) -> Self {
        let mut openings = Self::default();
        for (game, saved) in (0..).zip(games) {
            for sowing in saved.game().sowings() {
                let from = openings.hash(saved.ruleset, &sowing.before);
                openings.moves.push(PastMove { from, pit: sowing.pit, game });
            }
            let players = saved.real_names().map(str::to_lowercase).collect();
            openings.games.push(PastGame { players, outcome: saved.outcome() });
        }
        openings.moves.sort_unstable();
        // A game that comes back to a position counts once.
        openings.moves.dedup();
        openings
    }

    fn hash(&self, rules: Ruleset, position: &Position) -> u64 {
        self.hasher.hash_one((rules, position))
    }

    /// Whether anyone has this in their name.
    pub fn knows(&self, player: &str) -> bool {
        let player = player.trim().to_lowercase();
        let mut names = self.games.iter().flat_map(|game| &game.players);
        player.is_empty() || names.any(|name| name.contains(&player))
    }

    /// Why there is no next move.
    pub fn why_none(&self, player: &str) -> String {
        match player.trim() {
            "" => "No past game goes on from this position.".into(),
            name if self.knows(name) => format!("No game of {name}'s goes on from this position."),
            name => format!("No past game has a player called {name}."),
        }
    }

    /// From where a game stands, with the most played first. `player` keeps to the games of the
    /// one who has that name or, if nobody has, of all who have it in theirs.
    pub fn after(&self, game: &Game, player: &str) -> Vec<NextMove> {
        let player = player.trim().to_lowercase();
        let is_whole_name = self.games.iter().any(|game| game.players.contains(&player));
        let is_named = |name: &String| *name == player || !is_whole_name && name.contains(&player);
        let is_wanted = |game: &&PastGame| player.is_empty() || game.players.iter().any(is_named);

        let from = self.hash(game.ruleset(), game.position());
        let rest = &self.moves[self.moves.partition_point(|it| it.from < from)..];
        let played = &rest[..rest.partition_point(|it| it.from == from)];
        let mut next = Vec::new();
        for same in played.chunk_by(|one, other| one.pit == other.pit) {
            let games = same.iter().map(|it| &self.games[it.game as usize]).filter(is_wanted);
            let results = games.fold(Results::default(), |sum, game| sum.with(game.outcome));
            if results.games > 0 {
                next.push(NextMove { pit: same[0].pit, results });
            }
        }
        next.sort_by_key(|next| Reverse(next.results.games));
        next
    }
}
