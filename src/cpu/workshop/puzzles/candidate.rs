//! A puzzle that may be kept, and its row of the file. The player who solves it is South.

use crate::cpu::goal::Goal;
use crate::cpu::ideas::Idea;
use crate::cpu::limit::Limit;
use crate::cpu::playing::cpu::Cpu;
use crate::cpu::playing::level::Level;
use crate::engine::{Game, Pit, Side, Sowing};

/// The levels that try each puzzle, with the ratings that they stand for.
pub const TESTERS: [(Level, f64); 4] = [
    (Level::Beginner, 500.0),
    (Level::Easy, 900.0),
    (Level::Medium, 1300.0),
    (Level::Hard, 1700.0),
];
/// How often each level tries.
const TRIES: u64 = 8;
const LOWEST_DIFFICULTY: u16 = 300;
/// More than these cannot be counted out in one's head.
const MOST_SOWINGS: usize = 9;
const LONGEST_REPLY: usize = 3;
const MOST_RELAYS: usize = 4;

pub struct Candidate {
    /// The position and its solution.
    pub game: Game,
    pub goal: Goal,
    pub theme: Idea,
    /// Before each sowing, the pits that would be right for South.
    pub right_pits: Vec<Vec<Pit>>,
}

/// What a sowing offers at once: its stones, and as much as two more for an extra turn.
pub fn quick_gain(sowing: &Sowing) -> u8 {
    let Sowing { side, before, after, .. } = sowing;
    after.store(*side) - before.store(*side) + 2 * u8::from(sowing.goes_again())
}

pub fn is_countable(solution: &Game) -> bool {
    solution.sowings().len() <= MOST_SOWINGS
        && solution.turns().skip(1).step_by(2).all(|reply| reply.len() <= LONGEST_REPLY)
        && solution.sowings().iter().all(|sowing| sowing.relays() <= MOST_RELAYS)
}

/// The game after each legal pit.
pub fn after_each(game: &Game) -> impl Iterator<Item = (Pit, Game)> {
    game.position().legal_pits().map(|pit| {
        let mut next = game.clone();
        next.play(pit).expect("the pit is legal");
        (pit, next)
    })
}

impl Candidate {
    /// Whether the first pit takes more at once than any other.
    pub fn is_greedy(&self) -> bool {
        let first = &self.game.sowings()[0];
        let start = self.game.start();
        let other_pits = start.legal_pits().filter(|&pit| pit != first.pit);
        let mut others = other_pits.flat_map(|pit| start.sow_under(self.game.ruleset(), pit));
        others.all(|other| quick_gain(&other) < quick_gain(first))
    }

    pub fn row(&self, cpu: &mut Cpu) -> String {
        let goal = self.goal;
        let start = self.game.start().notation();
        let moves = self.game.notation();
        let difficulty = self.difficulty(cpu);
        format!("{start}\t{moves}\t{goal}\t{}\t{difficulty}", self.theme.name())
    }

    /// The Elo rating at which the levels would solve it as often as they do.
    fn difficulty(&self, cpu: &mut Cpu) -> u16 {
        let mut solved = 0.0_f64;
        for (level, _) in TESTERS {
            for seed in 0..TRIES {
                if self.is_found_by(cpu, level, seed) {
                    solved += 1.0;
                }
            }
        }
        // Half a success keeps the rating finite where nobody solves it.
        let solved = solved.clamp(0.5, expected_successes(LOWEST_DIFFICULTY));
        let mut difficulty = LOWEST_DIFFICULTY;
        while expected_successes(difficulty) > solved {
            difficulty += 10;
        }
        difficulty
    }

    fn is_found_by(&self, cpu: &mut Cpu, level: Level, seed: u64) -> bool {
        for (sowing, right_pits) in self.game.sowings().iter().zip(&self.right_pits) {
            if sowing.side == Side::South {
                let choice = cpu.choose(level, &sowing.before, seed, &Limit::none());
                if !choice.is_ok_and(|pit| right_pits.contains(&pit)) {
                    return false;
                }
            }
        }
        true
    }
}

/// How many of all the testers' tries should succeed at a puzzle of this rating.
fn expected_successes(difficulty: u16) -> f64 {
    let chance = |rating| 1.0 / (1.0 + 10f64.powf((f64::from(difficulty) - rating) / 400.0));
    TESTERS.iter().map(|&(_, rating)| TRIES as f64 * chance(rating)).sum()
}
