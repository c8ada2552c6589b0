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

/// The searches of all the first pits must fit in this, so that the game can judge any try at once.
const MOST_NODES: u32 = 40_000;
/// Master must choose the first pit at a glance, and again after thought.
const MASTER_TIMES: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(120)];
/// A gain that has yet to get its number of stones.
const GAIN: Aim = Aim::Gain(0);

/// A goal to look for.
pub fn random_goal(variant: Variant, rules: Rules, rng: &mut ChaCha12Rng) -> Goal {
    // Each is an aim, its turns, and a weight for how often it is drawn.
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
    let drawn = kinds.choose_weighted(rng, |&(_, _, weight)| weight);
    let &(aim, turns, _) = drawn.expect("the weights are positive");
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
    let surpluses = ranked(goal, start)?;
    if !has_one_answer(goal, start, &surpluses) {
        return None;
    }
    let (best, first_pit) = surpluses[0];
    if goal.aim == GAIN {
        goal.aim = Aim::Gain(best);
    }
    let mut game = start.clone();
    game.play(first_pit).ok()?;
    let game = goal.played_out(&game);
    let is_lost = game.position().mover().is_none() && game.position().margin(Side::South) <= 0;
    if is_lost || !is_countable(&game) {
        return None;
    }
    let theme = theme::of(&game, Some(goal))?;
    let right_pits = right_pits(goal, &game);
    Some(Candidate { game, goal: Some(goal), theme, right_pits })
}

/// Whether the best first pit meets a goal that is worth a puzzle, and the others clearly miss it.
fn has_one_answer(goal: Goal, start: &Game, surpluses: &[(i32, Pit)]) -> bool {
    let [(best, _), (next_best, _), ..] = *surpluses else { return false };
    let (least_gain, gap) = least_gain_and_gap(start);
    match goal.aim {
        Aim::Gain(_) => {
            let needs_every_turn = || {
                let sooner = ranked(Goal { turns: goal.turns - 1, ..goal }, start);
                sooner.is_some_and(|sooner| sooner[0].0 + gap <= best)
            };
            best >= least_gain && best - next_best >= gap && (goal.turns == 1 || needs_every_turn())
        }
        Aim::Tuzdyk => best == 1 && next_best < 0,
        Aim::Guard => {
            best == 0 && next_best <= -2 && surpluses.len() > 3 && largest_threat(start) > gap
        }
    }
}

/// The most that North could capture in one sowing, if it were their move.
fn largest_threat(game: &Game) -> i32 {
    let position = game.position().with_mover(Side::North);
    let sowings = position.legal_pits().flat_map(|pit| position.sow(game.rules(), pit));
    sowings.map(|sowing| sowing.captured().into()).max().unwrap_or(0)
}

/// Before each sowing of the solution, the pits after which the goal can still be met.
fn right_pits(goal: Goal, solution: &Game) -> Vec<Vec<Pit>> {
    let mut so_far = Game::new(solution.rules(), *solution.start());
    let mut right_pits = Vec::new();
    for sowing in solution.sowings() {
        let right = after_each(&so_far).filter(|(_, next)| goal.surplus(next) >= 0);
        right_pits.push(right.map(|(pit, _)| pit).collect());
        so_far.play(sowing.pit).expect("the solution is legal");
    }
    right_pits
}

/// Each first pit's surplus, from the largest. `None` if the search is too large.
fn ranked(goal: Goal, start: &Game) -> Option<Vec<(i32, Pit)>> {
    let mut nodes = MOST_NODES;
    let mut surpluses = Vec::new();
    for (pit, next) in after_each(start) {
        let surplus = goal.surplus_within(&next, &mut nodes)?;
        surpluses.push((surplus, pit));
    }
    surpluses.sort_by(|a, b| b.cmp(a));
    Some(surpluses)
}

/// Whether the puzzle's first pit is also master's choice for the game as a whole.
pub fn is_good_play(cpu: &mut Cpu, puzzle: &Candidate) -> bool {
    let first_pit = puzzle.game.sowings()[0].pit;
    for time in MASTER_TIMES {
        let choice = cpu.best_turn(puzzle.game.start(), &Limit::none().within(time));
        if !choice.is_ok_and(|solution| solution.best == first_pit) {
            return false;
        }
    }
    true
}
