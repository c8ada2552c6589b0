//! A puzzle's goal that a short search settles, anywhere in a game. The solver is South, and a game
//! starts at the puzzle's position. docs/progress.md defines each.

use std::fmt;

use crate::engine::{Game, Pit, Side, Step};

const UNBOUNDED: i32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// South's lead in the stores grows by this much.
    Gain(i32),
    Tuzdyk,
    /// North captures nothing.
    Guard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    pub aim: Aim,
    /// Of South's, each with its reply.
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
        self.surplus_within(game, &mut { u32::MAX }).expect("no puzzle is that large")
    }

    /// The same, unless the `nodes` run out.
    pub fn surplus_within(self, game: &Game, nodes: &mut u32) -> Option<i32> {
        self.search(&mut game.clone(), -UNBOUNDED, UNBOUNDED, nodes)
    }

    /// The game played on by both sides' best moves, until the goal is met or missed.
    pub fn played_out(self, game: &Game) -> Game {
        let mut game = game.clone();
        while let (None, Some(mover)) = (self.settled(&game), game.position().mover()) {
            let sign = if mover == Side::South { 1 } else { -1 };
            let merit = |&pit: &Pit| {
                let mut next = game.clone();
                let banked = next.play(pit).ok()?.after.store(mover);
                Some((sign * self.surplus(&next), banked))
            };
            let best = game.position().legal_pits().max_by_key(merit);
            game.play_all(best.as_slice()).expect("the pit is legal");
        }
        game
    }

    /// The surplus, once the moves so far decide it.
    fn settled(self, game: &Game) -> Option<i32> {
        let (last, position) = (game.sowings().last()?, game.position());
        let left = 2 * self.turns as i32
            - game.sowings().iter().filter(|it| !it.goes_again()).count() as i32;
        let is_over = left == 0 || position.mover().is_none();
        let made_tuzdyk =
            last.side == Side::South && last.steps.iter().any(|it| matches!(it, Step::Tuzdyk(_)));
        match self.aim {
            Aim::Gain(stones) => is_over
                .then(|| position.margin(Side::South) - game.start().margin(Side::South) - stones),
            Aim::Tuzdyk if made_tuzdyk => Some(left),
            Aim::Tuzdyk => (is_over || left == 1).then_some(-1),
            Aim::Guard if last.side == Side::North && last.captured() > 0 => {
                Some(-i32::from(last.captured()))
            }
            Aim::Guard => is_over.then_some(0),
        }
    }

    fn search(
        self,
        game: &mut Game,
        mut least: i32,
        mut most: i32,
        nodes: &mut u32,
    ) -> Option<i32> {
        *nodes = nodes.checked_sub(1)?;
        if let Some(surplus) = self.settled(game) {
            return Some(surplus);
        }
        let is_south = game.position().mover() == Some(Side::South);
        for pit in game.position().legal_pits() {
            game.play(pit).ok()?;
            let surplus = self.search(game, least, most, nodes)?;
            game.undo();
            if is_south {
                least = least.max(surplus);
            } else {
                most = most.min(surplus);
            }
            if least >= most {
                break;
            }
        }
        Some(if is_south { least } else { most })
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
