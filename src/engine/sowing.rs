//! The rules of a move. This is the one plain statement of them; everything else follows its steps.

use std::mem;

use super::{CaptureStyle, Error, Pit, Place, Position, Rules, Side};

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
    /// Plays one move.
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
    /// If the game is over or the pit is empty.
    pub fn sow(&self, rules: Rules, pit: Pit) -> Result<Sowing, Error> {
        let side = self.mover.ok_or(Error::GameOver)?;
        let mut after = *self;
        let mut at = Place::Pit(side, pit);
        let mut hand = after.take(at);
        if hand == 0 {
            return Err(Error::EmptyPit(pit));
        }
        let mut steps = vec![Step::Lift(at, hand)];

        while hand > 0 {
            at = at.next();
            if at == Place::Store(!side) && !rules.both_stores() {
                continue;
            }
            after.stones[at.index()] += 1;
            hand -= 1;
            steps.push(Step::Drop(at));

            let fell_on_stones = matches!(at, Place::Pit(..)) && after.stones(at) > 1;
            if hand == 0 && fell_on_stones && !rules.simple_mode() {
                hand = after.take(at);
                steps.push(Step::Relay(at, hand));
            }
        }

        if let (Some(style), Place::Pit(owner, landing)) = (rules.capture(), at)
            && owner == side
            && after.stones(at) == 1
        {
            after.capture(style, side, landing, &mut steps);
        }
        after.mover = Some(if at == Place::Store(side) { side } else { !side });
        after.sweep_if_over(&mut steps);
        Ok(Sowing { side, pit, end: at, steps, before: *self, after })
    }

    fn capture(&mut self, style: CaptureStyle, side: Side, pit: Pit, steps: &mut Vec<Step>) {
        let (landing, opposite) = (Place::Pit(side, pit), Place::Pit(!side, pit));
        let taken: &[Place] = match (style, self.stones(opposite) > 0) {
            (CaptureStyle::Standard | CaptureStyle::Empty, true) => &[opposite, landing],
            (CaptureStyle::OppositeOnly, true) => &[opposite],
            (CaptureStyle::Empty, false) => &[landing],
            (CaptureStyle::Standard | CaptureStyle::OppositeOnly, false) => &[],
        };
        for &place in taken {
            steps.push(Step::Capture(place, self.bank(place, side)));
        }
    }

    /// Ends the game if either row is empty.
    pub(super) fn sweep_if_over(&mut self, steps: &mut Vec<Step>) {
        let is_empty = |side| Pit::ALL.iter().all(|&pit| self.stones(Place::Pit(side, pit)) == 0);
        if !Side::ALL.into_iter().any(is_empty) {
            return;
        }
        self.mover = None;
        for place in Place::all() {
            if matches!(place, Place::Pit(..)) && self.stones(place) > 0 {
                steps.push(Step::Sweep(place, self.bank(place, place.side())));
            }
        }
    }

    fn take(&mut self, place: Place) -> u8 {
        mem::take(&mut self.stones[place.index()])
    }

    fn bank(&mut self, place: Place, side: Side) -> u8 {
        let stones = self.take(place);
        self.stones[Place::Store(side).index()] += stones;
        stones
    }
}
