//! Teaches the value network what a deeper search, guided by its last version, finds.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;

use super::boards::random_board;
use super::fit::Sample;
use crate::cpu::estimating::lookahead::Lookahead;
use crate::cpu::estimating::network::{Inputs, Network, OUTPUTS, STONE, VALUE_UNIT, value_inputs};
use crate::cpu::limit::Limit;
use crate::engine::Rules;

const NODES_PER_SAMPLE: u64 = 1500;

pub struct Appraisal {
    inputs: Inputs,
    value: f32,
}

impl Sample for Appraisal {
    fn inputs(&self) -> &[usize] {
        &self.inputs
    }

    fn loss(&self, outputs: [f32; OUTPUTS]) -> (f32, [f32; OUTPUTS]) {
        let error = outputs[0] - self.value;
        let mut gradient = [0.0; OUTPUTS];
        gradient[0] = error.clamp(-1.0, 1.0);
        (error.abs() * VALUE_UNIT as f32, gradient)
    }
}

/// Gathers samples until `limit`, from games that `network` plays against itself with some slips.
pub fn gather(rules: Rules, network: &Network, limit: &Limit, rng: &mut StdRng) -> Vec<Appraisal> {
    let mut samples = Vec::new();
    let unhurried = Limit::none();
    while !limit.is_reached() {
        let mut board = random_board(rules, rng.random_range(3..=10), rng.random_range(0..4), rng);
        while board.stones() > 0 {
            let mut lookahead = Lookahead::new(rules, Some(network), NODES_PER_SAMPLE, &unhurried);
            let (best, value) = lookahead.best(board);
            let value = value as f32 / (STONE * VALUE_UNIT) as f32;
            samples.push(Appraisal { inputs: value_inputs(rules, board), value });
            let slip = board.pits().choose(rng).filter(|_| rng.random_bool(0.25));
            board = board.play(rules, slip.unwrap_or(best[0])).board;
        }
    }
    samples
}
