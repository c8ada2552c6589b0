//! Makes the CPU's files in `assets/`. Built only with the `workshop` feature, for the example of
//! that name, and not part of the stable API.

mod books;
mod chances;
mod fair_starts;
mod gradient_descent;
mod ideas;
mod order_network;
mod puzzles;
mod self_play;
mod value_network;

use std::time::Duration;

pub use self::books::{
    avalanche_book, kalah_book, mangala_book, no_capture_book, six_stones_book, starts_book,
};
pub use self::chances::chances;
pub use self::fair_starts::fair_starts;
pub use self::ideas::ideas;
pub use self::puzzles::puzzles;

use crate::cpu::playing::root::{Root, RootBoard};
use crate::engine::{Game, Rules, Variant};

/// Improves the network that guides a game's search, and returns its file. Each round gathers
/// samples for `time` and calls `report` with a line on its fit.
pub fn train(
    variant: Variant,
    switches: Rules,
    rounds: u64,
    time: Duration,
    report: &dyn Fn(&str),
) -> Vec<u8> {
    let root = Root::new(&Game::new(switches, variant.start())).expect("a start is in play");
    match root.board {
        RootBoard::Packed(start) => order_network::train(start.rules, rounds, time, report),
        RootBoard::Cyclic(start) => value_network::train(start.board, rounds, time, report),
    }
}
