//! Who sits on each side of the board.

use mancala_tui::cpu::Level;
use mancala_tui::engine::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    Person,
    Cpu(Level),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Players {
    /// South's, then North's.
    pub names: [String; 2],
    /// North's seat. South is always a person.
    pub opponent: Seat,
}

impl Players {
    pub fn seat(&self, side: Side) -> Seat {
        if side == Side::North { self.opponent } else { Seat::Person }
    }

    /// The CPU's, if it plays.
    pub fn level(&self) -> Option<Level> {
        if let Seat::Cpu(level) = self.opponent { Some(level) } else { None }
    }

    pub fn name(&self, side: Side) -> &str {
        &self.names[side as usize]
    }
}
