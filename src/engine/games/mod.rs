//! One file for each game, and every point at which the games' rules differ. These are the plain
//! statement of the rules; everything else follows their steps.

mod kalah;
mod mangala;
mod oware;
mod toguz;

use super::hand::Hand;
use super::{Ending, Error, Pit, Place, Position, Ruleset, Side, Variant};

pub fn sow(hand: &mut Hand, ruleset: Ruleset) {
    match ruleset {
        Ruleset::Kalah(rules) => kalah::sow(hand, rules),
        Ruleset::Oware => oware::sow(hand),
        Ruleset::Mangala => mangala::sow(hand),
        Ruleset::Toguz => toguz::sow(hand),
    }
}

/// Whether the game lets `side` sow this pit, which holds stones.
pub fn check_move(position: &Position, side: Side, pit: Pit) -> Result<(), Error> {
    match position.variant {
        Variant::Oware if oware::starves(position, side, pit) => Err(Error::MustFeed(pit)),
        Variant::Kalah | Variant::Oware | Variant::Mangala | Variant::Toguz => Ok(()),
    }
}

pub fn ending(position: &Position, mover: Side) -> Option<Ending> {
    match position.variant {
        Variant::Kalah | Variant::Mangala => kalah::ending(position),
        Variant::Oware => {
            cyclic_ending(position, mover).or_else(|| oware::cannot_feed(position, mover))
        }
        Variant::Toguz => cyclic_ending(position, mover),
    }
}

/// What ends every game with cycles, repetition aside.
fn cyclic_ending(position: &Position, mover: Side) -> Option<Ending> {
    let half = position.all_stones() / 2;
    if let Some(winner) = Side::ALL.into_iter().find(|&side| position.store(side) > half) {
        Some(Ending::OverHalf(winner))
    } else if position.row_total(mover) == 0 {
        Some(Ending::EmptyRow(mover))
    } else {
        None
    }
}

pub fn set_up_tuzdyk(position: &mut Position, place: Place) -> Result<(), Error> {
    match position.variant {
        Variant::Kalah | Variant::Oware | Variant::Mangala => {
            Err(Error::Impossible("only Toguz Kumalak has tuzdyks (x)"))
        }
        Variant::Toguz => toguz::set_up_tuzdyk(position, place),
    }
}
