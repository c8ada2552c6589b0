//! Best play from a puzzle's position, with every choice along it proved. The solver is South.

use super::margins::{Margins, proved};
use crate::cpu::limit::Limit;
use crate::cpu::playing::cpu::Cpu;
use crate::cpu::playing::level::Level;
use crate::engine::{Game, Pit, Side, Sowing};

/// The point must show within this many of the solver's turns.
const MOST_TURNS: usize = 3;
/// More than these cannot be counted out in one's head.
const MOST_SOWINGS: usize = 9;
const LONGEST_REPLY: usize = 2;
const MOST_RELAYS: usize = 3;
/// A lead in the stores that is this much better than another is plain to see.
const PLAIN_GAIN: i32 = 5;

pub struct Line {
    pub game: Game,
    /// What each pit was worth before each sowing.
    choices: Vec<Margins>,
}

impl Line {
    /// A first pit, and best play for as many turns as a puzzle may take.
    pub fn best_after(cpu: &mut Cpu, start: &Game, first: Pit) -> Option<Self> {
        let (mut game, mut choices) = (start.clone(), Vec::new());
        let whole_turns = |game: &Game| game.sowings().iter().filter(|it| !it.goes_again()).count();
        while game.position().mover().is_some() && whole_turns(&game) < 2 * MOST_TURNS {
            let ranked = proved(cpu, &game)?;
            game.play(if choices.is_empty() { first } else { ranked[0].0 }).ok()?;
            choices.push(ranked);
        }
        Some(Self { game, choices })
    }

    /// The least margin that keeps the result.
    pub fn floor(&self) -> i32 {
        self.choices[0][0].1.signum()
    }

    /// The line as far as the turn where its point shows: the game is settled, or else the
    /// `tempting` line is over or has plainly worse stores.
    pub fn up_to_its_point(mut self, tempting: &Self) -> Option<Self> {
        let half = self.game.start().all_stones() / 2;
        let settles =
            |it: &Sowing| it.after.mover().is_none() || it.after.store(Side::South) > half;
        let gains = |&round: &usize| {
            let lead = |line: &Self| line.last_of(2 * round).after.margin(Side::South);
            let is_lost = tempting.last_of(2 * round).after.mover().is_none();
            is_lost || lead(&self) - lead(tempting) >= PLAIN_GAIN
        };
        let length = match self.game.sowings().iter().position(settles) {
            Some(last) => last + 1,
            None => {
                let round = (1..=MOST_TURNS).rev().take_while(gains).last()?;
                self.game.turns().take(2 * round - 1).map(<[_]>::len).sum()
            }
        };
        while self.game.sowings().len() > length {
            self.game.undo();
        }
        let is_countable = length <= MOST_SOWINGS
            && self.game.turns().skip(1).step_by(2).all(|reply| reply.len() <= LONGEST_REPLY)
            && self.game.sowings().iter().all(|it| it.relays() <= MOST_RELAYS);
        is_countable.then_some(self)
    }

    /// The last sowing of the first so many turns.
    fn last_of(&self, turns: usize) -> &Sowing {
        self.game.turns().take(turns).flatten().last().expect("a line has a first pit")
    }

    /// Whether a level keeps the result at each of the solver's choices.
    pub fn is_found_by(&self, cpu: &mut Cpu, level: Level, seed: u64) -> bool {
        let steps = self.game.sowings().iter().zip(&self.choices);
        steps.filter(|(sowing, _)| sowing.side == Side::South).all(|(sowing, choices)| {
            let choice = cpu.choose(level, &sowing.before, seed, &Limit::none());
            choices.iter().any(|&(pit, margin)| choice == Ok(pit) && margin >= self.floor())
        })
    }
}
