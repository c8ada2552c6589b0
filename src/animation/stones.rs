//! Which stone lies where. The engine only counts stones; here each has a colour and a place.

use std::mem;

use mancala_tui::engine::{Pit, Place, Position, Side, Sowing, Step};

/// A stone's identity, from which the theme picks its colour.
pub type Stone = u8;

/// A stone's spot is its index in its hollow. Hollows are only ever emptied whole, so it stays.
#[derive(Clone, Debug, PartialEq)]
pub struct Stones {
    hollows: Vec<(Place, Vec<Stone>)>,
    pub hand: Vec<Stone>,
    pub tuzdyks: Vec<Place>,
}

impl Stones {
    /// With the places of `board`, and `count` stones in each.
    pub fn new(board: &Position, count: impl Fn(Place) -> usize) -> Self {
        let mut fresh = (0..=Stone::MAX).cycle();
        let fill = |place| (place, fresh.by_ref().take(count(place)).collect());
        Self {
            hollows: board.places().map(fill).collect(),
            hand: Vec::new(),
            tuzdyks: board.tuzdyks(),
        }
    }

    pub fn after(start: &Position, sowings: &[Sowing]) -> Self {
        let mut stones = Self::new(start, |place| start.stones(place).into());
        for sowing in sowings {
            stones.follow(sowing);
        }
        stones
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.hollows.iter().map(|(place, _)| *place)
    }

    /// The pits of either row, from the left.
    pub fn pits(&self) -> impl Iterator<Item = Pit> {
        self.places().filter_map(|place| match place {
            Place::Pit(Side::South, pit) => Some(pit),
            _ => None,
        })
    }

    pub fn stones(&self, place: Place) -> &[Stone] {
        &self.hollows[self.index(place)].1
    }

    fn index(&self, place: Place) -> usize {
        self.places().position(|other| other == place).expect("the place is on this board")
    }

    pub fn follow(&mut self, sowing: &Sowing) {
        for (from, to) in sowing.steps.iter().filter_map(|&step| route(sowing, step)) {
            self.carry(from, to);
        }
        self.tuzdyks = sowing.after.tuzdyks();
    }

    pub fn carry(&mut self, from: Holder, to: Holder) {
        let stones = self.take(from);
        self.holder(to).extend(stones);
    }

    /// A hollow gives all of its stones, and the hand gives one.
    pub fn take(&mut self, from: Holder) -> Vec<Stone> {
        match from {
            Holder::Hand(_) => self.hand.pop().into_iter().collect(),
            Holder::Hollow(_) => mem::take(self.holder(from)),
        }
    }

    pub fn holder(&mut self, holder: Holder) -> &mut Vec<Stone> {
        match holder {
            Holder::Hand(_) => &mut self.hand,
            Holder::Hollow(place) => {
                let index = self.index(place);
                &mut self.hollows[index].1
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holder {
    /// The hand, while it is over this place.
    Hand(Place),
    Hollow(Place),
}

/// Where a step takes stones from, and where it puts them.
pub fn route(sowing: &Sowing, step: Step) -> Option<(Holder, Holder)> {
    let store = |side| Holder::Hollow(Place::Store(side));
    match step {
        Step::Lift(place, _) | Step::Relay(place, _) => {
            Some((Holder::Hollow(place), Holder::Hand(place)))
        }
        Step::Drop(place) => Some((Holder::Hand(place), Holder::Hollow(place))),
        Step::Capture(place, _) => Some((Holder::Hollow(place), store(sowing.side))),
        Step::Sweep(place, _) => Some((Holder::Hollow(place), store(place.side()))),
        Step::Forfeit(place, _) | Step::Toll(place) => {
            Some((Holder::Hollow(place), store(!place.side())))
        }
        _ => None,
    }
}
