//! The goals of puzzles that a short search can settle, at any stage of a game.
//!
//! The player who solves the puzzle is South, and each game starts at the puzzle's position.
//! docs/progress.md defines the goals.

use std::fmt;

use crate::engine::{Game, Pit, Side, Step};

/// More than any surplus.
const INFINITY: i32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// South's lead in the stores grows by this much.
    Gain(i32),
    /// South makes a tuzdyk.
    Tuzdyk,
    /// North captures nothing.
    Guard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    pub aim: Aim,
    /// How many turns South has. Each includes North's reply.
    pub turns: usize,
}

impl Goal {
    pub fn parse(text: &str) -> Option<Self> {
        let (aim, turns) = text.rsplit_once(':')?;
        let aim = match aim {
            "tuzdyk" => Aim::Tuzdyk,
            "guard" => Aim::Guard,
            _ => Aim::Gain(aim.strip_prefix("gain:")?.parse().ok()?),
        };
        Some(Self { aim, turns: turns.parse().ok()? })
    }

    /// By how much the goal is passed with best play by both. Below 0 it is missed.
    pub fn surplus(self, game: &Game) -> i32 {
        let mut nodes = u32::MAX;
        self.surplus_within(game, &mut nodes).expect("no puzzle is that large")
    }

    /// As [`Self::surplus`], but it counts `nodes` down, and gives `None` if they run out.
    pub fn surplus_within(self, game: &Game, nodes: &mut u32) -> Option<i32> {
        self.search(&mut game.clone(), -INFINITY, INFINITY, nodes)
    }

    /// The game played on by both sides' best moves, until the goal is met or missed.
    pub fn played_out(self, game: &Game) -> Game {
        let mut game = game.clone();
        while self.settled(&game).is_none()
            && let Some(pit) = self.best_pit(&game)
        {
            game.play(pit).expect("the pit is legal");
        }
        game
    }

    /// Of the pits that are best for the mover, the one that banks most. `None` after the end.
    fn best_pit(self, game: &Game) -> Option<Pit> {
        let mover = game.position().mover()?;
        let sign = if mover == Side::South { 1 } else { -1 };
        game.position().legal_pits().max_by_key(|&pit| {
            let mut next = game.clone();
            next.play(pit).expect("the pit is legal");
            (sign * self.surplus(&next), next.position().store(mover))
        })
    }

    /// The surplus, once the moves so far decide it.
    fn settled(self, game: &Game) -> Option<i32> {
        let last = game.sowings().last()?;
        let position = game.position();
        // These count the turns of both players.
        let turns_played = game.sowings().iter().filter(|sowing| !sowing.goes_again()).count();
        let turns_left = 2 * self.turns as i32 - turns_played as i32;
        let is_over = turns_left == 0 || position.mover().is_none();
        let made_tuzdyk = last.side == Side::South
            && last.steps.iter().any(|step| matches!(step, Step::Tuzdyk(_)));
        match self.aim {
            Aim::Gain(stones) if is_over => {
                let gained = position.margin(Side::South) - game.start().margin(Side::South);
                Some(gained - stones)
            }
            Aim::Tuzdyk if made_tuzdyk => Some(turns_left),
            // The last turn is North's, so South has no more tries.
            Aim::Tuzdyk if is_over || turns_left == 1 => Some(-1),
            Aim::Guard if last.side == Side::North && last.captured() > 0 => {
                Some(-i32::from(last.captured()))
            }
            Aim::Guard if is_over => Some(0),
            Aim::Gain(_) | Aim::Tuzdyk | Aim::Guard => None,
        }
    }

    /// Alpha-beta search for the surplus, which South raises and North lowers.
    fn search(
        self,
        game: &mut Game,
        mut alpha: i32,
        mut beta: i32,
        nodes: &mut u32,
    ) -> Option<i32> {
        *nodes = nodes.checked_sub(1)?;
        if let Some(surplus) = self.settled(game) {
            return Some(surplus);
        }
        let is_south = game.position().mover() == Some(Side::South);
        for pit in game.position().legal_pits() {
            game.play(pit).ok()?;
            let surplus = self.search(game, alpha, beta, nodes)?;
            game.undo();
            if is_south {
                alpha = alpha.max(surplus);
            } else {
                beta = beta.min(surplus);
            }
            if alpha >= beta {
                break;
            }
        }
        Some(if is_south { alpha } else { beta })
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.aim {
            Aim::Gain(stones) => write!(f, "gain:{stones}:{}", self.turns),
            Aim::Tuzdyk => write!(f, "tuzdyk:{}", self.turns),
            Aim::Guard => write!(f, "guard:{}", self.turns),
        }
    }
}
