//! Makes the CPU's files in `assets/`. Built only with the `workshop` feature, for the example of
//! that name, and not part of the stable API.

mod books;
mod chances;
mod endings;
mod fair_starts;
mod gradient_descent;
mod order_network;
mod packed_value_network;
mod puzzles;
mod self_play;
#[cfg(test)]
mod tests;
mod value_network;

use std::time::Duration;

pub use self::books::{
    Scope, avalanche_book, kalah_book, mangala_book, no_capture_book, six_stones_book, starts_book,
};
pub use self::chances::chances;
pub use self::endings::endings;
pub use self::fair_starts::fair_starts;
pub use self::puzzles::puzzles;

use crate::cpu::playing::root::{Root, RootBoard};
use crate::engine::Ruleset;

/// How long a network is trained.
pub struct Training<'a> {
    pub rounds: u64,
    /// For the samples of each round.
    pub time: Duration,
    /// The most stones in the table of endings that the samples end in.
    pub most_tabled: usize,
    /// In Kalah and Turkish Mangala, whether to train the network that values boards, and not the
    /// one that orders moves.
    pub values: bool,
    /// Called after each round, with a line on the fit.
    pub report: &'a dyn Fn(&str),
}

/// Improves the network that guides a game's search, and returns its file.
pub fn train(ruleset: Ruleset, training: &Training) -> Vec<u8> {
    let root = Root::new(&ruleset.new_game()).expect("a start is in play");
    match root.board {
        RootBoard::Packed(start) if training.values => {
            packed_value_network::train(start.rules, training)
        }
        RootBoard::Packed(start) => order_network::train(start.rules, training),
        RootBoard::Cyclic(start) => value_network::train(start.board, training),
    }
}
