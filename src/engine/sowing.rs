//! A move as the steps that it takes. Each game's own rules are in `games`.

use super::hand::Hand;
use super::{Ending, Error, LastStones, Pit, Place, Position, Rules, Ruleset, Side, Step, games};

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
        let captured = |step: &Step| match *step {
            Step::Capture(_, stones) => stones,
            _ => 0,
        };
        self.steps.iter().map(captured).sum()
    }

    /// The stones that it put into the mover's store, apart from the final sweep.
    pub fn banked(&self) -> u8 {
        self.after.store(self.side) - self.before.store(self.side) - self.swept(self.side)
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

    /// Whether it made the mover a tuzdyk.
    pub fn makes_tuzdyk(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Tuzdyk(_)))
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
        self.sow_under(Ruleset::new(self.variant, rules), pit)
    }

    pub(crate) fn sow_under(&self, ruleset: Ruleset, pit: Pit) -> Result<Sowing, Error> {
        let side = self.check_move(pit)?;
        let mut hand = Hand { position: *self, side, at: Place::Pit(side, pit), steps: Vec::new() };
        games::sow(&mut hand, ruleset);
        let Hand { position: mut after, at: end, mut steps, .. } = hand;
        after.mover = Some(if end == Place::Store(side) { side } else { !side });
        let ending = after.end_if_over(ruleset.last_stones(), &mut steps);
        Ok(Sowing { side, pit, end, steps, before: *self, after, ending })
    }

    /// The pits that the mover may sow, from the left.
    pub fn legal_pits(&self) -> impl Iterator<Item = Pit> + use<> {
        let position = *self;
        self.pits().filter(move |&pit| position.check_move(pit).is_ok())
    }

    /// The mover, if they may sow this pit.
    fn check_move(&self, pit: Pit) -> Result<Side, Error> {
        let side = self.mover.ok_or(Error::GameOver)?;
        if pit.number() > self.variant.width() {
            return Err(Error::NoSuchPit(pit));
        }
        if self.stones(Place::Pit(side, pit)) == 0 {
            return Err(Error::EmptyPit(pit));
        }
        games::check_move(self, side, pit)?;
        Ok(side)
    }

    pub(super) fn end_if_over(
        &mut self,
        last_stones: LastStones,
        steps: &mut Vec<Step>,
    ) -> Option<Ending> {
        let ending = games::ending(self, self.mover?)?;
        self.end(last_stones, steps);
        Some(ending)
    }

    /// Ends the game, and gives away the stones that are left in the pits.
    pub(super) fn end(&mut self, last_stones: LastStones, steps: &mut Vec<Step>) {
        self.mover = None;
        self.tuzdyks = [None; 2];
        for place in self.variant.places() {
            if matches!(place, Place::Store(_)) || self.stones(place) == 0 {
                continue;
            }
            steps.extend(match last_stones {
                LastStones::Owner => Some(Step::Sweep(place, self.bank(place, place.side()))),
                LastStones::Finisher => Some(Step::Forfeit(place, self.bank(place, !place.side()))),
                LastStones::Nobody => None,
            });
        }
    }
}
