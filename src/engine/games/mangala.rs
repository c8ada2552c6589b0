//! Turkish Mangala. It ends as Kalah does when the last stones go to the finisher.

use super::kalah;
use crate::engine::CaptureStyle;
use crate::engine::hand::Hand;

pub fn sow(hand: &mut Hand) {
    let stones = hand.lift_all_but_one();
    for _ in 0..stones {
        hand.advance(&[hand.side]);
        hand.drop_one();
    }
    match hand.in_pit_of(!hand.side) {
        Some((_, stones)) if stones % 2 == 0 => hand.capture(hand.at),
        _ => kalah::capture(hand, CaptureStyle::Standard),
    }
}
