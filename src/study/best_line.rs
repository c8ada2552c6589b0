//! The best line on the analysis board, which stays put while someone follows it.

use mancala_tui::cpu::Solution;
use mancala_tui::engine::{Game, Pit, Sowing, turns};

use crate::game::pits_of;

/// A game played on by both sides' best moves.
#[derive(Clone)]
pub struct BestLine {
    game: Game,
    /// How many of its moves came before the line.
    from: usize,
    is_proven: bool,
}

/// A place in the best line.
pub struct Following<'a> {
    /// From the start of the mover's turn to the end of the line.
    pub sowings: &'a [Sowing],
    /// How many of those have been played.
    pub done: usize,
}

impl Following<'_> {
    /// The mover's whole turn.
    pub fn turn(&self) -> &[Sowing] {
        turns(self.sowings).next().unwrap_or_default()
    }

    pub fn rest_of_turn(&self) -> Vec<Pit> {
        pits_of(&self.turn()[self.done..])
    }
}

impl BestLine {
    /// Someone may be copying a line move by move, so once they have begun only a proof replaces
    /// it.
    pub fn learn(known: &mut Option<Self>, game: &Game, solution: &Solution) {
        let is_proven = solution.score.proven;
        let mut from = game.sowings().len();
        if let Some(line) = known.as_ref().filter(|line| line.at(game).is_some()) {
            let has_begun = line.from < from;
            if line.is_proven || has_begun && !is_proven {
                return;
            }
            from = line.from;
        }
        let mut game = game.clone();
        if game.play_all(&solution.line).is_ok() {
            *known = Some(Self { game, from, is_proven });
        }
    }

    /// `None` unless the game is on this line, with some of it still to come.
    pub fn at(&self, game: &Game) -> Option<Following<'_>> {
        let line = self.game.sowings();
        let played = game.sowings().len();
        let is_on_it = self.game.starts_as(game)
            && (self.from..line.len()).contains(&played)
            && line.starts_with(game.sowings());
        if !is_on_it {
            return None;
        }
        let done = line[self.from..played].iter().rev().take_while(|it| it.goes_again()).count();
        Some(Following { sowings: &line[played - done..], done })
    }
}
