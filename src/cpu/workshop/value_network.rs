//! Teaches master's network of Oware or Toguz Kumalak from games that it plays against itself.

use chacha20::ChaCha12Rng;
use multiversion::multiversion;
use rand::SeedableRng;

use super::gradient_descent::{add_scaled, descend, dot, rounded, unrounded};
use super::{Training, self_play};
use crate::cpu::cyclic_board::CyclicBoard;
use crate::cpu::estimating::cyclic_endgame;
use crate::cpu::estimating::inputs::{WIDE_INPUTS, wide_inputs};
use crate::cpu::estimating::network::STONE;
use crate::cpu::estimating::node::Node;
use crate::cpu::estimating::trained_networks::{CyclicNetwork, WIDE_UNITS};
use crate::cpu::limit::Limit;

const PASSES: usize = 4;
const RATE: f32 = 0.001;
/// An error of more stones than this pulls no harder. Such a board hides a trick, as a rule.
const LARGEST_ERROR: f32 = 4.0;

/// Improves the network of `start`'s game, and returns its file.
pub fn train(start: CyclicBoard, training: &Training) -> Vec<u8> {
    let Training { rounds, time, report, .. } = *training;
    let CyclicNetwork::Wide(network) = start.network() else { unreachable!("master's is wide") };
    let mut rows = unrounded(network);
    let mut samples = Vec::new();
    let mut rng = ChaCha12Rng::seed_from_u64(rounds);
    for round in 1..=rounds {
        let network = CyclicNetwork::Wide(rounded(&rows));
        let limit = Limit::none().within(time);
        while !limit.is_reached() {
            samples.extend(self_play::play(start, &network, &mut rng, go_on));
        }
        let step = |(board, value): &_, rate| step(&mut rows, board, *value, rate);
        let error = descend(&mut samples, PASSES, RATE, &mut rng, step);
        report(&format!("round {round}: error {error:.3} over {} boards", samples.len()));
    }
    rounded::<WIDE_INPUTS, WIDE_UNITS>(&rows).to_bytes()
}

/// The board to play on from, or `None` once the endgame table takes over. The network does not see
/// the stores, so each board is played as if they were level.
fn go_on(board: CyclicBoard) -> Option<CyclicBoard> {
    cyclic_endgame::margin(&board).is_none().then(|| board.without_stores())
}

/// Moves the network of `Network::evaluate_squares` towards `value`. Returns its error in stones.
#[multiversion(targets("x86_64+avx2+fma"))]
fn step(rows: &mut [[f32; WIDE_UNITS]], board: &CyclicBoard, value: f32, rate: f32) -> f32 {
    let (inputs, count) = wide_inputs(board);
    let mut hidden = [0.0; WIDE_UNITS];
    for &input in &inputs[..count] {
        add_scaled(&mut hidden, &rows[input], 1.0);
    }
    let mut slopes = [0.0; WIDE_UNITS];
    for (unit, (slope, sum)) in slopes.iter_mut().zip(&hidden).enumerate() {
        *slope = if unit < WIDE_UNITS / 2 { sum.max(0.0) } else { -sum.max(0.0) };
    }
    let error = dot(&hidden, &slopes) - value / STONE as f32;
    for &input in &inputs[..count] {
        add_scaled(&mut rows[input], &slopes, -rate * error.clamp(-LARGEST_ERROR, LARGEST_ERROR));
    }
    error.abs()
}
