//! Games that a value network plays against itself, for networks to learn from.

use chacha20::ChaCha12Rng;
use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::cpu::estimating::lookahead::{Lookahead, Turn};
use crate::cpu::estimating::lookahead_table::LookaheadTable;
use crate::cpu::estimating::node::{Node, without_win};
use crate::cpu::limit::Limit;

const NODES_PER_MOVE: u64 = 400;
const MOST_RANDOM_OPENING_MOVES: usize = 10;
const RANDOM_MOVES: f64 = 0.06;
/// How much of a board's value comes from how the game went on, and not from its own search.
const OUTCOME_WEIGHT: f32 = 0.75;

/// The boards of one game from the last to the first, each with its value in hindsight.
/// `go_on` gives the board to play on from after each move, or ends the game there.
pub fn play<N: Node>(
    start: N,
    network: &N::Network,
    rng: &mut ChaCha12Rng,
    go_on: impl Fn(N) -> Option<N>,
) -> Vec<(N, f32)> {
    let (table, no_limit) = (LookaheadTable::for_nodes(64 * NODES_PER_MOVE), Limit::none());
    let opening = rng.random_range(1..=MOST_RANDOM_OPENING_MOVES);
    let (mut next, mut path, mut moves) = (Some(start), Vec::new(), Vec::new());
    while let Some(board) = next {
        let lookahead = Lookahead::new(Some(network), &table, &path, NODES_PER_MOVE, &no_limit);
        let Turn { pits: best, value } = lookahead.best(&board, 1, u8::MAX, |_, _, _| {});
        let is_random = path.len() < opening || rng.random_bool(RANDOM_MOVES);
        let pit = board.moves().choose(rng).filter(|_| is_random).unwrap_or(best[0]);
        path.push(board.key());
        let played = board.play(pit, &path);
        next = played.next.and_then(&go_on);
        // What follows a worse move says nothing of the board's value.
        let has_outcome = pit == best[0] && next.is_some() == played.next.is_some();
        moves.push((board, without_win(value) as f32, has_outcome.then_some(played)));
    }
    let mut later = 0.0;
    let mut boards = Vec::new();
    for (board, value, played) in moves.into_iter().rev() {
        let outcome = played.map_or(value, |played| {
            without_win(played.gain) as f32 + if played.again { later } else { -later }
        });
        later = OUTCOME_WEIGHT * outcome + (1.0 - OUTCOME_WEIGHT) * value;
        boards.push((board, later));
    }
    boards
}
