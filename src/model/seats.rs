//! Who sits on each side of the board.

use std::ops::{Index, IndexMut};

use mancala_tui::cpu::Level;
use mancala_tui::engine::Side;

#[derive(Clone, Debug, PartialEq)]
pub enum Seat {
    /// With their name.
    Person(String),
    Cpu(Level),
}

/// South's, then North's.
#[derive(Clone, Debug, PartialEq)]
pub struct Seats([Seat; 2]);

impl Seats {
    pub fn people(names: [impl Into<String>; 2]) -> Self {
        Self(names.map(|name| Seat::Person(name.into())))
    }

    pub fn against_cpu(person: Side, level: Level) -> Self {
        let mut seats = Self::people(["You"; 2]);
        seats[!person] = Seat::Cpu(level);
        seats
    }

    /// The CPU's, if it plays.
    pub fn level(&self) -> Option<Level> {
        if let Seat::Cpu(level) = self[!self.viewer()] { Some(level) } else { None }
    }

    pub fn is_person(&self, side: Side) -> bool {
        matches!(self[side], Seat::Person(_))
    }

    /// The side that the game is seen from: the only person's, or else South.
    pub fn viewer(&self) -> Side {
        if self.is_person(Side::South) { Side::South } else { Side::North }
    }

    pub fn name(&self, side: Side) -> &str {
        match &self[side] {
            Seat::Person(name) => name,
            Seat::Cpu(_) => "CPU",
        }
    }

    pub fn names(&self) -> [String; 2] {
        Side::ALL.map(|side| self.name(side).into())
    }
}

impl Index<Side> for Seats {
    type Output = Seat;

    fn index(&self, side: Side) -> &Seat {
        &self.0[side as usize]
    }
}

impl IndexMut<Side> for Seats {
    fn index_mut(&mut self, side: Side) -> &mut Seat {
        &mut self.0[side as usize]
    }
}
