//! Toguz Kumalak.

use crate::engine::hand::Hand;
use crate::engine::{Bar, Error, Pit, Place, Position, Side, Step, Variant};

pub fn sow(hand: &mut Hand) {
    for _ in 0..hand.lift_all_but_one() {
        hand.advance(&[]);
        hand.drop_one();
        let owner = !hand.at.side();
        if hand.board.tuzdyk(owner) == Some(hand.at) {
            hand.board.bank(hand.at, owner);
            hand.steps.push(Step::Toll(hand.at));
        }
    }
    match hand.in_pit_of(!hand.side) {
        Some((pit, 3)) => match bar(&hand.board, hand.side, pit) {
            Some(bar) => hand.steps.push(Step::Barred(hand.at, bar)),
            None => {
                hand.capture(hand.at);
                hand.board.tuzdyks[hand.side as usize] = Some(pit);
                hand.steps.push(Step::Tuzdyk(hand.at));
            }
        },
        Some((_, stones @ 1..)) if stones % 2 == 0 => hand.capture(hand.at),
        _ => {}
    }
}

/// Why this pit of the other row may not become `owner`'s tuzdyk.
fn bar(position: &Position, owner: Side, pit: Pit) -> Option<Bar> {
    let order = Variant::Toguz.sowing_order(!owner, pit);
    let theirs = position.tuzdyks[!owner as usize].map(|it| Variant::Toguz.sowing_order(owner, it));
    if position.tuzdyk(owner).is_some() {
        Some(Bar::HasOne)
    } else if order + 1 == Pit::MOST {
        Some(Bar::NinthPit)
    } else {
        (theirs == Some(order)).then_some(Bar::SameNumber)
    }
}

pub fn set_up_tuzdyk(position: &mut Position, place: Place) -> Result<(), Error> {
    let refusal = match place {
        Place::Store(_) => "a store cannot be a tuzdyk",
        Place::Pit(row, pit) => match bar(position, !row, pit) {
            Some(Bar::HasOne) => "a row has one tuzdyk at most",
            Some(Bar::NinthPit) => "the last pit that a player sows cannot be a tuzdyk",
            Some(Bar::SameNumber) => "the two tuzdyks cannot have the same number in sowing order",
            None => {
                position.tuzdyks[!row as usize] = Some(pit);
                return Ok(());
            }
        },
    };
    Err(Error::Impossible(refusal))
}
