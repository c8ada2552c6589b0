//! The stones in motion. An animation catches up with a game that someone else owns, and knows no
//! rule.

mod celebration;
mod frame;
mod stones;
mod timeline;

use std::time::Duration;

use mancala_tui::engine::{Game, Side, Step};

pub use self::celebration::{Celebration, Occasion};
pub use self::frame::{BoardFrame, Hand, Mark};
pub use self::stones::{Holder, Stone, Stones};
use self::timeline::Timeline;
pub use self::timeline::{Speed, lasting_marks};

/// Each extra turn in a chain is this much quicker than the last.
const CHAIN_HASTE: f32 = 0.85;
/// The slow speed is for following every stone, so it gives a hurried relay up to this much more
/// time.
const MOST_STRETCH: f32 = 2.5;

pub struct Animation {
    /// How many sowings have been shown to their end, and the stones after those.
    shown: usize,
    stones: Stones,
    /// Into the next sowing's timeline.
    elapsed: Duration,
    pub is_replaying: bool,
    /// Whether the sowings still to show were chosen by someone other than the person.
    pub is_demonstrating: bool,
    celebration: Option<Celebration>,
    /// A celebration that waits for the stones to come to rest.
    finale: Option<Celebration>,
}

impl Animation {
    pub fn at_end_of(game: &Game) -> Self {
        Self {
            shown: game.sowings().len(),
            stones: Stones::after(game.start(), game.sowings()),
            elapsed: Duration::ZERO,
            is_replaying: false,
            is_demonstrating: false,
            celebration: None,
            finale: None,
        }
    }

    /// How many sowings have been shown to their end.
    pub fn shown(&self) -> usize {
        self.shown
    }

    pub fn celebration(&self) -> Option<Celebration> {
        self.celebration
    }

    /// Whether a celebration is under way, or still to come.
    pub fn is_celebrating(&self) -> bool {
        self.celebration.or(self.finale).is_some()
    }

    /// Celebrates once the stones have come to rest.
    pub fn end_with(&mut self, occasion: Occasion, side: Side) {
        self.finale = Some(Celebration::new(occasion, side));
    }

    pub fn show_from(&mut self, game: &Game, shown: usize) {
        self.stones = Stones::after(game.start(), &game.sowings()[..shown]);
        self.shown = shown;
        self.elapsed = Duration::ZERO;
    }

    pub fn advance(&mut self, game: &Game, passed: Duration, speed: Speed) {
        let Some(rate) = speed.rate() else { return self.finish(game) };
        self.celebration = self.celebration.and_then(|celebration| celebration.advanced(passed));
        if let Some(timeline) = self.timeline(game) {
            let is_slow = speed == Speed::Slow;
            let stretch = if is_slow { MOST_STRETCH.min(1.0 / timeline.hurry) } else { 1.0 };
            self.elapsed += passed.mul_f32(rate / stretch);
            if self.elapsed >= timeline.length() {
                let sowing = &game.sowings()[self.shown];
                self.stones.follow(sowing);
                self.celebration = Celebration::after(sowing);
                self.shown += 1;
                self.elapsed = Duration::ZERO;
            }
        }
        if self.shown == game.sowings().len() {
            self.celebration = self.finale.take().or(self.celebration);
        }
    }

    pub fn finish(&mut self, game: &Game) {
        if self.shown < game.sowings().len() {
            self.show_from(game, game.sowings().len());
        }
        self.celebration = None;
        self.finale = None;
    }

    /// The stones at this moment, and the steps that the sowing under way has begun.
    pub fn frame<'a>(&self, game: &'a Game) -> (BoardFrame, &'a [Step]) {
        let stones = self.stones.clone();
        let (frame, begun) = match self.timeline(game) {
            Some(timeline) => timeline.frame(stones, self.elapsed),
            None => (BoardFrame::still(stones), &[][..]),
        };
        (BoardFrame { celebration: self.celebration, ..frame }, begun)
    }

    fn timeline<'a>(&self, game: &'a Game) -> Option<Timeline<'a>> {
        let sowing = game.sowings().get(self.shown)?;
        let earlier = game.sowings()[..self.shown].iter().rev();
        let extra_turns = earlier.take_while(|earlier| earlier.goes_again()).count();
        // Nobody wants to sit through a long chain of someone else's.
        let quickest = if self.is_demonstrating { 0.2 } else { 0.6 };
        let haste = CHAIN_HASTE.powi(extra_turns.saturating_sub(1) as i32).max(quickest);
        Some(Timeline::new(sowing, self.is_demonstrating, haste))
    }
}
