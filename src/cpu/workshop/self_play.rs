//! Games that a value network plays against itself, for networks to learn from.

use chacha20::ChaCha12Rng;
use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::cpu::estimating::lookahead::{Lookahead, LookaheadTable};
use crate::cpu::estimating::node::{Node, Played, without_win};
use crate::cpu::limit::Limit;

const NODES_PER_MOVE: u64 = 400;
const MOST_RANDOM_OPENING_MOVES: usize = 10;
const RANDOM_MOVES: f64 = 0.06;
/// How much of a board's value comes from how the game went on, and not from its own search.
const OUTCOME_WEIGHT: f32 = 0.75;

/// A board that a game passed through.
struct Visit<N> {
    board: N,
    /// What its own search made of it.
    value: f32,
    /// The move that was made, if the rest of the game says anything of the board's value.
    played: Option<Played<N>>,
}

/// The boards of one game from the last to the first, each with its value in hindsight.
/// `go_on` gives the board to play on from after each move, or ends the game there.
pub fn play<N: Node>(
    start: N,
    network: &N::Network,
    rng: &mut ChaCha12Rng,
    go_on: impl Fn(N) -> Option<N>,
) -> Vec<(N, f32)> {
    let table = LookaheadTable::for_nodes(64 * NODES_PER_MOVE);
    let no_limit = Limit::none();
    let opening = rng.random_range(1..=MOST_RANDOM_OPENING_MOVES);
    let mut path = Vec::new();
    let mut visits = Vec::new();
    let mut next = Some(start);
    while let Some(board) = next {
        let lookahead = Lookahead::new(Some(network), &table, &path, NODES_PER_MOVE, &no_limit);
        let best = lookahead.best(&board, 1, u8::MAX, |_, _, _| {});
        let is_random = path.len() < opening || rng.random_bool(RANDOM_MOVES);
        let random_pit = board.moves().choose(rng).expect("a board in play has a move");
        let pit = if is_random { random_pit } else { best.pits[0] };
        path.push(board.key());
        let played = board.play(pit, &path);
        next = played.next.and_then(&go_on);
        // What follows a worse move says nothing of the board's value.
        let is_cut_short = played.next.is_some() && next.is_none();
        let has_outcome = pit == best.pits[0] && !is_cut_short;
        let value = without_win(best.value) as f32;
        visits.push(Visit { board, value, played: has_outcome.then_some(played) });
    }
    in_hindsight(visits)
}

/// Works back from the end, blending each board's own value with that of the board after it.
fn in_hindsight<N>(visits: Vec<Visit<N>>) -> Vec<(N, f32)> {
    let mut later = 0.0;
    let mut boards = Vec::new();
    for Visit { board, value, played } in visits.into_iter().rev() {
        let outcome = match played {
            Some(played) if played.again => without_win(played.gain) as f32 + later,
            Some(played) => without_win(played.gain) as f32 - later,
            None => value,
        };
        later = OUTCOME_WEIGHT * outcome + (1.0 - OUTCOME_WEIGHT) * value;
        boards.push((board, later));
    }
    boards
}
