//! Gradient descent for a [`Network`], in floating point.

use chacha20::ChaCha12Rng;
use rand::seq::SliceRandom;

use crate::cpu::estimating::network::{Network, SCALE};

/// Takes a `step` for each sample in each pass, at a falling rate. Returns the mean loss of the
/// last pass.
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
        loss = 0.0;
        for sample in &*samples {
            loss += f64::from(step(sample, rate));
        }
    }
    loss as f32 / samples.len() as f32
}

/// The network of whole numbers that is nearest to these weights.
pub fn rounded<const INPUTS: usize, const HIDDEN: usize>(
    rows: &[[f32; HIDDEN]],
) -> Network<INPUTS, HIDDEN> {
    Network::new(rows.as_flattened().iter().map(|weight| (weight * SCALE as f32).round() as i16))
}

/// The weights that a network's whole numbers stand for.
pub fn unrounded<const INPUTS: usize, const HIDDEN: usize>(
    network: &Network<INPUTS, HIDDEN>,
) -> Vec<[f32; HIDDEN]> {
    network.weights().map(|row| row.map(|weight| f32::from(weight) / SCALE as f32)).collect()
}

/// The dot product. It uses eight running sums, which the compiler can keep in one vector.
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
