//! Toguz Kumalak.

use crate::engine::hand::Hand;
use crate::engine::{Bar, Error, Pit, Place, Position, Side, Step, Variant};

pub fn sow(hand: &mut Hand) {
    let stones = hand.lift_all_but_one();
    for _ in 0..stones {
        hand.advance(&[]);
        hand.drop_one();
        let owner = !hand.at.side();
        if hand.position.tuzdyk(owner) == Some(hand.at) {
            hand.position.bank(hand.at, owner);
            hand.steps.push(Step::Toll(hand.at));
        }
    }
    match hand.in_pit_of(!hand.side) {
        Some((pit, 3)) => claim_tuzdyk(hand, pit),
        Some((_, stones @ 1..)) if stones % 2 == 0 => hand.capture(hand.at),
        _ => {}
    }
}

/// Makes the pit where the last stone fell the mover's tuzdyk, or records why it may not be.
fn claim_tuzdyk(hand: &mut Hand, pit: Pit) {
    if let Some(bar) = bar(&hand.position, hand.side, pit) {
        hand.steps.push(Step::Barred(hand.at, bar));
        return;
    }
    hand.capture(hand.at);
    hand.position.tuzdyks[hand.side as usize] = Some(pit);
    hand.steps.push(Step::Tuzdyk(hand.at));
}

/// Why this pit of the other row may not become `owner`'s tuzdyk.
fn bar(position: &Position, owner: Side, pit: Pit) -> Option<Bar> {
    let order = Variant::Toguz.sowing_order(!owner, pit);
    let their_tuzdyk = position.tuzdyks[!owner as usize];
    let their_order = their_tuzdyk.map(|pit| Variant::Toguz.sowing_order(owner, pit));
    if position.tuzdyk(owner).is_some() {
        Some(Bar::HasOne)
    } else if order + 1 == Pit::MOST {
        Some(Bar::NinthPit)
    } else if their_order == Some(order) {
        Some(Bar::SameNumber)
    } else {
        None
    }
}

pub fn set_up_tuzdyk(position: &mut Position, place: Place) -> Result<(), Error> {
    let Place::Pit(row, pit) = place else {
        return Err(Error::Impossible("a store cannot be a tuzdyk"));
    };
    let owner = !row;
    if let Some(bar) = bar(position, owner, pit) {
        return Err(Error::Impossible(match bar {
            Bar::HasOne => "a row has one tuzdyk at most",
            Bar::NinthPit => "the last pit that a player sows cannot be a tuzdyk",
            Bar::SameNumber => "the two tuzdyks cannot have the same number in sowing order",
        }));
    }
    position.tuzdyks[owner as usize] = Some(pit);
    Ok(())
}
