//! Who sits on each side of the board.

use std::ops::{Index, IndexMut};

use mancala_tui::cpu::Level;
use mancala_tui::engine::Side;

use super::adaptive::{CpuLevel, Strength};
use super::friend_link::FriendLink;

#[derive(Clone, Debug, PartialEq)]
pub enum Seat {
    /// At this keyboard, with their name.
    Person(String),
    Cpu(Level),
    AdaptiveCpu(Strength),
    /// Somewhere else.
    Friend {
        name: String,
        link: FriendLink,
    },
}

/// South's, then North's. At least one is a person.
#[derive(Clone, Debug, PartialEq)]
pub struct Seats([Seat; 2]);

impl Seats {
    pub fn people(names: [impl Into<String>; 2]) -> Self {
        Self(names.map(|name| Seat::Person(name.into())))
    }

    /// For a game that is nobody's in particular.
    pub fn compass() -> Self {
        Self::people(["South", "North"])
    }

    pub fn against(opponent: Seat, person: Side, name: &str) -> Self {
        let mut seats = Self::people([name; 2]);
        seats[!person] = opponent;
        seats
    }

    pub fn against_cpu(person: Side, cpu: Seat) -> Self {
        Self::against(cpu, person, "You")
    }

    pub fn swapped(&self) -> Self {
        Self([self[Side::North].clone(), self[Side::South].clone()])
    }

    /// The side that the game is seen from: the only person's, or else South.
    pub fn viewer(&self) -> Side {
        if self.is_person(Side::South) { Side::South } else { Side::North }
    }

    /// Whoever sits across from the viewer.
    pub fn opponent(&self) -> &Seat {
        &self[!self.viewer()]
    }

    pub fn friend_link(&self) -> Option<&FriendLink> {
        match self.opponent() {
            Seat::Friend { link, .. } => Some(link),
            _ => None,
        }
    }

    /// The CPU's level or, if it is adaptive, the weaker of its two.
    pub fn level(&self) -> Option<Level> {
        match *self.opponent() {
            Seat::Cpu(level) => Some(level),
            Seat::AdaptiveCpu(strength) => Some(strength.weaker()),
            _ => None,
        }
    }

    /// The level whose character the CPU plays as.
    pub fn rival(&self) -> Option<Level> {
        self.strength().map(Strength::nearest).or(self.level())
    }

    pub fn strength(&self) -> Option<Strength> {
        match *self.opponent() {
            Seat::AdaptiveCpu(strength) => Some(strength),
            _ => None,
        }
    }

    /// What was chosen for the CPU, if it plays.
    pub fn chosen_level(&self) -> Option<CpuLevel> {
        match *self.opponent() {
            Seat::Cpu(level) => Some(CpuLevel::Fixed(level)),
            Seat::AdaptiveCpu(_) => Some(CpuLevel::Adaptive),
            _ => None,
        }
    }

    pub fn is_person(&self, side: Side) -> bool {
        matches!(self[side], Seat::Person(_))
    }

    pub fn name(&self, side: Side) -> &str {
        match &self[side] {
            Seat::Person(name) | Seat::Friend { name, .. } => name,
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
