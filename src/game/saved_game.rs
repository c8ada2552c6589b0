//! A game as it is kept: who played it, its moves, and what its result is worth.

use std::collections::BTreeMap;
use std::sync::Arc;

use mancala_tui::cpu::Level;
use mancala_tui::engine::{Game, Pit, Position};

use super::assistance::{Aid, Assistance};
use super::clock::Clocks;
use super::friend_link::Remote;
use super::outcome::{EarlyEnd, Outcome};
use super::ruleset::Ruleset;
use super::seats::Seats;
use super::starts;
use super::variations::Variations;

/// What an imported record said about its game, such as the event and the players' full names.
pub type Tags = BTreeMap<String, String>;

/// A game whose moves are known to be legal. Unlike a [`Game`], thousands fit in little memory.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedGame {
    pub seats: Seats,
    pub ruleset: Ruleset,
    pub start: Position,
    pub position: Position,
    pub early_end: Option<EarlyEnd>,
    pub assistance: Assistance,
    pub tags: Arc<Tags>,
    /// A record's side lines and comments.
    pub variations: Arc<Variations>,
    pub clocks: Option<Clocks>,
    /// Present when a friend has one of the seats.
    pub remote: Option<Box<Remote>>,
    moves: Box<[Pit]>,
}

impl SavedGame {
    pub fn new(game: &Game, seats: Seats, early_end: Option<EarlyEnd>) -> Self {
        let has_cpu_moved = game.sowings().iter().any(|sowing| !seats.is_person(sowing.side));
        let weakest = seats.level().filter(|_| has_cpu_moved);
        Self {
            assistance: Assistance { weakest, aids: Vec::new() },
            seats,
            ruleset: Ruleset::of(game),
            start: *game.start(),
            position: *game.position(),
            early_end,
            tags: Arc::default(),
            variations: Arc::default(),
            clocks: None,
            remote: None,
            moves: game.sowings().iter().map(|sowing| sowing.pit).collect(),
        }
    }

    pub fn game(&self) -> Game {
        let mut game = self.ruleset.game(self.start);
        game.play_all(&self.moves).expect("the moves came from a game");
        game
    }

    pub fn moves(&self) -> &[Pit] {
        &self.moves
    }

    /// Tells this game from any that went differently.
    pub fn identity(&self) -> String {
        let moves: String = self.moves.iter().map(Pit::to_string).collect();
        format!("{} {moves}", self.ruleset.identity(&self.start))
    }

    /// The level that a game against the CPU counts under.
    pub fn level(&self) -> Option<Level> {
        self.seats.level().map(|level| self.assistance.weakest.unwrap_or(level))
    }

    pub fn was_helped(&self) -> bool {
        !self.assistance.aids.is_empty()
    }

    pub fn had_head_start(&self) -> bool {
        self.assistance.aids.contains(&Aid::HeadStart)
    }

    /// Whether it has a result that goes into tallies and offers. A game from an uneven position
    /// says nothing about who is stronger. Nor does a win before the CPU has moved.
    pub fn counts(&self) -> bool {
        let is_walkover = self.seats.level().is_some()
            && self.assistance.weakest.is_none()
            && self.outcome() == Some(Outcome::Won(self.seats.viewer()));
        let is_fair = || self.had_head_start() || starts::is_even(self.ruleset, &self.start);
        self.outcome().is_some() && !is_walkover && is_fair()
    }

    pub fn is_under_way(&self) -> bool {
        !self.is_blank() && self.outcome().is_none()
    }

    /// Whether there is nothing to keep it for.
    pub fn is_blank(&self) -> bool {
        self.moves.is_empty() && self.remote.is_none() && self.tags.is_empty()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::of(&self.position, self.early_end)
    }
}
