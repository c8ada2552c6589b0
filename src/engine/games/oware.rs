//! Oware, by the Abapa rules.

use crate::engine::hand::Hand;
use crate::engine::{Ending, Pit, Place, Position, Side, Step, Variant};

pub fn sow(hand: &mut Hand) {
    let origin = hand.at;
    let stones = hand.lift(Step::Lift);
    for _ in 0..stones {
        hand.advance(&[]);
        if hand.at == origin {
            hand.steps.push(Step::Skip(origin));
            hand.advance(&[]);
        }
        hand.drop_one();
    }
    capture(hand);
}

/// Captures the opponent's pits of two or three stones, backwards from where the last stone fell.
/// A capture that would take their whole row takes nothing.
fn capture(hand: &mut Hand) {
    let position = hand.position;
    let opponent = !hand.side;
    let backwards = Variant::Oware.row(opponent).rev().skip_while(|&place| place != hand.at);
    let run: Vec<_> =
        backwards.take_while(|&place| matches!(position.stones(place), 2 | 3)).collect();
    let prize: u8 = run.iter().map(|&place| position.stones(place)).sum();
    if prize > 0 && prize == position.row_total(opponent) {
        hand.steps.push(Step::GrandSlam(hand.at));
    } else {
        for place in run {
            hand.capture(place);
        }
    }
}

/// Whether sowing this pit would leave the opponent's empty row empty.
pub fn starves(position: &Position, side: Side, pit: Pit) -> bool {
    let stones = usize::from(position.stones(Place::Pit(side, pit)));
    let last_stone = Variant::Oware.sowing_order(side, pit) + stones;
    let stays_in_own_row = last_stone < Variant::Oware.pits().len();
    stays_in_own_row && position.row_total(!side) == 0
}

pub fn cannot_feed(position: &Position, mover: Side) -> Option<Ending> {
    let every_pit_starves = position.pits().all(|pit| starves(position, mover, pit));
    every_pit_starves.then_some(Ending::CannotFeed(mover))
}
