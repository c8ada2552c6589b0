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
    let loss = descend(samples, passes, rate, rng, |sample, rate| step(&mut rows, sample, rate));
    (rounded(&rows), loss)
}

/// Takes a `step` for each sample in each pass, at a falling rate. Returns the last pass's mean loss.
pub fn descend<S>(
    samples: &mut [S],
    passes: usize,
    rate: f32,
    rng: &mut ChaCha12Rng,
    mut step: impl FnMut(&S, f32) -> f32,
) -> f32 {
    let mut loss = 0.0;
    for pass in 0..passes {
        let rate = rate * (1.0 - pass as f32 / passes as f32).powi(2);
        samples.shuffle(rng);
        loss = samples.iter().map(|sample| f64::from(step(sample, rate))).sum();
    }
    loss as f32 / samples.len() as f32
}

pub fn rounded<const INPUTS: usize, const HIDDEN: usize>(
    rows: &[[f32; HIDDEN]],
) -> Network<INPUTS, HIDDEN> {
    Network::new(rows.as_flattened().iter().map(|weight| (weight * SCALE as f32).round() as i16))
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn step<const HIDDEN: usize, S: Sample>(rows: &mut [[f32; HIDDEN]], sample: &S, rate: f32) -> f32 {
    let (input_rows, output_rows) = rows.split_at_mut(rows.len() - OUTPUTS);
    let mut hidden = [0.0; HIDDEN];
    for &input in sample.inputs() {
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
    for &input in sample.inputs() {
        add_scaled(&mut input_rows[usize::from(input)], &hidden_gradient, -rate);
    }
    loss
}

/// Eight running sums, which the compiler can keep in one vector.
#[inline(always)]
pub fn dot(one: &[f32], other: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += one[lane] * other[lane];
        }
    }
    sums.iter().sum()
}

#[inline(always)]
pub fn add_scaled<const HIDDEN: usize>(sum: &mut [f32; HIDDEN], row: &[f32; HIDDEN], factor: f32) {
    for (sum, weight) in sum.iter_mut().zip(row) {
        *sum += weight * factor;
    }
}
