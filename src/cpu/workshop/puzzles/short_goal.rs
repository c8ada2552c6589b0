//! Puzzles with a goal that a short search proves. The stores stay as the game left them.

use std::time::Duration;

use chacha20::ChaCha12Rng;
use rand::seq::IndexedRandom;

use super::candidate::{Candidate, after_each, is_countable};
use super::theme;
use crate::cpu::goal::Goal;
use crate::cpu::ideas::{Idea, Moment};
use crate::cpu::limit::Limit;
use crate::cpu::playing::cpu::Cpu;
use crate::engine::{Game, Pit, Ruleset, Side, Variant};

/// The searches of all the first pits must fit in this, so that the game can judge any try at once.
const MOST_NODES: u32 = 40_000;
/// Master must choose the first pit at a glance, and again after thought.
const MASTER_TIMES: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(120)];
/// A goal to look for. A gain has yet to get its number of stones.
pub fn random_goal(ruleset: Ruleset, rng: &mut ChaCha12Rng) -> Goal {
    let gain = |turns| Goal::Gain { stones: 0, turns };
    let guard = |turns| Goal::Guard { turns };
    let tuzdyk = |turns| Goal::Tuzdyk { turns };
    // Each has a weight for how often it is drawn.
    let goals = match ruleset {
        _ if ruleset.has_relays() => vec![(gain(1), 12), (gain(2), 1)],
        Ruleset::Kalah(_) | Ruleset::Mangala => {
            vec![(gain(1), 4), (gain(2), 5), (gain(3), 2), (guard(1), 2), (guard(2), 1)]
        }
        Ruleset::Oware => {
            vec![(gain(1), 2), (gain(2), 8), (gain(3), 5), (guard(1), 2), (guard(2), 2)]
        }
        Ruleset::Toguz => {
            let tuzdyks = [(tuzdyk(1), 1), (tuzdyk(2), 4), (tuzdyk(3), 2)];
            [&[(gain(1), 2), (gain(2), 4), (gain(3), 1), (guard(1), 1)][..], &tuzdyks].concat()
        }
    };
    let drawn = goals.choose_weighted(rng, |&(_, weight)| weight);
    drawn.expect("the weights are positive").0
}

/// A goal under which puzzles of this idea come up.
pub fn goal_for(idea: Idea) -> Goal {
    match idea {
        Idea::Tuzdyk => Goal::Tuzdyk { turns: 1 },
        Idea::ThreatenedPit => Goal::Guard { turns: 1 },
        Idea::Trap => Goal::Guard { turns: 2 },
        Idea::SetUp | Idea::LastStones => Goal::Gain { stones: 0, turns: 2 },
        _ => Goal::Gain { stones: 0, turns: 1 },
    }
}

/// The least gain that is worth a puzzle, and how far every other pit must fall short of it.
fn least_gain_and_gap(start: &Game) -> (i32, i32) {
    match start.start().variant() {
        Variant::Kalah if start.ruleset().has_relays() => (3, 2),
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
    if let Goal::Gain { stones, .. } = &mut goal {
        *stones = best;
    }
    let mut game = start.clone();
    game.play(first_pit).ok()?;
    let game = goal.played_out(&game);
    let is_lost = game.position().mover().is_none() && game.position().margin(Side::South) <= 0;
    if is_lost || !is_countable(&game) {
        return None;
    }
    let theme = theme::of(&game, goal)?;
    let right_pits = right_pits(goal, &game);
    Some(Candidate { game, goal, theme, right_pits })
}

/// Whether the best first pit meets a goal that is worth a puzzle, and the others clearly miss it.
fn has_one_answer(goal: Goal, start: &Game, surpluses: &[(i32, Pit)]) -> bool {
    let [(best, pit), (next_best, other), ..] = *surpluses else { return false };
    let (least_gain, gap) = least_gain_and_gap(start);
    match goal {
        // Nothing is to be won, and every other pit hands over a big turn.
        Goal::Gain { turns: 1, .. } if (-1..=0).contains(&best) => {
            let moment = Moment::between(start, &[pit], &[other]);
            best - next_best >= 2 && moment.is_some_and(|it| it.idea == Idea::NoBigTurn)
        }
        Goal::Gain { stones, turns } => {
            let needs_every_turn = || {
                let sooner = ranked(Goal::Gain { stones, turns: turns - 1 }, start);
                sooner.is_some_and(|sooner| sooner[0].0 + gap <= best)
            };
            best >= least_gain && best - next_best >= gap && (turns == 1 || needs_every_turn())
        }
        Goal::Tuzdyk { .. } => best == 1 && next_best < 0,
        Goal::Guard { turns } => {
            // In a trap, another pit is safe for the moment.
            let is_a_trap =
                || ranked(Goal::Guard { turns: 1 }, start).is_some_and(|it| it[1].0 == 0);
            let has_a_point = || if turns > 1 { is_a_trap() } else { largest_threat(start) > gap };
            best == 0 && next_best <= -2 && surpluses.len() > 3 && has_a_point()
        }
        _ => false,
    }
}

/// The most that North could capture in one sowing, if it were their move.
fn largest_threat(game: &Game) -> i32 {
    let position = game.position().with_mover(Side::North);
    let sowings = position.legal_pits().flat_map(|pit| position.sow_under(game.ruleset(), pit));
    sowings.map(|sowing| sowing.captured().into()).max().unwrap_or(0)
}

/// Before each sowing of the solution, the pits after which the goal can still be met.
fn right_pits(goal: Goal, solution: &Game) -> Vec<Vec<Pit>> {
    let mut so_far = solution.up_to(0);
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
