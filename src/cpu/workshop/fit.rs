//! Gradient descent for a [`Network`], in floating point.

use chacha20::ChaCha12Rng;
use multiversion::multiversion;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::cpu::estimating::network::{Network, OUTPUTS, SCALE};

pub trait Sample {
    fn inputs(&self) -> &[u16];

    /// The loss for these outputs, and its gradient.
    fn loss(&self, outputs: [f32; OUTPUTS]) -> (f32, [f32; OUTPUTS]);
}

/// A network fitted from a random start, and its mean loss over the last pass.
pub fn fit<const INPUTS: usize, const HIDDEN: usize>(
    samples: &mut [impl Sample],
    steps: usize,
    rate: f32,
    rng: &mut ChaCha12Rng,
) -> (Network<INPUTS, HIDDEN>, f32) {
    let mut rows = vec![[0.0f32; HIDDEN]; INPUTS + OUTPUTS];
    rows.as_flattened_mut().fill_with(|| rng.random_range(-0.1..0.1));
    let passes = steps.div_ceil(samples.len()).min(40);
    let mut loss = 0.0;
    for pass in 0..passes {
        samples.shuffle(rng);
        let rate = rate * (1.0 - pass as f32 / passes as f32).powi(2);
        loss = samples.iter().map(|sample| f64::from(step(&mut rows, sample, rate))).sum();
    }
    let stored = rows.as_flattened().iter().map(|weight| (weight * SCALE as f32).round() as i16);
    let network = Network::new(stored);
    (network, loss as f32 / samples.len() as f32)
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn step<const HIDDEN: usize, S: Sample>(rows: &mut [[f32; HIDDEN]], sample: &S, rate: f32) -> f32 {
    let (input_rows, output_rows) = rows.split_at_mut(rows.len() - OUTPUTS);
    let mut hidden = [0.0; HIDDEN];
    for &input in sample.inputs() {
        add_scaled(&mut hidden, &input_rows[usize::from(input)], 1.0);
    }
    let hidden = hidden.map(|sum| sum.max(0.0));
    let outputs =
        std::array::from_fn(|i| hidden.iter().zip(&output_rows[i]).map(|(h, w)| h * w).sum());
    let (loss, gradient) = sample.loss(outputs);

    let mut hidden_gradient = [0.0; HIDDEN];
    for (row, slope) in output_rows.iter_mut().zip(gradient) {
        add_scaled(&mut hidden_gradient, row, slope);
        add_scaled(row, &hidden, -rate * slope);
    }
    let hidden_gradient =
        std::array::from_fn(|i| if hidden[i] > 0.0 { hidden_gradient[i] } else { 0.0 });
    for &input in sample.inputs() {
        add_scaled(&mut input_rows[usize::from(input)], &hidden_gradient, -rate);
    }
    loss
}

#[inline(always)]
fn add_scaled<const HIDDEN: usize>(sum: &mut [f32; HIDDEN], row: &[f32; HIDDEN], factor: f32) {
    for (sum, weight) in sum.iter_mut().zip(row) {
        *sum += weight * factor;
    }
}
