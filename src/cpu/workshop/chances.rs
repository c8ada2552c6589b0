//! Fits the chance of winning that a margin gives, to games that master plays against itself.

use std::num::NonZeroUsize;

use chacha20::ChaCha12Rng;
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use crate::cpu::estimating::chance;
use crate::cpu::limit::Limit;
use crate::cpu::playing::cpu::Cpu;
use crate::engine::{Game, Position, Rules, Side, Variant};

/// About what a review gives each move.
const NODES_PER_MOVE: u64 = 25_000;
/// Random moves make the games differ, and give some of them a clear leader.
const RANDOM_MOVES: usize = 4;

/// An estimate for South, and how South's game ended, from 0 to 1.
struct Sample {
    margin: f64,
    stones: u8,
    result: f64,
}

/// The spread that fits best, and how often the games went as it says.
pub fn chances(variant: Variant, games: u64) -> String {
    // With four stones, Kalah is proved and needs no estimate.
    let start = if variant == Variant::Kalah { Position::start(6).ok() } else { None };
    let start = start.unwrap_or(variant.start());
    let mut cpu = Cpu::default().with_threads(NonZeroUsize::MIN);
    let samples = Vec::from_iter((0..games).flat_map(|seed| samples(&mut cpu, start, seed)));
    let chance = |spread, it: &Sample| chance::with_spread(spread, it.margin, it.stones);
    let error = |spread: f64| {
        let surprise = |it: &Sample| {
            let chance = chance(spread, it).clamp(0.001, 0.999);
            -(it.result * chance.ln() + (1.0 - it.result) * (1.0 - chance).ln())
        };
        samples.iter().map(surprise).sum::<f64>()
    };
    let spreads = (1..=200).map(|hundredths| f64::from(hundredths) / 100.0);
    let spread = spreads.min_by(|&one, &other| error(one).total_cmp(&error(other))).unwrap_or(1.0);
    let mut lines = vec![format!("spread {spread}, from {} positions", samples.len())];
    for fifth in 0..5 {
        let is_in_it = |it: &&Sample| ((chance(spread, it) * 5.0) as u8).min(4) == fifth;
        let group = Vec::from_iter(samples.iter().filter(is_in_it));
        let mean = |sum: f64| 100.0 * sum / group.len() as f64;
        let expected = mean(group.iter().map(|it| chance(spread, it)).sum());
        let scored = mean(group.iter().map(|it| it.result).sum());
        lines.push(format!("expected {expected:.0}%, scored {scored:.0}% in {}", group.len()));
    }
    lines.join("\n")
}

fn samples(cpu: &mut Cpu, start: Position, seed: u64) -> Vec<Sample> {
    let mut rng = ChaCha12Rng::seed_from_u64(seed);
    let mut game = Game::new(Rules::default(), start);
    let mut estimates = Vec::new();
    while let Some(mover) = game.position().mover() {
        let mut pit = game.position().legal_pits().choose(&mut rng).expect("the game is in play");
        if game.sowings().len() >= RANDOM_MOVES {
            let limit = Limit::none().for_nodes(NODES_PER_MOVE);
            let solution = cpu.best_turn_in(&game, &limit).expect("the game is in play");
            pit = solution.best;
            // Later positions are many and nearly settled, and would make every estimate look sure.
            let is_open = game.position().stones_in_play() > start.stones_in_play() / 3;
            if is_open && !solution.score.proven {
                let margin = solution.score.margin * if mover == Side::South { 1 } else { -1 };
                estimates.push((f64::from(margin), game.position().stones_in_play()));
            }
        }
        game.play(pit).expect("the pit is legal");
    }
    let result = f64::from(chance::certain(game.position().margin(Side::South))) / 100.0;
    estimates.into_iter().map(|(margin, stones)| Sample { margin, stones, result }).collect()
}
