//! Teaches the network of Oware or Toguz Kumalak from games that it plays against itself.

use std::time::Duration;

use chacha20::ChaCha12Rng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::fit::Learner;
use super::value::ValueSample;
use crate::cpu::cyclic_board::CyclicBoard;
use crate::cpu::estimating::inputs::wide_inputs;
use crate::cpu::estimating::lookahead::Lookahead;
use crate::cpu::estimating::lookahead_table::LookaheadTable;
use crate::cpu::estimating::node::{CyclicNetwork, Node, without_win};
use crate::cpu::limit::Limit;

const NODES_PER_MOVE: u64 = 300;
const TAUGHT_ROUNDS: u64 = 4;
const FIRST_RATE: f32 = 0.002;
const MOST_RANDOM_OPENING_MOVES: usize = 10;
const RANDOM_MOVES: f64 = 0.04;
/// How much of a board's target comes from how the game went on, and not from its own search.
const OUTCOME_WEIGHT: f32 = 0.75;

/// The first rounds are played by hard's network, and the rest by the one that learns.
pub fn train(start: CyclicBoard, rounds: u64, time: Duration, report: &dyn Fn(&str)) -> Vec<u8> {
    let mut rng = ChaCha12Rng::seed_from_u64(rounds);
    let (mut learner, mut samples) = (Learner::new(&mut rng), Vec::new());
    for round in 0..rounds {
        // Older samples come from weaker play. They are in no order.
        samples.truncate(samples.len() * 2 / 3);
        let (own, limit) = (CyclicNetwork::Wide(learner.network()), Limit::none().within(time));
        while !limit.is_reached() {
            play(
                start,
                if round < TAUGHT_ROUNDS { start.lesser_network() } else { &own },
                &mut samples,
                &mut rng,
            );
        }
        let rate = FIRST_RATE * (1.0 - round as f32 / rounds as f32).powf(1.5);
        let error = learner.pass(&mut samples, rate, &mut rng);
        report(&format!(
            "round {}: error {error:.3} stones over {} boards",
            round + 1,
            samples.len()
        ));
    }
    learner.network().to_bytes()
}

fn play(
    start: CyclicBoard,
    network: &CyclicNetwork,
    samples: &mut Vec<ValueSample<28>>,
    rng: &mut ChaCha12Rng,
) {
    let (table, no_limit) = (LookaheadTable::for_nodes(64 * NODES_PER_MOVE), Limit::none());
    let opening = rng.random_range(2..=MOST_RANDOM_OPENING_MOVES);
    let (mut next, mut path, mut moves) = (Some(start), Vec::new(), Vec::new());
    while let Some(board) = next {
        let lookahead = Lookahead::new(Some(network), &table, &path, NODES_PER_MOVE, &no_limit);
        let (best, value) = lookahead.best(&board, 1);
        let is_random = path.len() < opening || rng.random_bool(RANDOM_MOVES);
        let random_pit = board.moves().choose(rng).filter(|_| is_random);
        path.push(board.key());
        let played = Node::play(&board, random_pit.unwrap_or(best[0]), &path);
        moves.push((board, without_win(value), (!is_random).then_some(without_win(played.gain))));
        next = played.next;
    }
    let mut later = 0.0;
    for (board, value, gain) in moves.into_iter().rev() {
        let outcome = gain.map_or(value as f32, |gain| gain as f32 - later);
        later = OUTCOME_WEIGHT * outcome + (1.0 - OUTCOME_WEIGHT) * value as f32;
        samples.push(ValueSample::new(wide_inputs(&board), later));
    }
}
