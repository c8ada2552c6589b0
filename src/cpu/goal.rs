//! What a player must achieve in a lesson, a puzzle or a second try.
//!
//! Each game starts at the exercise's position, and the player is its mover. docs/cpu.md
//! defines the goals.

use std::fmt;

use crate::engine::{Game, Pit, Place, Side, Sowing};

/// More than any surplus.
const INFINITY: i32 = 1000;

/// Each of so many `turns` includes the opponent's reply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Put so many stones into the store in one turn.
    Bank(u8),
    /// End so many sowings of one turn in the store.
    Chain(usize),
    /// Take so many stones with one capture.
    Capture(u8),
    /// End the game as its winner in one turn.
    Win,
    /// Add so many stones to the lead in the stores.
    Gain {
        stones: i32,
        turns: usize,
    },
    Tuzdyk {
        turns: usize,
    },
    /// Allow no capture.
    Guard {
        turns: usize,
    },
    /// Keep a final margin of at least this with best play. Only the CPU can judge that.
    Margin(i32),
    /// Make a move that no other beats. Only the CPU can judge that.
    Best,
}

fn player(game: &Game) -> Option<Side> {
    game.start().mover()
}

impl Goal {
    pub fn parse(text: &str) -> Option<Self> {
        Some(match Vec::from_iter(text.split(':'))[..] {
            ["bank", stones] => Self::Bank(stones.parse().ok()?),
            ["chain", length] => Self::Chain(length.parse().ok()?),
            ["capture", stones] => Self::Capture(stones.parse().ok()?),
            ["win"] => Self::Win,
            ["gain", stones, turns] => {
                Self::Gain { stones: stones.parse().ok()?, turns: turns.parse().ok()? }
            }
            ["tuzdyk", turns] => Self::Tuzdyk { turns: turns.parse().ok()? },
            ["guard", turns] => Self::Guard { turns: turns.parse().ok()? },
            ["margin", floor] => Self::Margin(floor.parse().ok()?),
            ["best"] => Self::Best,
            _ => return None,
        })
    }

    /// Whether it can be counted out on the board, as the methods below do.
    pub fn is_countable(self) -> bool {
        !matches!(self, Self::Margin(_) | Self::Best)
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
        let sign = if Some(mover) == player(game) { 1 } else { -1 };
        game.position().legal_pits().max_by_key(|&pit| {
            let mut next = game.clone();
            next.play(pit).expect("the pit is legal");
            (sign * self.surplus(&next), next.position().store(mover))
        })
    }

    /// The surplus, once the moves so far decide it.
    fn settled(self, game: &Game) -> Option<i32> {
        let last = game.sowings().last()?;
        let side = player(game)?;
        let position = game.position();
        // These numbers count the turns of both players.
        let turns_played = game.sowings().iter().filter(|sowing| !sowing.goes_again()).count();
        let turns_left = |turns: usize| 2 * turns as i32 - turns_played as i32;
        let is_over = |turns| turns_left(turns) == 0 || position.mover().is_none();
        let in_one_turn =
            |is_met: bool| if is_met { Some(0) } else { (!last.goes_again()).then_some(-1) };
        match self {
            Self::Bank(stones) => {
                in_one_turn(game.sowings().iter().map(Sowing::banked).sum::<u8>() >= stones)
            }
            Self::Chain(length) => in_one_turn(chain_length(game) >= length),
            Self::Capture(stones) => in_one_turn(last.captured() >= stones),
            Self::Win => in_one_turn(position.mover().is_none() && position.margin(side) > 0),
            Self::Gain { stones, turns } => {
                let gained = position.margin(side) - game.start().margin(side);
                is_over(turns).then_some(gained - stones)
            }
            Self::Tuzdyk { turns } if last.side == side && last.makes_tuzdyk() => {
                Some(turns_left(turns))
            }
            // The last turn is the opponent's, so the player has no more tries.
            Self::Tuzdyk { turns } => (is_over(turns) || turns_left(turns) == 1).then_some(-1),
            Self::Guard { .. } if last.side != side && last.captured() > 0 => {
                Some(-i32::from(last.captured()))
            }
            Self::Guard { turns } => is_over(turns).then_some(0),
            Self::Margin(_) | Self::Best => unreachable!("only the CPU can judge {self}"),
        }
    }

    /// Alpha-beta search for the surplus, which the player raises and the opponent lowers.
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
        let is_players_turn = game.position().mover() == player(game);
        for pit in game.position().legal_pits() {
            game.play(pit).ok()?;
            let surplus = self.search(game, alpha, beta, nodes)?;
            game.undo();
            if is_players_turn {
                alpha = alpha.max(surplus);
            } else {
                beta = beta.min(surplus);
            }
            if alpha >= beta {
                break;
            }
        }
        Some(if is_players_turn { alpha } else { beta })
    }
}

/// How many sowings of the first turn have ended in the mover's store.
pub fn chain_length(game: &Game) -> usize {
    let turn = game.turns().next().unwrap_or_default();
    turn.iter().filter(|sowing| sowing.end == Place::Store(sowing.side)).count()
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bank(stones) => write!(f, "bank:{stones}"),
            Self::Chain(length) => write!(f, "chain:{length}"),
            Self::Capture(stones) => write!(f, "capture:{stones}"),
            Self::Win => write!(f, "win"),
            Self::Gain { stones, turns } => write!(f, "gain:{stones}:{turns}"),
            Self::Tuzdyk { turns } => write!(f, "tuzdyk:{turns}"),
            Self::Guard { turns } => write!(f, "guard:{turns}"),
            Self::Margin(floor) => write!(f, "margin:{floor}"),
            Self::Best => write!(f, "best"),
        }
    }
}
