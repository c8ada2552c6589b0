//! A move as the steps that it takes. Each game's own rules are in `games`.

use std::mem;

use super::games::{kalah, mangala, oware, toguz};
use super::{Error, Pit, Place, Position, Rules, Side, Variant};

/// One visible part of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The mover picks up the chosen pit's stones.
    Lift(Place, u8),
    /// One stone falls from the hand.
    Drop(Place),
    /// With simple mode off, the mover picks up the stones where the last one fell.
    Relay(Place, u8),
    /// The stones in this pit go to the mover's store.
    Capture(Place, u8),
    /// The game is over, and the stones in this pit go to their owner's store.
    Sweep(Place, u8),
    /// In Mangala the game is over, and the stones in this pit go to the other player's store.
    Forfeit(Place, u8),
    /// In Oware, the hand passes over the pit that it came from.
    Skip(Place),
    /// In Oware, a capture that ends here would take the whole row, so it takes nothing.
    GrandSlam(Place),
    /// In Toguz Kumalak, the stone that fell into this tuzdyk goes to its owner's store.
    Toll(Place),
    /// This pit becomes the mover's tuzdyk.
    Tuzdyk(Place),
    /// This pit holds three stones, but may not become a tuzdyk.
    Barred(Place, Bar),
}

/// Why a pit may not become a tuzdyk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bar {
    /// The mover has one already.
    HasOne,
    /// It is the last that its owner sows.
    NinthPit,
    /// It has the same number, in sowing order, as the opponent's tuzdyk.
    SameNumber,
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// This player's row is empty.
    EmptyRow(Side),
    /// In Oware, this player cannot put a stone in the other's empty row.
    CannotFeed(Side),
    /// This player's store holds more than half of all the stones.
    OverHalf(Side),
    /// A position came up a second time with the same mover.
    Repetition,
}

/// A move that has been played: who sowed what, each step, and the result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sowing {
    /// Who moved.
    pub side: Side,
    /// The pit that they chose.
    pub pit: Pit,
    /// Where the very last stone fell.
    pub end: Place,
    /// What happened, in order.
    pub steps: Vec<Step>,
    /// The position before the move.
    pub before: Position,
    /// The position after it.
    pub after: Position,
    /// Why the game ended with it, if it did.
    pub ending: Option<Ending>,
}

impl Sowing {
    /// Whether the same player moves next.
    pub fn goes_again(&self) -> bool {
        self.after.mover() == Some(self.side)
    }

    /// The stones banked by a capture, with the landing stone if it went too.
    pub fn captured(&self) -> u8 {
        self.steps.iter().map(|step| if let Step::Capture(_, n) = step { *n } else { 0 }).sum()
    }

    /// The stones that the final sweep gave to `side`.
    pub fn swept(&self, side: Side) -> u8 {
        let swept = |step: &Step| match *step {
            Step::Sweep(place, stones) if place.side() == side => stones,
            Step::Forfeit(place, stones) if place.side() != side => stones,
            _ => 0,
        };
        self.steps.iter().map(swept).sum()
    }

    /// How many times the mover picked up stones and sowed on.
    pub fn relays(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step, Step::Relay(..))).count()
    }
}

impl Position {
    /// Plays one move. Only a [`Game`](super::Game) knows of repetition.
    ///
    /// ```
    /// use mancala_tui::engine::{Position, Rules};
    ///
    /// let sowing = Position::start(4)?.sow(Rules::default(), "3".parse()?)?;
    /// assert!(sowing.goes_again());
    /// assert_eq!(sowing.after.to_string(), "0,4,4,4,4,4,4/4,4,0,5,5,5,1/s");
    /// # Ok::<(), mancala_tui::engine::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over or the pit may not be sown.
    pub fn sow(&self, rules: Rules, pit: Pit) -> Result<Sowing, Error> {
        let side = self.check_move(pit)?;
        let mut hand = Hand { board: *self, side, at: Place::Pit(side, pit), steps: Vec::new() };
        match self.variant {
            Variant::Kalah => kalah::sow(&mut hand, rules),
            Variant::Oware => oware::sow(&mut hand),
            Variant::Mangala => mangala::sow(&mut hand),
            Variant::Toguz => toguz::sow(&mut hand),
        }
        let Hand { board: mut after, at: end, mut steps, .. } = hand;
        after.mover = Some(if end == Place::Store(side) { side } else { !side });
        let ending = after.end_if_over(&mut steps);
        Ok(Sowing { side, pit, end, steps, before: *self, after, ending })
    }

    /// The mover, if they may sow this pit.
    pub(super) fn check_move(&self, pit: Pit) -> Result<Side, Error> {
        let side = self.mover.ok_or(Error::GameOver)?;
        if pit.number() > self.variant.width() {
            Err(Error::NoSuchPit(pit))
        } else if self.stones(Place::Pit(side, pit)) == 0 {
            Err(Error::EmptyPit(pit))
        } else if self.variant == Variant::Oware && oware::starves(self, side, pit) {
            Err(Error::MustFeed(pit))
        } else {
            Ok(side)
        }
    }

    pub(super) fn end_if_over(&mut self, steps: &mut Vec<Step>) -> Option<Ending> {
        let mover = self.mover?;
        let ending = match self.variant {
            Variant::Kalah | Variant::Mangala => {
                Side::ALL.into_iter().find(|&side| self.row_total(side) == 0).map(Ending::EmptyRow)
            }
            Variant::Oware => self.over_half().or_else(|| oware::ending(self, mover)),
            Variant::Toguz => self.over_half().or_else(|| toguz::ending(self, mover)),
        }?;
        self.end(steps);
        Some(ending)
    }

    fn over_half(&self) -> Option<Ending> {
        let half = self.all_stones() / 2;
        Side::ALL.into_iter().find(|&side| self.store(side) > half).map(Ending::OverHalf)
    }

    /// Banks the last stones.
    pub(super) fn end(&mut self, steps: &mut Vec<Step>) {
        (self.mover, self.tuzdyks) = (None, [None; 2]);
        for place in self.variant.places() {
            if matches!(place, Place::Pit(..)) && self.stones(place) > 0 {
                steps.push(match self.variant {
                    Variant::Mangala => Step::Forfeit(place, self.bank(place, !place.side())),
                    _ => Step::Sweep(place, self.bank(place, place.side())),
                });
            }
        }
    }

    fn take(&mut self, place: Place) -> u8 {
        mem::take(&mut self.stones[place.index()])
    }

    pub(super) fn bank(&mut self, place: Place, side: Side) -> u8 {
        let stones = self.take(place);
        self.stones[Place::Store(side).index()] += stones;
        stones
    }
}

/// A move in the making: what every game does with stones.
pub(super) struct Hand {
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
