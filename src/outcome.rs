//! What moves and games come to: the stones that they gain, and who has won.

use mancala_tui::engine::{Position, Side, Sowing};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won(Side),
    Drawn,
}

impl Outcome {
    /// `None` while the game goes on.
    pub fn of(position: &Position) -> Option<Self> {
        let leader = Side::ALL.into_iter().find(|&side| position.margin(side) > 0);
        position.mover().is_none().then_some(leader.map_or(Self::Drawn, Self::Won))
    }
}

/// How many stones a run of sowings puts in the mover's store, apart from the sweep.
pub fn banked(turn: &[Sowing]) -> u8 {
    let gain = |sowing: &Sowing| {
        let Sowing { side, before, after, .. } = sowing;
        after.store(*side) - before.store(*side) - sowing.swept(*side)
    };
    turn.iter().map(gain).sum()
}
