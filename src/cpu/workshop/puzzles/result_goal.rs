//! Puzzles in which one pit alone wins or draws, and the solution settles the game.
//!
//! Few games stay close enough for that. So a board is taken from play, and its banked stones are
//! dealt between the stores again until only its best pit keeps the result.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use chacha20::ChaCha12Rng;
use rand::RngExt;

use super::candidate::{Candidate, after_each, is_countable, quick_gain};
use super::theme;
use crate::cpu::goal::Goal;
use crate::cpu::limit::Limit;
use crate::cpu::playing::cpu::Cpu;
use crate::cpu::playing::root::Root;
use crate::cpu::playing::search_state::SearchState;
use crate::engine::{Game, Pit, Place, Position, Side};

/// The stones in play: enough for a puzzle, and few enough to count in one's head.
const STONES: RangeInclusive<u8> = 10..=28;
/// A proof must be this small, so that the game can judge any try at once.
const PROOF_NODES: u64 = 60_000;
/// The best pit must be this much better than the next.
const LEAST_GAP: i32 = 4;
/// How often a board is tried as a draw.
const DRAWS: f64 = 0.12;
/// The longest solution, counting the turns of both sides.
const MOST_TURNS: usize = 6;

pub fn find(cpu: &mut Cpu, board: &Position, rng: &mut ChaCha12Rng) -> Option<Candidate> {
    if !STONES.contains(&board.stones_in_play()) {
        return None;
    }
    let margins = ranked(cpu, &Game::new(cpu.rules(), *board))?;
    let [(_, best), (_, next_best), ..] = margins[..] else { return None };
    if best - next_best < LEAST_GAP {
        return None;
    }
    // Either the best pit just draws, or the next best just loses.
    let shift = if rng.random_bool(DRAWS) { -best } else { -2 - next_best };
    let start = with_lead(board, board.margin(Side::South) + shift)?;
    solve(cpu, start, (best + shift).signum())
}

/// Plays the best moves until the game is settled. A pit is right if it keeps a margin of `floor`.
fn solve(cpu: &mut Cpu, start: Position, floor: i32) -> Option<Candidate> {
    let half = start.all_stones() / 2;
    let mut game = Game::new(cpu.rules(), start);
    let mut right_pits = Vec::new();
    while game.position().mover().is_some() && game.position().store(Side::South) <= half {
        let margins = ranked(cpu, &game)?;
        let right = margins.iter().filter(|&&(_, margin)| margin >= floor);
        right_pits.push(right.map(|&(pit, _)| pit).collect());
        let (best, _) = margins[0];
        game.play(best).ok()?;
        if !is_countable(&game) || game.turns().count() > MOST_TURNS {
            return None;
        }
    }
    let goal = Goal::Margin(floor);
    let theme = theme::of(&game, goal)?;
    Some(Candidate { game, goal, theme, right_pits })
}

/// The mover's exact final margin after each pit, from the best and then the greediest.
fn ranked(cpu: &mut Cpu, game: &Game) -> Option<Vec<(Pit, i32)>> {
    let mut margins = Vec::new();
    for (pit, next) in after_each(game) {
        let sowing = next.sowings().last()?;
        let margin = match Root::new(&next).map(SearchState::new) {
            Ok(mut state) => {
                cpu.prove(&mut state, &Limit::none().for_nodes(PROOF_NODES));
                let score = state.score();
                if !score.proven {
                    return None;
                }
                if sowing.goes_again() { score.margin } else { -score.margin }
            }
            Err(_) => sowing.after.margin(sowing.side),
        };
        margins.push((Reverse((margin, quick_gain(sowing))), pit));
    }
    margins.sort();
    Some(margins.into_iter().map(|(Reverse((margin, _)), pit)| (pit, margin)).collect())
}

/// The same pits, with the banked stones dealt so that South leads by `lead`. `None` if that would
/// settle the game, or nearly.
fn with_lead(position: &Position, lead: i32) -> Option<Position> {
    let banked = i32::from(position.store(Side::South) + position.store(Side::North));
    if lead.abs() > banked || banked + lead.abs() >= position.all_stones().into() {
        return None;
    }
    let stones = |place| match place {
        Place::Store(Side::South) => ((banked + lead) / 2) as u8,
        Place::Store(Side::North) => ((banked - lead) / 2) as u8,
        pit => position.stones(pit),
    };
    position.variant().position(position.mover()?, stones, &[]).ok()
}
