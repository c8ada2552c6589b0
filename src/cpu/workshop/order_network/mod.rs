//! Teaches the order network to predict the answers, and their costs, that the solver finds.
//!
//! Of the large boards only the easy ones are proved in time, and a network that learns from those
//! alone is far too sure of itself where a solver spends its time. So the odds on large boards are
//! also taught from how games went on from them.

use std::sync::Mutex;
use std::time::Duration;

use chacha20::ChaCha12Rng;
use multiversion::multiversion;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::gradient_descent::{add_scaled, descend, dot, rounded};
use super::self_play;
use crate::cpu::estimating::inputs::order_inputs;
use crate::cpu::estimating::network::{Network, OUTPUTS, STONE};
use crate::cpu::estimating::node::{Node, PackedNode};
use crate::cpu::estimating::trained_networks::Family;
use crate::cpu::limit::Limit;
use crate::cpu::packed_board::{PackedBoard, PackedRules};
use crate::cpu::proving::prover::{Observer, Rigor};
use crate::cpu::proving::solver::{Bounds, Question, Solver};
use crate::engine::{Position, Side};

/// Every search of this many nodes is a sample. Smaller ones, which are far more common, are kept
/// in proportion to their size.
const ALWAYS_KEPT: u64 = 512;
/// Stones to a pit, drawn evenly from these.
const STONES: [u8; 4] = [4, 4, 4, 5];
const PROOF_NODES_PER_GAME: u64 = 1_000_000;
/// A board is large from this many stones in play.
const LARGE: i32 = 34;
/// A question about a large board is up to this many stones from its likely share.
const FURTHEST_NEED: f32 = 5.0;
/// How the log of the odds falls with each further stone that is needed.
const ODDS_PER_STONE: f32 = 1.5;
/// The part of the time that goes to proofs. The rest goes to games.
const PROVING: f64 = 0.7;
/// The part of the time that goes to the other rules of the family.
const RELATIVES: f64 = 0.1;
/// A fit takes about this many steps of gradient descent, in no more than so many passes.
const STEPS: usize = 60_000_000;
const MOST_PASSES: usize = 40;
const RATE: f32 = 0.002;

/// Improves the order network of these rules' family, and returns the family's file.
pub fn train(rules: PackedRules, rounds: u64, time: Duration, report: &dyn Fn(&str)) -> Vec<u8> {
    let family = Family::of(rules);
    let relatives: Vec<_> =
        PackedRules::all().filter(|&other| other != rules && Family::of(other) == family).collect();
    let mut shares = vec![(rules, 1.0 - RELATIVES)];
    shares.extend(relatives.iter().map(|&other| (other, RELATIVES / relatives.len() as f64)));

    let mut order = family.networks().order.clone();
    let mut samples = Vec::new();
    let mut rng = ChaCha12Rng::seed_from_u64(rounds);
    for round in 1..=rounds {
        // Older samples describe an older search, so a third go. Fitting has shuffled them.
        samples.truncate(samples.len() * 2 / 3);
        for &(rules, share) in &shares {
            let limit = |part: f64| Limit::none().within(time.mul_f64(share * part));
            samples.extend(from_proofs(rules, &order, &limit(PROVING), &mut rng));
            samples.extend(from_games(rules, &limit(1.0 - PROVING), &mut rng));
        }
        let (fitted, loss) = fit(&mut samples, &mut rng);
        order = fitted;
        report(&format!("round {round}: loss {loss:.3} over {} questions", samples.len()));
    }
    [order.to_bytes(), family.networks().value.to_bytes()].concat()
}

/// A network fitted from a random start, and its mean loss over the last pass.
fn fit<const INPUTS: usize, const HIDDEN: usize>(
    samples: &mut [OrderSample],
    rng: &mut ChaCha12Rng,
) -> (Network<INPUTS, HIDDEN>, f32) {
    let mut rows = vec![[0.0f32; HIDDEN]; INPUTS + OUTPUTS];
    rows.as_flattened_mut().fill_with(|| rng.random_range(-0.1..0.1));
    let passes = STEPS.div_ceil(samples.len()).min(MOST_PASSES);
    let loss = descend(samples, passes, RATE, rng, |sample, rate| step(&mut rows, sample, rate));
    (rounded(&rows), loss)
}

/// One step of gradient descent. Returns the sample's loss before it.
#[multiversion(targets("x86_64+avx2+fma"))]
fn step<const HIDDEN: usize>(rows: &mut [[f32; HIDDEN]], sample: &OrderSample, rate: f32) -> f32 {
    let (input_rows, output_rows) = rows.split_at_mut(rows.len() - OUTPUTS);
    let mut hidden = [0.0; HIDDEN];
    for &input in &sample.inputs {
        add_scaled(&mut hidden, &input_rows[usize::from(input)], 1.0);
    }
    for sum in &mut hidden {
        *sum = sum.max(0.0);
    }
    let mut outputs = [0.0; OUTPUTS];
    for (output, row) in outputs.iter_mut().zip(&*output_rows) {
        *output = dot(&hidden, row);
    }
    let (loss, gradient) = sample.loss(outputs);

    let mut hidden_gradient = [0.0; HIDDEN];
    for (row, slope) in output_rows.iter_mut().zip(gradient) {
        add_scaled(&mut hidden_gradient, row, slope);
        add_scaled(row, &hidden, -rate * slope);
    }
    for (slope, sum) in hidden_gradient.iter_mut().zip(hidden) {
        *slope = if sum > 0.0 { *slope } else { 0.0 };
    }
    for &input in &sample.inputs {
        add_scaled(&mut input_rows[usize::from(input)], &hidden_gradient, -rate);
    }
    loss
}

struct OrderSample {
    inputs: [u16; 15],
    chance_of_yes: f32,
    /// The logarithm of the nodes that the proof took, if there was one.
    cost: Option<f32>,
}

impl OrderSample {
    fn new(
        rules: PackedRules,
        board: PackedBoard,
        need: i32,
        chance: f32,
        cost: Option<f32>,
    ) -> Self {
        let inputs = order_inputs(rules, board, need).map(|input| input as u16);
        Self { inputs, chance_of_yes: chance, cost }
    }

    /// The loss for these outputs, and its gradient.
    fn loss(&self, outputs: [f32; OUTPUTS]) -> (f32, [f32; OUTPUTS]) {
        const COST_WEIGHT: f32 = 0.3;
        let surprise = chance(outputs[0]) - self.chance_of_yes;
        let cost_output = if self.chance_of_yes > 0.5 { 1 } else { 2 };
        let error = self.cost.map_or(0.0, |cost| outputs[cost_output] - cost);
        let mut gradient = [surprise, 0.0, 0.0];
        gradient[cost_output] = COST_WEIGHT * error;
        (COST_WEIGHT * error * error / 2.0 + surprise * surprise, gradient)
    }
}

fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The searches that a solver has finished.
#[derive(Default)]
struct Log(Mutex<Vec<OrderSample>>);

impl Observer for &Log {
    fn settled(self, rules: PackedRules, board: PackedBoard, need: i32, yes: bool, nodes: u64) {
        if (board.quick_hash() >> 40) % ALWAYS_KEPT < nodes {
            let cost = Some((nodes as f32).ln());
            let sample = OrderSample::new(rules, board, need, yes.into(), cost);
            self.0.lock().unwrap().push(sample);
        }
    }
}

/// Solves the boards of games, from the end backwards, with searches that `order` guides.
fn from_proofs(
    rules: PackedRules,
    order: &Network,
    limit: &Limit,
    rng: &mut ChaCha12Rng,
) -> Vec<OrderSample> {
    let log = Log::default();
    let mut solver = Solver::new(rules, order.clone(), 1, 100 << 20, &log);
    while !limit.is_reached() {
        let limit = limit.for_nodes(PROOF_NODES_PER_GAME);
        for (board, share) in play_game(rules, rng) {
            if limit.is_reached() {
                break;
            }
            let question = Question { board, need: share.round() as i32, rigor: Rigor::Proof };
            solver.narrow(question, &mut Bounds::trivial(board.stones()), &limit);
        }
    }
    log.0.into_inner().unwrap()
}

/// Questions about the large boards of games, each with odds that come from how its game went on.
fn from_games(rules: PackedRules, limit: &Limit, rng: &mut ChaCha12Rng) -> Vec<OrderSample> {
    let mut samples = Vec::new();
    while !limit.is_reached() {
        for (board, share) in play_game(rules, rng) {
            if board.stones() < LARGE {
                continue;
            }
            let even = share + 0.5;
            let need = (even + rng.random_range(-FURTHEST_NEED..FURTHEST_NEED)).round();
            let chance = chance((even - need) * ODDS_PER_STONE);
            samples.push(OrderSample::new(rules, board, need as i32, chance, None));
        }
    }
    samples
}

/// A game's boards from the last to the first, each with the mover's likely share.
fn play_game(rules: PackedRules, rng: &mut ChaCha12Rng) -> Vec<(PackedBoard, f32)> {
    let stones = *STONES.choose(rng).expect("the list is not empty");
    let position = Position::start(stones).expect("the start is legal");
    let start = PackedNode { rules, board: PackedBoard::new(&position, Side::South) };
    let with_share = |(PackedNode { board, .. }, value): (PackedNode, f32)| {
        let margin = value / STONE as f32;
        (board, (margin + board.stones() as f32) / 2.0)
    };
    self_play::play(start, start.network(), rng, Some).into_iter().map(with_share).collect()
}
