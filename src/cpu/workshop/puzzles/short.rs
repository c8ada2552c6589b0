//! Puzzles with a goal that a short search proves. The stores stay as the game left them.

use std::time::Duration;

use chacha20::ChaCha12Rng;
use rand::seq::IndexedRandom;

use super::candidate::{Candidate, after_each, is_countable};
use super::theme;
use crate::cpu::goal::{Aim, Goal};
use crate::cpu::limit::Limit;
use crate::cpu::playing::cpu::Cpu;
use crate::engine::{Game, Pit, Rules, Side, Variant};

/// For every first pit together, so that the game can judge any try at once.
const MOST_NODES: u32 = 40_000;
/// Master must choose the first pit at a glance, and again after thought.
const MASTER_TIMES: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(120)];
const GAIN: Aim = Aim::Gain(0);

/// A goal to look for, each as often as its weight. A gain is yet to get its number.
pub fn kind(variant: Variant, rules: Rules, rng: &mut ChaCha12Rng) -> Goal {
    let kinds: &[_] = match variant {
        Variant::Kalah if !rules.simple_mode() => &[(GAIN, 1, 12), (GAIN, 2, 1)],
        Variant::Kalah | Variant::Mangala => {
            &[(GAIN, 1, 4), (GAIN, 2, 5), (GAIN, 3, 2), (Aim::Guard, 1, 2), (Aim::Guard, 2, 1)]
        }
        Variant::Oware => {
            &[(GAIN, 1, 2), (GAIN, 2, 8), (GAIN, 3, 5), (Aim::Guard, 1, 2), (Aim::Guard, 2, 2)]
        }
        Variant::Toguz => &[
            (GAIN, 1, 2),
            (GAIN, 2, 4),
            (GAIN, 3, 1),
            (Aim::Tuzdyk, 1, 1),
            (Aim::Tuzdyk, 2, 4),
            (Aim::Tuzdyk, 3, 2),
            (Aim::Guard, 1, 1),
        ],
    };
    let &(aim, turns, _) = kinds.choose_weighted(rng, |it| it.2).expect("the weights are positive");
    Goal { aim, turns }
}

/// The least gain that is worth a puzzle, and how far every other pit must fall short of it.
fn least_gain_and_gap(start: &Game) -> (i32, i32) {
    match start.start().variant() {
        Variant::Kalah if !start.rules().simple_mode() => (3, 2),
        Variant::Kalah | Variant::Mangala => (5, 3),
        Variant::Oware => (3, 2),
        Variant::Toguz => (8, 4),
    }
}

pub fn find(start: &Game, mut goal: Goal) -> Option<Candidate> {
    let ranked = ranked(goal, start)?;
    let [(best, first), (next_best, _), ..] = ranked[..] else { return None };
    let sooner = || self::ranked(Goal { turns: goal.turns - 1, ..goal }, start);
    let (least_gain, gap) = least_gain_and_gap(start);
    let threat = start.position().with_mover(Side::North);
    let threats = threat.legal_pits().flat_map(|pit| threat.sow(start.rules(), pit));
    let suits = match goal.aim {
        Aim::Gain(_) => {
            best >= least_gain
                && best - next_best >= gap
                && (goal.turns == 1 || sooner()?[0].0 + gap <= best)
        }
        Aim::Tuzdyk => best == 1 && next_best < 0,
        Aim::Guard => {
            best == 0
                && next_best <= -2
                && ranked.len() > 3
                && threats.map(|it| it.captured()).max()? > gap as u8
        }
    };
    suits.then_some(())?;
    if goal.aim == GAIN {
        goal.aim = Aim::Gain(best);
    }
    let game = goal.played_out(&after_each(start).find(|&(pit, _)| pit == first)?.1);
    let is_lost = game.position().mover().is_none() && game.position().margin(Side::South) <= 0;
    (is_countable(&game) && !is_lost).then_some(())?;
    let (mut so_far, mut right_pits) = (start.clone(), Vec::new());
    for sowing in game.sowings() {
        right_pits.push(
            after_each(&so_far)
                .filter(|(_, next)| goal.surplus(next) >= 0)
                .map(|it| it.0)
                .collect(),
        );
        so_far.play(sowing.pit).ok()?;
    }
    Some(Candidate { theme: theme::of(&game, Some(goal.aim))?, game, goal: Some(goal), right_pits })
}

/// Each first pit's surplus, from the largest.
fn ranked(goal: Goal, start: &Game) -> Option<Vec<(i32, Pit)>> {
    let mut nodes = MOST_NODES;
    let surpluses =
        after_each(start).map(|(pit, next)| Some((goal.surplus_within(&next, &mut nodes)?, pit)));
    let mut ranked: Vec<_> = surpluses.collect::<Option<_>>()?;
    ranked.sort_by(|a, b| b.cmp(a));
    Some(ranked)
}

pub fn is_good_play(cpu: &mut Cpu, puzzle: &Candidate) -> bool {
    MASTER_TIMES.iter().all(|&time| {
        let choice = cpu.best_turn(puzzle.game.start(), &Limit::none().within(time));
        choice.is_ok_and(|it| it.best == puzzle.game.sowings()[0].pit)
    })
}
