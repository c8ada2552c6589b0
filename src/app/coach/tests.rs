use std::collections::HashSet;
use std::mem::discriminant;

use mancala_tui::cpu::{Cpu, Limit};
use mancala_tui::engine::CaptureStyle;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;

use super::*;

/// Checks a reason against the outcomes of moves, without the steps that it was read from.
fn is_true(reason: Reason, rules: Rules, sowing: &Sowing) -> bool {
    let Sowing { side, before, after, .. } = *sowing;
    let moves = |position: Position, mover: Side| -> Vec<_> {
        Pit::ALL.iter().filter_map(|&pit| position.with_mover(mover).sow(rules, pit).ok()).collect()
    };
    let can_lose = |position: Position, victim: Side, pit: Pit| {
        let stones = position.stones(Place::Pit(victim, pit));
        let landing_stone = u8::from(rules.capture() != Some(CaptureStyle::OppositeOnly));
        moves(position, !victim).iter().any(|it| {
            it.end == Place::Pit(!victim, pit)
                && stones > 0
                && it.captured() >= stones + landing_stone
        })
    };
    let gain = after.store(side) - before.store(side);
    match reason {
        Reason::EndsGame { margin } => after.mover().is_none() && after.margin(side) == margin,
        Reason::GoesAgain => after.mover() == Some(side),
        Reason::Captures(stones) => {
            let peaceful = before.sow(rules.with_capture(None), sowing.pit).unwrap();
            after.store(side) - peaceful.after.store(side) + peaceful.swept(side) == stones
        }
        Reason::Saves(pit, stones) => {
            let is_safe = !can_lose(after, side, pit);
            before.stones(Place::Pit(side, pit)) == stones && can_lose(before, side, pit) && is_safe
        }
        Reason::Banks(stones) => gain == stones,
        Reason::Threatens(pit, stones) => {
            after.stones(Place::Pit(!side, pit)) == stones && can_lose(after, !side, pit)
        }
        Reason::Denies(pit) => {
            let goes_again = |it: &Sowing| it.after.mover() == Some(!side);
            moves(before, !side).iter().any(|it| it.pit == pit && goes_again(it))
                && !moves(after, !side).iter().any(goes_again)
        }
        Reason::Keeps(stones) => {
            stones == Pit::ALL.map(|pit| after.stones(Place::Pit(side, pit))).iter().sum::<u8>()
        }
    }
}

#[test]
fn every_reason_is_true_of_its_position_under_every_rule_set() {
    let (mut rng, mut kinds) = (StdRng::seed_from_u64(1), HashSet::new());
    for (rules, seed) in Rules::all().flat_map(|rules| (0..30).map(move |seed| (rules, seed))) {
        let mut position = Position::shuffled(1 + seed as u8 % 6, seed).unwrap();
        while let Some(mover) = position.mover() {
            for sowing in options(rules, &position, mover) {
                let reason = Reason::of(rules, &sowing);
                assert!(is_true(reason, rules, &sowing), "{reason:?} {position} {sowing:?}");
                kinds.insert(discriminant(&reason));
            }
            position = options(rules, &position, mover).choose(&mut rng).unwrap().after;
        }
    }
    assert_eq!(kinds.len(), 8, "every kind of reason came up");
}

#[test]
fn a_hint_gives_the_whole_chain_and_tells_a_proof_from_an_estimate() {
    let (rules, position) = (Rules::default(), "10,1,5,0,0,0,1/1,0,0,0,2,1,10/s".parse().unwrap());
    let mut solution = Cpu::new(rules).best_turn(&position, &Limit::none()).unwrap();
    let reason = "Hint: pits 6 and 5 each end in your store, then pit 1 captures 6 stones.";
    let said = |solution: &Solution| hint(rules, &position, solution, &Cast::CPU);
    assert_eq!(said(&solution), format!("{reason} Wins by 7 with best play."));
    solution.score.proven = false;
    assert_eq!(said(&solution), format!("{reason} About 7 ahead."));
}
