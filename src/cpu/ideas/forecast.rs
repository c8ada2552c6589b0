//! What can be counted out on the board: the stones that each side can force in the next few turns.

use crate::engine::{Ending, Position, Ruleset, Side, Sowing};

/// Nobody learns from a point that lies further off than this. The move itself is the first.
pub const MOST_MOVES: usize = 6;
/// About what a tuzdyk goes on to win.
const TUZDYK_WORTH: i32 = 12;
const INFINITY: i32 = 1000;

/// A turn, played on by the moves that win most stones for each side.
pub struct Forecast {
    pub sowings: Vec<Sowing>,
    /// What they add to the lead of the player who made the first.
    pub gain: i32,
}

impl Forecast {
    /// To the end of so many turns, or of [`MOST_MOVES`].
    pub fn of(rules: Ruleset, turn: &[Sowing], turns: usize) -> Self {
        let mut sowings = turn[..turn.len().min(MOST_MOVES)].to_vec();
        let side = turn[0].side;
        let last = &sowings[sowings.len() - 1];
        let turns_left = if last.goes_again() { turns } else { turns - 1 };
        let search = Search { rules, side };
        let horizon = Horizon { turns: turns_left, moves: MOST_MOVES - sowings.len() };
        let (_, rest) = search.best(&last.after, horizon, -INFINITY, INFINITY);
        sowings.extend(rest.into_iter().rev());
        let gain = sowings.iter().map(|sowing| gain(sowing, side)).sum();
        Self { sowings, gain }
    }
}

/// What a move adds to one player's lead.
pub fn gain(sowing: &Sowing, side: Side) -> i32 {
    let mut gain = sowing.after.margin(side) - sowing.before.margin(side);
    if let Some(Ending::OverHalf(_)) = sowing.ending {
        // Past half of the stones, the rest changes nothing.
        gain -= i32::from(sowing.swept(side)) - i32::from(sowing.swept(!side));
    }
    if sowing.makes_tuzdyk() {
        gain += if sowing.side == side { TUZDYK_WORTH } else { -TUZDYK_WORTH };
    }
    gain
}

#[derive(Clone, Copy)]
struct Horizon {
    turns: usize,
    moves: usize,
}

struct Search {
    rules: Ruleset,
    side: Side,
}

impl Search {
    /// Alpha-beta search for `side`'s gain. The line comes with its last move first.
    fn best(
        &self,
        position: &Position,
        horizon: Horizon,
        mut alpha: i32,
        mut beta: i32,
    ) -> (i32, Vec<Sowing>) {
        let (Some(mover), 1.., 1..) = (position.mover(), horizon.turns, horizon.moves) else {
            return (0, Vec::new());
        };
        let sowings =
            position.legal_pits().filter_map(|pit| position.sow_under(self.rules, pit).ok());
        let mut sowings = Vec::from_iter(sowings);
        // Of lines that come to the same, the one that takes its stones soonest is the plainest.
        sowings.sort_by_key(|sowing| (-gain(sowing, mover), !sowing.goes_again()));
        let sign = if mover == self.side { 1 } else { -1 };
        let mut best = (-sign * INFINITY, Vec::new());
        for sowing in sowings {
            let now = gain(&sowing, self.side);
            let turns = horizon.turns - usize::from(!sowing.goes_again());
            let rest = Horizon { turns, moves: horizon.moves - 1 };
            let (later, mut line) = self.best(&sowing.after, rest, alpha - now, beta - now);
            if sign * (now + later) > sign * best.0 {
                line.push(sowing);
                best = (now + later, line);
            }
            if mover == self.side {
                alpha = alpha.max(best.0);
            } else {
                beta = beta.min(best.0);
            }
            if alpha >= beta {
                break;
            }
        }
        best
    }
}
