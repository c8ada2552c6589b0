//! Kalah, under any of its switches. It ends when either row is empty.

use crate::engine::hand::Hand;
use crate::engine::{CaptureStyle, Ending, Place, Position, Rules, Side, Step};

pub fn sow(hand: &mut Hand, rules: Rules) {
    let stores: &[_] = if rules.both_stores() { &[hand.side, !hand.side] } else { &[hand.side] };
    let mut stones = hand.lift(Step::Lift);
    while stones > 0 {
        hand.advance(stores);
        hand.drop_one();
        stones -= 1;
        let fell_on_stones = matches!(hand.at, Place::Pit(..)) && hand.position.stones(hand.at) > 1;
        if stones == 0 && fell_on_stones && !rules.simple_mode() {
            stones = hand.lift(Step::Relay);
        }
    }
    if let Some(style) = rules.capture() {
        capture(hand, style);
    }
}

/// Captures if the last stone fell into an empty pit of the mover's.
pub fn capture(hand: &mut Hand, style: CaptureStyle) {
    let Some((pit, 1)) = hand.in_pit_of(hand.side) else { return };
    let landing = hand.at;
    let opposite = Place::Pit(!hand.side, pit);
    let has_stones_opposite = hand.position.stones(opposite) > 0;
    let taken: &[Place] = match (style, has_stones_opposite) {
        (CaptureStyle::Standard | CaptureStyle::Empty, true) => &[opposite, landing],
        (CaptureStyle::OppositeOnly, true) => &[opposite],
        (CaptureStyle::Empty, false) => &[landing],
        (CaptureStyle::Standard | CaptureStyle::OppositeOnly, false) => &[],
    };
    for &place in taken {
        hand.capture(place);
    }
}

pub fn ending(position: &Position) -> Option<Ending> {
    Side::ALL.into_iter().find(|&side| position.row_total(side) == 0).map(Ending::EmptyRow)
}
