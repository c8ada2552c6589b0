//! Measures how many mistakes the ideas explain, and how often they would blame a good move.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::time::Duration;

use crate::cpu::ideas::{Idea, Reason};
use crate::cpu::limit::Limit;
use crate::cpu::playing::cpu::Cpu;
use crate::cpu::playing::level::Level;
use crate::cpu::playing::review::{Grade, Verdict};
use crate::engine::{Game, Pit, Position, Rules, Sowing, Variant};

const REVIEW_TIME: Duration = Duration::from_secs(9);
/// The loss that a good move is accused of.
const PRETENDED_LOSS: i32 = 6;

/// How often each idea was named, or none.
#[derive(Default)]
struct Tally(BTreeMap<Option<Idea>, u32>);

impl Tally {
    fn count(&mut self, reason: Option<Reason>) {
        *self.0.entry(reason.map(|it| it.idea)).or_default() += 1;
    }

    fn total(&self) -> u32 {
        self.0.values().sum()
    }

    fn percent(&self, idea: Option<Idea>) -> f64 {
        100.0 * f64::from(self.0.get(&idea).copied().unwrap_or(0)) / f64::from(self.total())
    }
}

/// From games of easy against medium. A move that loses nothing is set beside another pit, as if
/// that one were better.
pub fn ideas(variant: Variant, games: u64) -> String {
    let rules = variant.into();
    let mut cpu = Cpu::default().with_threads(NonZeroUsize::MIN);
    let mut mistakes = Tally::default();
    let mut good_moves = Tally::default();
    for seed in 0..games {
        let game = played(&mut cpu, variant, seed);
        let grades = cpu.review(&game, &Limit::none().within(REVIEW_TIME), |_, _| {});
        for (at, (sowing, grade)) in game.sowings().iter().zip(&grades).enumerate() {
            let Grade { pit, sequel, solution, loss, .. } = grade;
            let line = |pits: &[Pit]| sown(&sowing.before, pits);
            let own = line(&[&[*pit], &sequel[..]].concat());
            let others = Vec::from_iter(sowing.before.legal_pits().filter(|other| other != pit));
            if grade.verdict() >= Verdict::Mistake {
                mistakes.count(Reason::find(rules, &line(&solution.line), &own, *loss));
            } else if *loss == 0 && !others.is_empty() {
                let other = line(&[others[at % others.len()]]);
                good_moves.count(Reason::find(rules, &other, &own, PRETENDED_LOSS));
            }
        }
    }
    let row = |idea: Option<Idea>| {
        let [named, blamed] = [&mistakes, &good_moves].map(|tally| tally.percent(idea));
        format!("{:16} {named:5.1}% {blamed:5.1}%", idea.map_or("none", Idea::name))
    };
    let header =
        format!("{} mistakes and blunders, {} good moves", mistakes.total(), good_moves.total());
    let rows = Idea::ALL.into_iter().map(Some).chain([None]).map(row);
    Vec::from_iter([header].into_iter().chain(rows)).join("\n")
}

fn played(cpu: &mut Cpu, variant: Variant, seed: u64) -> Game {
    let mut game = Game::new(Rules::default(), variant.start());
    while let Some(mover) = game.position().mover() {
        let level = if mover as u64 == seed % 2 { Level::Easy } else { Level::Medium };
        let move_seed = seed * 1000 + game.sowings().len() as u64;
        let pit = cpu.choose_in(level, &game, move_seed, &Limit::none());
        game.play(pit.expect("the game is in play")).expect("the pit is legal");
    }
    game
}

fn sown(position: &Position, pits: &[Pit]) -> Vec<Sowing> {
    let mut game = Game::new(Rules::default(), *position);
    pits.iter().map_while(|&pit| game.play(pit).ok().cloned()).collect()
}
