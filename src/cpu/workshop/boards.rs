//! Boards for the networks to learn from.

use chacha20::ChaCha12Rng;
use rand::seq::IteratorRandom;

use crate::cpu::board::{Board, PackedRules};
use crate::engine::{Position, Side};

/// A board from a game with `stones` a pit, after up to `moves` random moves.
pub fn random_board(rules: PackedRules, stones: u8, moves: usize, rng: &mut ChaCha12Rng) -> Board {
    let start = Position::start(stones).expect("the trainers ask for a legal start");
    let mut board = Board::new(&start, Side::South);
    for _ in 0..moves {
        let child = board.pits().choose(rng).map(|pit| board.play(rules, pit));
        board = child.filter(|child| child.stones > 0).map_or(board, |child| child.board);
    }
    board
}
