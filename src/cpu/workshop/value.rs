//! Teaches master's network of Oware or Toguz Kumalak from games that it plays against itself.

use std::time::Duration;

use chacha20::ChaCha12Rng;
use rand::SeedableRng;

use super::fit::{Learner, Sample};
use super::self_play;
use crate::cpu::cyclic_board::CyclicBoard;
use crate::cpu::estimating::endings;
use crate::cpu::estimating::inputs::wide_inputs;
use crate::cpu::estimating::network::{OUTPUTS, STONE, VALUE_UNIT};
use crate::cpu::estimating::node::{CyclicNetwork, Node};
use crate::cpu::limit::Limit;

const FIRST_RATE: f32 = 0.001;
/// What a board counts for, beside a close one, if its game is decided or a table has it.
const LEAST_WEIGHT: f32 = 0.1;
/// A board counts half when its likely final margin is this part of all the stones.
const CLOSE: f32 = 0.12;

/// Improves the network of `start`'s game, and returns its file.
pub fn train(start: CyclicBoard, rounds: u64, time: Duration, report: &dyn Fn(&str)) -> Vec<u8> {
    let CyclicNetwork::Wide(network) = start.network() else { unreachable!("master's is wide") };
    let (mut learner, mut samples) = (Learner::from(network), Vec::new());
    let mut rng = ChaCha12Rng::seed_from_u64(rounds);
    for round in 0..rounds {
        // Older samples come from weaker play. They are in no order.
        samples.truncate(samples.len() * 7 / 8);
        let (own, limit) = (CyclicNetwork::Wide(learner.network()), Limit::none().within(time));
        while !limit.is_reached() {
            for (board, value) in self_play::play(start, &own, &mut rng) {
                endings::want(&board);
                samples.push(ValueSample::new(&board, value, start.stones()));
            }
        }
        let rate = FIRST_RATE * (1.0 - round as f32 / rounds as f32).powf(1.5);
        let (error, boards) = (learner.pass(&mut samples, rate, &mut rng), samples.len());
        report(&format!("round {}: error {error:.3} over {boards} boards", round + 1));
    }
    learner.network().to_bytes()
}

struct ValueSample {
    /// The first `count` are on.
    inputs: [u16; 28],
    count: u8,
    value: f32,
    weight: f32,
}

impl ValueSample {
    fn new(board: &CyclicBoard, value: f32, all_stones: i32) -> Self {
        let ((inputs, count), stones) = (wide_inputs(board), value / STONE as f32);
        let distance = (board.lead() as f32 + stones) / (CLOSE * all_stones as f32);
        let closeness = endings::margin(board).map_or(1.0 / (1.0 + distance * distance), |_| 0.0);
        Self {
            inputs: inputs.map(|input| input as u16),
            count: count as u8,
            value: stones / VALUE_UNIT as f32,
            weight: closeness.max(LEAST_WEIGHT),
        }
    }
}

impl Sample for ValueSample {
    fn inputs(&self) -> &[u16] {
        &self.inputs[..self.count.into()]
    }

    fn loss(&self, outputs: [f32; OUTPUTS]) -> (f32, [f32; OUTPUTS]) {
        let error = outputs[0] - self.value;
        let slope = self.weight * error.clamp(-1.0, 1.0);
        (self.weight * error.abs() * VALUE_UNIT as f32, [slope, 0.0, 0.0])
    }
}
