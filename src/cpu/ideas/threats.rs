//! What a player could do, were it their turn.

use crate::engine::{Pit, Place, Position, Ruleset, Side, Sowing, Step};

fn options(
    rules: Ruleset,
    position: &Position,
    side: Side,
) -> impl Iterator<Item = Sowing> + use<> {
    let position = position.with_mover(side);
    position.legal_pits().filter_map(move |pit| position.sow_under(rules, pit).ok())
}

/// The opponent's pits that a sowing takes stones from, from the one where it ends.
fn victims(sowing: &Sowing) -> Vec<Pit> {
    let robbed = sowing.steps.iter().filter_map(|step| match *step {
        Step::Capture(Place::Pit(owner, pit), _) if owner != sowing.side => Some(pit),
        _ => None,
    });
    robbed.collect()
}

/// The opponent's pits that hold stones which `side` could capture at once.
pub fn prey(rules: Ruleset, position: &Position, side: Side) -> Vec<Pit> {
    let robbed = options(rules, position, side).flat_map(|sowing| victims(&sowing));
    robbed.filter(|&pit| position.stones(Place::Pit(!side, pit)) > 0).collect()
}
