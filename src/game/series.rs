//! Several games between the same two people: a match, or a sitting with no set length.

use std::ops::RangeInclusive;

use mancala_tui::engine::{Position, Side};
use serde::{Deserialize, Serialize};

use super::outcome::{Outcome, Tally};
use super::starts;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Series {
    /// The same in each of its games, and in no others.
    pub id: u32,
    /// How many games a match has.
    pub games: Option<u8>,
    /// The games before this one. The first wins are those of whoever is South now.
    pub earlier: Tally,
}

impl Series {
    pub const LENGTHS: RangeInclusive<u8> = 1..=15;

    /// A single game is no match.
    pub fn new(id: u32, games: u8) -> Self {
        Self { id, games: (games > 1).then_some(games), earlier: Tally::default() }
    }

    /// Of the game on the board, from 1.
    pub fn number(self) -> u32 {
        self.earlier.games().saturating_add(1)
    }

    pub fn has_another_game(self) -> bool {
        self.games.is_some_and(|games| self.number() < games.into())
    }

    /// The score with this game's result, if it has one, and with the viewer's wins first.
    pub fn score(self, outcome: Option<Outcome>, viewer: Side) -> Tally {
        let score = outcome.map_or(self.earlier, |it| self.earlier.with(it, Side::South));
        if viewer == Side::South { score } else { score.reversed() }
    }

    /// For the next game, in which the players have changed seats. A match that is over is
    /// followed by a new one.
    pub fn after(self, outcome: Outcome) -> Self {
        let is_over = self.games.is_some() && !self.has_another_game();
        let earlier =
            if is_over { Tally::default() } else { self.score(Some(outcome), Side::North) };
        Self { earlier, ..self }
    }

    /// The start of the next game. It is the same, but a head start changes seats with its owner.
    pub fn next_start(start: &Position) -> Position {
        match start.mover() {
            Some(mover) if starts::has_head_start(start) => {
                starts::with_sides_swapped(start).with_mover(mover)
            }
            _ => *start,
        }
    }
}
