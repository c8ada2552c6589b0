//! Repeatable randomness and smooth steps, for grain and shading.

/// A number from 0 to 1 that looks random, and is always the same for the same pair.
#[inline(always)]
pub fn scatter(first: u32, second: u32) -> f32 {
    let seed = first.wrapping_mul(0x9e37_79b9) ^ second.wrapping_mul(0x85eb_ca6b);
    let byte = (seed ^ (seed >> 15)).wrapping_mul(0xc2b2_ae35) >> 24;
    // Vectors convert signed numbers faster than unsigned ones.
    byte as i32 as f32 * (1.0 / 255.0)
}

/// Smooth noise from 0 to 1, which changes about once a unit.
#[inline(always)]
pub fn noise(x: f32, y: f32) -> f32 {
    let (column, x) = whole_and_fraction(x);
    let (row, y) = whole_and_fraction(y);
    let x = smooth(0.0, 1.0, x);
    let y = smooth(0.0, 1.0, y);
    let upper = (1.0 - x) * scatter(column, row) + x * scatter(column + 1, row);
    let lower = (1.0 - x) * scatter(column, row + 1) + x * scatter(column + 1, row + 1);
    (1.0 - y) * upper + y * lower
}

/// A number for the whole part, and the rest. Unlike a cast, this can be done in vectors.
#[inline(always)]
pub fn whole_and_fraction(at: f32) -> (u32, f32) {
    // Adding this rounds a float, since the sum has no bits left for a fraction.
    const ROUNDER: f32 = (3 << 22) as f32;
    let rounded = at - 0.5 + ROUNDER;
    (rounded.to_bits(), at - (rounded - ROUNDER))
}

/// 0 up to `low` and 1 from `high`, with a gentle start and end in between.
#[inline(always)]
pub fn smooth(low: f32, high: f32, at: f32) -> f32 {
    let share = ((at - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
