//! Which stone lies where. The engine only counts stones; here each has a colour and a place.

use std::mem;

use mancala_tui::engine::{Place, Position, Sowing, Step};

/// A stone's identity, from which the theme picks its colour.
pub type Stone = u8;

/// A stone's spot is its index in its hollow. Hollows are only ever emptied whole, so it stays.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tray {
    hollows: [Vec<Stone>; 14],
    pub hand: Vec<Stone>,
}

impl Tray {
    pub fn new(count: impl Fn(Place) -> usize) -> Self {
        let mut tray = Self::default();
        for place in Place::all() {
            let stone = |spot: usize| (place.index() * 5 + spot) as Stone;
            tray.hollows[place.index()] = (0..count(place)).map(stone).collect();
        }
        tray
    }

    pub fn after(start: &Position, sowings: &[Sowing]) -> Self {
        let mut tray = Self::new(|place| start.stones(place).into());
        sowings.iter().for_each(|sowing| tray.follow(sowing));
        tray
    }

    pub fn stones(&self, place: Place) -> &[Stone] {
        &self.hollows[place.index()]
    }

    pub fn follow(&mut self, sowing: &Sowing) {
        for (from, to) in sowing.steps.iter().filter_map(|&step| route(sowing, step)) {
            self.carry(from, to);
        }
    }

    pub(super) fn carry(&mut self, from: Holder, to: Holder) {
        let stones = self.take(from);
        self.holder(to).extend(stones);
    }

    /// A hollow gives all of its stones, and the hand gives one.
    pub(super) fn take(&mut self, from: Holder) -> Vec<Stone> {
        match from {
            Holder::Hand(_) => self.hand.pop().into_iter().collect(),
            Holder::Hollow(_) => mem::take(self.holder(from)),
        }
    }

    pub(super) fn holder(&mut self, holder: Holder) -> &mut Vec<Stone> {
        match holder {
            Holder::Hand(_) => &mut self.hand,
            Holder::Hollow(place) => &mut self.hollows[place.index()],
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
pub(super) fn route(sowing: &Sowing, step: Step) -> Option<(Holder, Holder)> {
    let store = |side| Holder::Hollow(Place::Store(side));
    match step {
        Step::Lift(place, _) | Step::Relay(place, _) => {
            Some((Holder::Hollow(place), Holder::Hand(place)))
        }
        Step::Drop(place) => Some((Holder::Hand(place), Holder::Hollow(place))),
        Step::Capture(place, _) => Some((Holder::Hollow(place), store(sowing.side))),
        Step::Sweep(place, _) => Some((Holder::Hollow(place), store(place.side()))),
        _ => None,
    }
}
