//! A move in the making: the actions from which every game builds its sowing.

use super::{Pit, Place, Position, Side, Step};

/// The mover's hand. It changes the position, and records each change as a step.
pub struct Hand {
    pub position: Position,
    /// The player who is sowing.
    pub side: Side,
    /// The place that it is over.
    pub at: Place,
    pub steps: Vec<Step>,
}

impl Hand {
    /// Picks up the stones beneath it, and returns how many.
    pub fn lift(&mut self, step: fn(Place, u8) -> Step) -> u8 {
        let stones = self.position.take(self.at);
        self.steps.push(step(self.at, stones));
        stones
    }

    /// Goes on to the next place. It passes over a store unless its owner is one of `sown_stores`.
    pub fn advance(&mut self, sown_stores: &[Side]) {
        self.at = self.position.variant.after(self.at);
        if let Place::Store(owner) = self.at
            && !sown_stores.contains(&owner)
        {
            self.advance(sown_stores);
        }
    }

    pub fn drop_one(&mut self) {
        self.position.stones[self.at.index()] += 1;
        self.steps.push(Step::Drop(self.at));
    }

    /// Picks up the stones, and puts the first back unless it is alone. Returns how many are left.
    pub fn lift_all_but_one(&mut self) -> u8 {
        let stones = self.lift(Step::Lift);
        if stones == 1 {
            return stones;
        }
        self.drop_one();
        stones - 1
    }

    /// The stones in the pit beneath it, if that is one of `owner`'s.
    pub fn in_pit_of(&self, owner: Side) -> Option<(Pit, u8)> {
        match self.at {
            Place::Pit(side, pit) if side == owner => Some((pit, self.position.stones(self.at))),
            _ => None,
        }
    }

    /// Moves the stones in `place` to the mover's store.
    pub fn capture(&mut self, place: Place) {
        let stones = self.position.bank(place, self.side);
        self.steps.push(Step::Capture(place, stones));
    }
}
