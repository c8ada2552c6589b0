//! An order network in floating point, which learns by Adam's method of gradient descent.

use chacha20::ChaCha12Rng;
use multiversion::multiversion;
use rand::RngExt;

use crate::cpu::estimating::inputs::{ORDER_INPUTS, ORDER_INPUTS_ON};
use crate::cpu::estimating::network::OUTPUTS;
use crate::cpu::estimating::trained_networks::{ORDER_UNITS, OrderNetwork};
use crate::cpu::workshop::gradient_descent::{add_scaled, dot, rounded, unrounded};

/// A network learns the odds of games in which both sides go wrong. The logarithm of the odds with
/// best play is about this many times as large.
pub const SHARPNESS: f32 = 2.5;
/// The outputs count in this unit, so that their weights are of a size with the others.
const OUTPUT_UNIT: f32 = 4.0;
const OUTPUT_UNITS: [f32; OUTPUTS] = [SHARPNESS * OUTPUT_UNIT, OUTPUT_UNIT, OUTPUT_UNIT];
const NOISE: f32 = 0.005;
const BATCH: usize = 1024;
/// How much an error in a cost counts, against one in the odds.
const COST_WEIGHT: f32 = 0.3;
const LARGEST_ERROR: f32 = 3.0;

pub struct Sample {
    pub inputs: [u16; ORDER_INPUTS_ON],
    pub chance: f32,
    /// The logarithms of the nodes for a yes and for a no.
    pub costs: [f32; 2],
    /// How much each cost matters. That of an unlikely answer matters little.
    pub weights: [f32; 2],
}

pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// One row for each input, then one for each output.
type Rows = Vec<[f32; ORDER_UNITS]>;

pub struct Learner {
    weights: Rows,
    gradient: Rows,
    /// Running means of the gradient, and of its square.
    mean: Rows,
    mean_square: Rows,
}

impl Learner {
    /// Starts from `network` and a little noise, without which an empty network would never learn.
    pub fn new(network: &OrderNetwork, rng: &mut ChaCha12Rng) -> Self {
        let mut weights = unrounded(network);
        for (row, unit) in weights[ORDER_INPUTS..].iter_mut().zip(OUTPUT_UNITS) {
            *row = row.map(|weight| weight / unit);
        }
        for weight in weights.as_flattened_mut() {
            *weight += rng.random_range(-NOISE..NOISE);
        }
        let filled = |value| vec![[value; ORDER_UNITS]; ORDER_INPUTS + OUTPUTS];
        // A mean square that starts high keeps the first steps short.
        Self { weights, gradient: filled(0.0), mean: filled(0.0), mean_square: filled(1.0) }
    }

    /// The nearest network of whole numbers. It gives the odds with best play.
    pub fn network(&self) -> OrderNetwork {
        let mut rows = self.weights.clone();
        for (row, unit) in rows[ORDER_INPUTS..].iter_mut().zip(OUTPUT_UNITS) {
            *row = row.map(|weight| weight * unit);
        }
        rounded(&rows)
    }

    /// Learns from each sample once, and returns their mean loss.
    pub fn fit(&mut self, samples: &[Sample], rate: f32) -> f32 {
        let losses = samples.chunks(BATCH).map(|batch| fit_batch(self, batch, rate));
        losses.sum::<f32>() / samples.len() as f32
    }

    /// Adds to the gradient, and returns the sample's loss.
    #[inline(always)]
    fn add_gradient(&mut self, sample: &Sample) -> f32 {
        let (input_rows, output_rows) = self.weights.split_at(ORDER_INPUTS);
        let mut hidden = [0.0; ORDER_UNITS];
        for &input in &sample.inputs {
            add_scaled(&mut hidden, &input_rows[usize::from(input)], 1.0);
        }
        for sum in &mut hidden {
            *sum = sum.max(0.0);
        }
        let output = |index: usize| OUTPUT_UNIT * dot(&hidden, &output_rows[index]);
        let surprise = chance(output(0)) - sample.chance;
        let mut slopes = [surprise; OUTPUTS];
        let mut loss = surprise * surprise;
        for answer in 0..2 {
            let error = output(1 + answer) - sample.costs[answer];
            let weight = COST_WEIGHT * sample.weights[answer];
            slopes[1 + answer] = weight * error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
            loss += weight * error * error / 2.0;
        }

        let mut hidden_slopes = [0.0; ORDER_UNITS];
        for (index, slope) in slopes.into_iter().enumerate() {
            add_scaled(&mut hidden_slopes, &output_rows[index], slope);
            add_scaled(&mut self.gradient[ORDER_INPUTS + index], &hidden, slope);
        }
        for (slope, &sum) in hidden_slopes.iter_mut().zip(&hidden) {
            *slope = if sum > 0.0 { *slope } else { 0.0 };
        }
        for &input in &sample.inputs {
            add_scaled(&mut self.gradient[usize::from(input)], &hidden_slopes, 1.0);
        }
        loss
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        /// Keeps the means of an unused input from dwindling to numbers that are slow to work with.
        const TINY: f32 = 1e-12;
        let weights = self.weights.as_flattened_mut().iter_mut();
        let means = self.mean.as_flattened_mut().iter_mut();
        let mean_squares = self.mean_square.as_flattened_mut().iter_mut();
        let slopes = self.gradient.as_flattened_mut().iter_mut();
        for (((weight, mean), mean_square), slope) in
            weights.zip(means).zip(mean_squares).zip(slopes)
        {
            *mean += 0.1 * (*slope + TINY - *mean);
            *mean_square += 0.001 * (*slope * *slope + TINY - *mean_square);
            *weight -= rate * *mean / mean_square.sqrt();
            *slope = 0.0;
        }
    }
}

/// Takes one step for a batch, and returns its total loss.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn fit_batch(learner: &mut Learner, batch: &[Sample], rate: f32) -> f32 {
    let mut loss = 0.0;
    for sample in batch {
        loss += learner.add_gradient(sample);
    }
    learner.step(rate);
    loss
}
