//! Oware, by the Abapa rules.

use crate::engine::hand::Hand;
use crate::engine::{Ending, Pit, Place, Position, Side, Step, Variant};

pub fn sow(hand: &mut Hand) {
    let origin = hand.at;
    for _ in 0..hand.lift(Step::Lift) {
        hand.advance(&[]);
        if hand.at == origin {
            hand.steps.push(Step::Skip(origin));
            hand.advance(&[]);
        }
        hand.drop_one();
    }

    let (board, rival) = (hand.board, !hand.side);
    let backwards = Variant::Oware.row(rival).rev().skip_while(|&place| place != hand.at);
    let run: Vec<_> = backwards.take_while(|&place| matches!(board.stones(place), 2 | 3)).collect();
    let prize: u8 = run.iter().map(|&place| board.stones(place)).sum();
    if prize > 0 && prize == board.row_total(rival) {
        hand.steps.push(Step::GrandSlam(hand.at));
    } else {
        for place in run {
            hand.capture(place);
        }
    }
}

/// Whether sowing this pit would leave the opponent's empty row empty.
pub fn starves(position: &Position, side: Side, pit: Pit) -> bool {
    let reach = Variant::Oware.sowing_order(side, pit)
        + usize::from(position.stones(Place::Pit(side, pit)));
    reach < Pit::ALL.len() && position.row_total(!side) == 0
}

pub fn cannot_feed(position: &Position, mover: Side) -> Option<Ending> {
    position.pits().all(|pit| starves(position, mover, pit)).then_some(Ending::CannotFeed(mover))
}
