//! What the CPU thinks about in a game, and the move that it has chosen.

use std::time::Duration;

use mancala_tui::cpu::Level;
use mancala_tui::engine::{Pit, Position};

use crate::app::current_game::CurrentGame;
use crate::coach::{Request, Task};
use crate::game::Seat;

pub struct CpuPlayer {
    /// The CPU's choice, until the stones are ready for it.
    pub planned: Option<Pit>,
    /// Master thinks about each of the person's positions only once.
    pub pondered: Option<Position>,
    seed: u64,
}

impl CpuPlayer {
    pub fn new(seed: u64) -> Self {
        Self { planned: None, pondered: None, seed }
    }

    pub fn task(&self, current: &CurrentGame) -> Option<Task> {
        let mover = current.mover()?;
        let game = current.board.game();
        let seed = self.seed.wrapping_add(game.sowings().len() as u64);
        let time = current.clocks.as_ref().map_or(Duration::MAX, |clocks| clocks.budget(mover));
        let request = match current.seats[mover] {
            _ if self.planned.is_some() => return None,
            Seat::Cpu(level) => Request::Move { level, seed, time },
            Seat::AdaptiveCpu(strength) => Request::AdaptiveMove { strength, seed, time },
            _ if self.pondered == Some(*game.position()) => return None,
            _ if current.seats.level() == Some(Level::Master) => Request::Ponder,
            _ => return None,
        };
        Some(request.about(game))
    }
}
