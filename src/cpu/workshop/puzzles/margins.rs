//! What each pit of a puzzle is worth.

use std::cmp::Reverse;

use crate::cpu::circuit::Circuit;
use crate::cpu::estimating::lookahead::Lookahead;
use crate::cpu::estimating::memos::Memos;
use crate::cpu::estimating::node::{Node, WIN};
use crate::cpu::limit::Limit;
use crate::cpu::playing::cpu::Cpu;
use crate::cpu::playing::problem::{Problem, Subject};
use crate::cpu::playing::thinking::Thought;
use crate::engine::{Game, Pit, Position, Side, Sowing};

/// A proof must be this small, so that the game can judge any try at once.
const PROOF_NODES: u64 = 60_000;
/// On a circuit, a proof that is not quick seldom comes at all.
const CIRCUIT_NODES: u64 = 2_500;
const SIGHT: u8 = 7;
const SIGHT_NODES: u64 = 4_000;

/// The mover's final margin after each pit, from the best and then the greediest.
pub type Margins = Vec<(Pit, i32)>;

/// What a sowing offers at a glance: its stones, and as much as two more for an extra turn.
pub fn haul(sowing: &Sowing) -> u8 {
    let Sowing { side, before, after, .. } = sowing;
    after.store(*side) - before.store(*side) + 2 * u8::from(sowing.goes_again())
}

/// On a circuit these are estimates, and otherwise exact.
fn likely(cpu: &mut Cpu, game: &Game) -> Option<Margins> {
    let problem = Problem::new(game).ok()?;
    let Subject::Circuit(board, history) = &problem.subject else {
        return ranked(game, |_, next| {
            let mut thought = Thought::new(next);
            cpu.prove(&mut thought, &Limit::none().for_nodes(PROOF_NODES));
            Some(thought.score()).filter(|score| score.proven).map(|score| score.margin)
        });
    };
    let (memos, limit) = (Memos::for_nodes(SIGHT_NODES), Limit::none());
    let lookahead = Lookahead::new(Some(board.network()), &memos, history, PROOF_NODES, &limit);
    let values = lookahead.values(board, SIGHT);
    ranked(game, |pit, _| {
        Some(-problem.margin(problem.share_at(values[problem.sowing_order(pit)]?)))
    })
}

/// The same with every result proved. On a circuit, the size of a win or a loss is an estimate.
pub fn proved(cpu: &mut Cpu, game: &Game) -> Option<Margins> {
    let likely = likely(cpu, game)?;
    if !game.start().variant().has_cycles() {
        return Some(likely);
    }
    ranked(game, |pit, next| {
        let mut thought = Thought::new(next);
        cpu.prove_result(&mut thought, &Limit::none().for_nodes(CIRCUIT_NODES))?;
        let [least, most] =
            [thought.proved.least, thought.proved.most].map(|share| thought.problem.margin(share));
        likely.iter().find(|it| it.0 == pit).map(|(_, margin)| (-margin).clamp(least, most))
    })
}

/// Whether one pit of a circuit, and no other, wins or escapes a loss within sight.
pub fn is_soon_settled(position: &Position) -> bool {
    let board = Circuit::new(position, Side::South, 0);
    let (memos, limit) = (Memos::for_nodes(SIGHT_NODES), Limit::none());
    let values = Lookahead::new(None, &memos, &[], PROOF_NODES, &limit).values(&board, SIGHT);
    let better_than = |least| values.iter().flatten().filter(|&&value| value > least).count();
    better_than(WIN / 2) == 1 || better_than(-WIN / 2) == 1
}

/// `margin` is for whoever moves after the pit, in a game that goes on.
fn ranked(game: &Game, mut margin: impl FnMut(Pit, Problem) -> Option<i32>) -> Option<Margins> {
    let mut margins = Vec::new();
    for pit in game.position().legal_pits() {
        let mut next = game.clone();
        let sowing = next.play(pit).ok()?.clone();
        let margin = match Problem::new(&next) {
            Ok(next) if sowing.goes_again() => margin(pit, next)?,
            Ok(next) => -margin(pit, next)?,
            Err(_) => sowing.after.margin(sowing.side),
        };
        margins.push((Reverse((margin, haul(&sowing))), pit));
    }
    margins.sort();
    Some(margins.into_iter().map(|(Reverse((margin, _)), pit)| (pit, margin)).collect())
}
