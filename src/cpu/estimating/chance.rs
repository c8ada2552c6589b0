//! The chance of winning that an estimated margin gives.
//!
//! It is a logistic curve, which is the flatter the more stones are in play. The workshop's recipe
//! `chances` fits each game's spread to games that master plays against itself.

use crate::engine::Variant;

/// The margin that makes the odds e to 1, for each root of a stone in play.
fn spread(variant: Variant) -> f64 {
    match variant {
        Variant::Kalah => 0.35,
        Variant::Oware => 0.16,
        Variant::Mangala => 0.25,
        Variant::Toguz => 0.5,
    }
}

/// From 0 to 1. A draw counts as a half.
pub fn with_spread(spread: f64, margin: f64, stones_in_play: u8) -> f64 {
    let scale = spread * f64::from(stones_in_play.max(1)).sqrt();
    1.0 / (1.0 + (-margin / scale).exp())
}

pub fn in_percent(variant: Variant, margin: f64, stones_in_play: u8) -> u8 {
    (100.0 * with_spread(spread(variant), margin, stones_in_play)).round() as u8
}

/// Of a margin that is known.
pub fn certain(margin: i32) -> u8 {
    (50 + 50 * margin.signum()) as u8
}
