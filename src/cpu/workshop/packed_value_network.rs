//! Teaches the value network of a family of Kalah's rules, from games that it plays against itself.

use chacha20::ChaCha12Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::gradient_descent::{add_scaled, descend, dot, rounded, unrounded};
use super::{Training, self_play};
use crate::cpu::estimating::inputs::value_inputs;
use crate::cpu::estimating::network::{STONE, VALUE_UNIT};
use crate::cpu::estimating::node::PackedNode;
use crate::cpu::estimating::trained_networks::Family;
use crate::cpu::limit::Limit;
use crate::cpu::packed_board::{ONES, PackedBoard, PackedRow, PackedRules};

const INPUTS: usize = 512;
const UNITS: usize = 32;
const PASSES: usize = 4;
const RATE: f32 = 0.004;
/// The part of the games that go to the other rules of the family.
const RELATIVES: f64 = 0.5;

/// Improves the value network of these rules' family, and returns its file.
pub fn train(rules: PackedRules, training: &Training) -> Vec<u8> {
    let family = Family::of(rules);
    let relatives = Vec::from_iter(PackedRules::all().filter(|&other| Family::of(other) == family));
    let mut rows = unrounded(&family.networks().value);
    let mut rng = ChaCha12Rng::seed_from_u64(training.rounds);
    for round in 1..=training.rounds {
        let network = rounded(&rows);
        let limit = Limit::none().within(training.time);
        let mut samples = Vec::new();
        while !limit.is_reached() {
            let relative = *relatives.choose(&mut rng).expect("a family has rules");
            let rules = if rng.random_bool(RELATIVES) { relative } else { rules };
            let stones = *family.starts().choose(&mut rng).expect("a family has starts");
            let row = PackedRow::from(stones) * ONES;
            let start = PackedNode { rules, board: PackedBoard { mine: row, theirs: row } };
            samples.extend(self_play::play(start, &network, &mut rng, Some));
        }
        let step = |(node, value): &_, rate| step(&mut rows, node, *value, rate);
        let error = descend(&mut samples, PASSES, RATE, &mut rng, step);
        (training.report)(&format!(
            "round {round}: error {error:.3} over {} boards",
            samples.len()
        ));
    }
    rounded::<INPUTS, UNITS>(&rows).to_bytes()
}

/// Moves the network of `Network::evaluate` towards `value`. Returns its error in stones.
fn step(rows: &mut [[f32; UNITS]], node: &PackedNode, value: f32, rate: f32) -> f32 {
    let inputs = value_inputs(node.rules, node.board);
    let mut sums = [0.0; UNITS];
    for &input in &inputs {
        add_scaled(&mut sums, &rows[input], 1.0);
    }
    let hidden = sums.map(|sum| sum.max(0.0));
    let output = rows[INPUTS];
    let error = dot(&hidden, &output) - value / (STONE * VALUE_UNIT) as f32;
    let pull = -rate * error.clamp(-1.0, 1.0);
    let slopes = std::array::from_fn(|unit| if sums[unit] > 0.0 { output[unit] } else { 0.0 });
    add_scaled(&mut rows[INPUTS], &hidden, pull);
    for &input in &inputs {
        add_scaled(&mut rows[input], &slopes, pull);
    }
    error.abs() * VALUE_UNIT as f32
}
