//! What the CPU has found out about the position on the analysis board.

use mancala_tui::cpu::Score;
use mancala_tui::engine::{Game, Pit};

use crate::coach::Scores;

pub struct Search {
    pub scores: Scores,
    pub other_lines: Vec<Vec<Pit>>,
    pub is_running: bool,
    /// How often more thought was asked for.
    pub round: u8,
    /// The cursor follows the best pit until the person moves it.
    pub has_cursor: bool,
    /// How much of the best line was asked for before it was known.
    pub wanted: Option<Stretch>,
}

/// How much of the best line to play.
#[derive(Clone, Copy, PartialEq)]
pub enum Stretch {
    Sowing,
    Turn,
}

impl Search {
    pub fn of(game: &Game) -> Self {
        Self {
            scores: Scores::default(),
            other_lines: Vec::new(),
            is_running: game.position().mover().is_some(),
            round: 0,
            has_cursor: true,
            wanted: None,
        }
    }

    pub fn stop_or_go_on(&mut self) {
        self.is_running = !self.is_running;
        self.round = self.round.saturating_add(self.is_running.into());
    }

    /// The mover's final margin after a pit, as far as it is known.
    pub fn score(&self, pit: Pit) -> Option<Score> {
        self.scores[pit.index()]
    }

    /// A search that starts over must not replace a proof or a deeper estimate.
    pub fn learn(&mut self, scores: Scores) {
        for (known, new) in self.scores.iter_mut().zip(scores) {
            let is_deeper = |old: Score| {
                new.is_some_and(|new| !new.proven && (1..old.depth).contains(&new.depth))
            };
            if new.is_some() && !known.is_some_and(|old| old.proven || is_deeper(old)) {
                *known = new;
            }
        }
    }
}
