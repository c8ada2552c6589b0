//! Teaches the order network to predict the answers, and their costs, that the solver finds.

use std::sync::Mutex;
use std::time::Duration;

use chacha20::ChaCha12Rng;
use rand::RngExt;

use super::boards::random_board;
use super::fit::Sample;
use crate::cpu::board::{Board, PackedRules};
use crate::cpu::estimating::inputs::order_inputs;
use crate::cpu::estimating::network::{Network, OUTPUTS};
use crate::cpu::limit::Limit;
use crate::cpu::proving::observer::Observer;
use crate::cpu::proving::prover::Rigor;
use crate::cpu::proving::solver::{Bounds, Question, Solver};

/// Every search of this many nodes is a sample. Smaller ones, which are far more common, are kept
/// in proportion to their size.
const ALWAYS_KEPT: u64 = 2048;
/// Stones to a pit, drawn evenly from these. A network that has met only small searches orders
/// large ones badly, and those are where a solver spends its time.
const STONES: [u8; 3] = [4, 4, 5];
const TIME_PER_BOARD: Duration = Duration::from_millis(500);

pub struct OrderSample {
    inputs: [u16; 15],
    yes: bool,
    cost: f32,
}

impl Sample for OrderSample {
    fn inputs(&self) -> &[u16] {
        &self.inputs
    }

    fn loss(&self, [odds, cost_of_yes, cost_of_no]: [f32; OUTPUTS]) -> (f32, [f32; OUTPUTS]) {
        const COST_WEIGHT: f32 = 0.3;
        let surprise = 1.0 / (1.0 + (-odds).exp()) - f32::from(u8::from(self.yes));
        let error = if self.yes { cost_of_yes } else { cost_of_no } - self.cost;
        let mut gradient = [surprise, 0.0, 0.0];
        gradient[if self.yes { 1 } else { 2 }] = COST_WEIGHT * error;
        (COST_WEIGHT * error * error / 2.0 - (1.0 - surprise.abs()).max(1e-6).ln(), gradient)
    }
}

/// The searches that a solver has finished.
#[derive(Default)]
struct Log(Mutex<Vec<OrderSample>>);

impl Observer for &Log {
    fn settled(self, rules: PackedRules, board: Board, need: i32, yes: bool, nodes: u64) {
        if (board.quick_hash() >> 40) % ALWAYS_KEPT < nodes {
            let inputs = order_inputs(rules, board, need).map(|input| input as u16);
            self.0.lock().unwrap().push(OrderSample { inputs, yes, cost: (nodes as f32).ln() });
        }
    }
}

/// Gathers samples until `limit`, from searches that `order` guides.
pub fn gather(
    rules: PackedRules,
    order: &Network,
    limit: &Limit,
    rng: &mut ChaCha12Rng,
) -> Vec<OrderSample> {
    let log = Log::default();
    let mut solver = Solver::new(rules, order.clone(), 1, 100 << 20, &log);
    while !limit.is_reached() {
        let stones = STONES[rng.random_range(0..STONES.len())];
        let board = random_board(rules, stones, rng.random_range(1..16), rng);
        let mut proof = Bounds::trivial(board.stones());
        let limit = limit.within(TIME_PER_BOARD);
        while !proof.is_exact() {
            let need = (proof.least + proof.most + 1) / 2;
            let question = Question { board, need, rigor: Rigor::Proof };
            if solver.ask(question, &mut proof, &limit).is_none() {
                break;
            }
        }
    }
    log.0.into_inner().unwrap()
}
