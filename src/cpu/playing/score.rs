//! What a position is worth.

/// How a game ends with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The mover's final stones less the opponent's, stores included.
    pub margin: i32,
    /// Whether the margin is exact. If not, it is an estimate.
    pub proven: bool,
    /// Whether an inexact margin is a proved floor: the mover gets at least that.
    pub at_least: bool,
    /// How many turns ahead an estimate looked, or 0 if it came about in another way.
    pub depth: u8,
}

impl Score {
    pub(in crate::cpu) fn exact(margin: i32) -> Self {
        Self { margin, proven: true, at_least: false, depth: 0 }
    }

    /// The score as the opponent sees it, if `flip` is set.
    pub(super) fn flipped_if(self, flip: bool) -> Self {
        if flip { Self { margin: -self.margin, at_least: false, ..self } } else { self }
    }
}
