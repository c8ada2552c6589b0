//! Who sits on each side of the board.

use std::ops::{Index, IndexMut};

use mancala_tui::cpu::Level;
use mancala_tui::engine::Side;

use super::adaptive::{CpuLevel, Strength};

#[derive(Clone, Debug, PartialEq)]
pub enum Seat {
    /// With their name.
    Person(String),
    Cpu(Level),
    AdaptiveCpu(Strength),
    /// Somewhere else, with their name.
    Friend(String),
}

/// South's, then North's.
#[derive(Clone, Debug, PartialEq)]
pub struct Seats([Seat; 2]);

impl Seats {
    pub fn people(names: [impl Into<String>; 2]) -> Self {
        Self(names.map(|name| Seat::Person(name.into())))
    }

    pub fn against_cpu(person: Side, cpu: Seat) -> Self {
        let mut seats = Self::people(["You"; 2]);
        seats[!person] = cpu;
        seats
    }

    pub fn with_friend(person: Side, name: String, friend: String) -> Self {
        let mut seats = Self::people([name.clone(), name]);
        seats[!person] = Seat::Friend(friend);
        seats
    }

    pub fn friend(&self) -> Option<Side> {
        Some(!self.viewer()).filter(|&side| matches!(self[side], Seat::Friend(_)))
    }

    /// What the CPU's games count under, if it plays.
    pub fn level(&self) -> Option<Level> {
        match self[!self.viewer()] {
            Seat::Cpu(level) => Some(level),
            _ => self.strength().map(Strength::weaker),
        }
    }

    pub fn strength(&self) -> Option<Strength> {
        if let Seat::AdaptiveCpu(strength) = self[!self.viewer()] { Some(strength) } else { None }
    }

    /// What was chosen for the CPU, if it plays.
    pub fn choice(&self) -> Option<CpuLevel> {
        self.strength().and(Some(CpuLevel::Adaptive)).or(self.level().map(CpuLevel::Fixed))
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
            Seat::Person(name) | Seat::Friend(name) => name,
            Seat::Cpu(_) | Seat::AdaptiveCpu(_) => "CPU",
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
