//! A move in the making: what every game does with stones.

use super::{Pit, Place, Position, Side, Step};

pub struct Hand {
    pub board: Position,
    pub side: Side,
    /// The place that it is over.
    pub at: Place,
    pub steps: Vec<Step>,
}

impl Hand {
    /// Picks up the stones beneath it, and returns how many.
    pub fn lift(&mut self, step: fn(Place, u8) -> Step) -> u8 {
        let stones = self.board.take(self.at);
        self.steps.push(step(self.at, stones));
        stones
    }

    /// Goes on to the next pit, or to a store of one of these players.
    pub fn advance(&mut self, stores: &[Side]) {
        self.at = self.board.variant.after(self.at);
        if matches!(self.at, Place::Store(owner) if !stores.contains(&owner)) {
            self.advance(stores);
        }
    }

    pub fn drop_one(&mut self) {
        self.board.stones[self.at.index()] += 1;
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
        let Place::Pit(side, pit) = self.at else { return None };
        (side == owner).then(|| (pit, self.board.stones(self.at)))
    }

    pub fn capture(&mut self, place: Place) {
        self.steps.push(Step::Capture(place, self.board.bank(place, self.side)));
    }
}
