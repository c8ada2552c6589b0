//! A line of play, and the gains along it. Each is read off real sowings.

use mancala_tui::engine::{Ending, Game, Pit, Rules, Side, Sowing, Step, turns};

use crate::game::banked;

/// About what a tuzdyk goes on to win.
const TUZDYK_WORTH: i32 = 12;

pub struct Line {
    pub rules: Rules,
    /// Never empty.
    pub sowings: Vec<Sowing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GainKind {
    Capture,
    /// A turn of this many sowings puts stones in the store.
    Store(usize),
    Tuzdyk,
    /// The other player sows stones into the gainer's tuzdyk.
    Toll,
    LastStones,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gain {
    pub side: Side,
    pub kind: GainKind,
    pub stones: u8,
    /// The place in the line of its turn, and of its first sowing.
    pub turn: usize,
    pub at: usize,
}

impl Gain {
    pub fn worth(self) -> i32 {
        i32::from(self.stones) + if self.kind == GainKind::Tuzdyk { TUZDYK_WORTH } else { 0 }
    }
}

impl Line {
    /// `pits` has at least one move, and may be cut short by the end of the game.
    pub fn new(game: &Game, pits: &[Pit]) -> Self {
        let mut game = game.clone();
        let sowings = pits.iter().map_while(|&pit| game.play(pit).ok().cloned()).collect();
        Self { rules: game.rules(), sowings }
    }

    pub fn first_turn(&self) -> &[Sowing] {
        turns(&self.sowings).next().unwrap_or_default()
    }

    /// The moves of its first so many turns.
    pub fn pits(&self, count: usize) -> Vec<Pit> {
        turns(&self.sowings).take(count).flatten().map(|it| it.pit).collect()
    }

    pub fn is_over(&self) -> bool {
        self.sowings.last().is_some_and(|it| it.ending.is_some())
    }

    /// How far ahead its first mover is after each whole turn.
    pub fn leads(&self) -> Vec<i32> {
        let side = self.sowings[0].side;
        let lead = |Sowing { after, .. }: &Sowing| {
            let tuzdyks =
                i32::from(after.tuzdyk(side).is_some()) - i32::from(after.tuzdyk(!side).is_some());
            after.margin(side) + TUZDYK_WORTH * tuzdyks
        };
        self.sowings.iter().filter(|it| !it.goes_again()).map(lead).collect()
    }

    pub fn gains(&self, side: Side) -> Vec<Gain> {
        let mut gains = Vec::new();
        let mut first = 0;
        for (turn, sowings) in turns(&self.sowings).enumerate() {
            let last = &sowings[sowings.len() - 1];
            let end = first + sowings.len() - 1;
            let mut add = |kind, stones, at| gains.push(Gain { side, kind, stones, turn, at });
            let count = |is_it: &dyn Fn(&Step) -> bool| {
                last.steps.iter().filter(|it| is_it(it)).count() as u8
            };
            if last.side != side {
                add(
                    GainKind::Toll,
                    count(&|it| matches!(it, Step::Toll(place) if place.side() != side)),
                    end,
                );
            } else if count(&|it| matches!(it, Step::Tuzdyk(_))) > 0 {
                add(GainKind::Tuzdyk, last.captured(), end);
            } else if 2 * last.captured() > banked(sowings) {
                add(GainKind::Capture, last.captured(), end);
            } else {
                add(GainKind::Store(sowings.len()), banked(sowings), first);
            }
            // Past half of the stones, the rest changes nothing.
            if !matches!(last.ending, Some(Ending::OverHalf(_))) {
                add(GainKind::LastStones, last.swept(side), end);
            }
            first = end + 1;
        }
        gains.retain(|gain| gain.stones > 0);
        gains
    }
}
