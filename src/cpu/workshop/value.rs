//! Teaches the value network what a deeper search, guided by its last version, finds.

use chacha20::ChaCha12Rng;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::boards::random_board;
use super::fit::Sample;
use crate::cpu::board::PackedRules;
use crate::cpu::estimating::inputs::value_inputs;
use crate::cpu::estimating::lookahead::Lookahead;
use crate::cpu::estimating::lookahead_table::LookaheadTable;
use crate::cpu::estimating::network::{Network, OUTPUTS, STONE, VALUE_UNIT};
use crate::cpu::estimating::node::Packed;
use crate::cpu::limit::Limit;

const NODES_PER_SAMPLE: u64 = 1500;

pub struct ValueSample<const N: usize> {
    inputs: [u16; N],
    count: u8,
    value: f32,
}

impl<const N: usize> ValueSample<N> {
    /// The first `count` inputs are on.
    pub fn new((inputs, count): ([usize; N], usize), value: f32) -> Self {
        Self {
            inputs: inputs.map(|input| input as u16),
            count: count as u8,
            value: value / (STONE * VALUE_UNIT) as f32,
        }
    }
}

impl<const N: usize> Sample for ValueSample<N> {
    fn inputs(&self) -> &[u16] {
        &self.inputs[..self.count.into()]
    }

    fn loss(&self, outputs: [f32; OUTPUTS]) -> (f32, [f32; OUTPUTS]) {
        let error = outputs[0] - self.value;
        let mut gradient = [0.0; OUTPUTS];
        gradient[0] = error.clamp(-1.0, 1.0);
        (error.abs() * VALUE_UNIT as f32, gradient)
    }
}

/// Gathers samples until `limit`, from games that `network` plays against itself with some random
/// moves.
pub fn gather(
    rules: PackedRules,
    network: &Network,
    limit: &Limit,
    rng: &mut ChaCha12Rng,
) -> Vec<ValueSample<15>> {
    let mut samples = Vec::new();
    let no_limit = Limit::none();
    while !limit.is_reached() {
        let mut board = random_board(rules, rng.random_range(3..=10), rng.random_range(0..4), rng);
        while board.stones() > 0 {
            let table = LookaheadTable::for_nodes(NODES_PER_SAMPLE);
            let lookahead = Lookahead::new(Some(network), &table, &[], NODES_PER_SAMPLE, &no_limit);
            let (best, value) = lookahead.best(&Packed { rules, board }, 1);
            samples.push(ValueSample::new((value_inputs(rules, board), 15), value as f32));
            let random_pit = board.pits().choose(rng).filter(|_| rng.random_bool(0.25));
            board = board.play(rules, random_pit.unwrap_or(best[0])).board;
        }
    }
    samples
}
