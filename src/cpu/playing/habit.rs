//! What some levels do without thinking. Each habit is one that a player can learn to punish.

use chacha20::ChaCha12Rng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use crate::engine::{Game, Pit, Sowing};

#[derive(Clone, Copy)]
pub(super) enum Habit {
    /// Takes this share of its free turns, in any order.
    FreeTurns(f64),
    /// Takes the largest, unless that is a lone stone.
    Captures,
}

impl Habit {
    /// `None` if it does not apply to this move.
    pub(super) fn pit(self, game: &Game, seed: u64) -> Option<Pit> {
        let mut rng = ChaCha12Rng::seed_from_u64(seed ^ game.sowings().len() as u64);
        let sowings =
            Vec::from_iter(game.position().legal_pits().flat_map(|pit| game.preview(pit)));
        let free_turn = sowings.iter().filter(|it| it.goes_again()).choose(&mut rng);
        let chosen = match self {
            Self::FreeTurns(share) => free_turn.filter(|_| rng.random_bool(share)),
            Self::Captures => {
                sowings.iter().filter(|it| it.captured() > 1).max_by_key(|it| it.captured())
            }
        };
        chosen.map(|sowing| sowing.pit)
    }
}

/// Another pit in place of one that ends the game to lose it, which even a child would see through.
pub(super) fn without_throwing(game: &Game, pit: Pit) -> Pit {
    let plays_on = |pit: &Pit| {
        let is_lost = |it: Sowing| it.after.mover().is_none() && it.after.margin(it.side) < 0;
        !game.preview(*pit).is_ok_and(is_lost)
    };
    [pit].into_iter().chain(game.position().legal_pits()).find(plays_on).unwrap_or(pit)
}
