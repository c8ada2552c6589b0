//! What can be counted out on the board: the stones that each side can force in the next turns.

use crate::engine::{Game, Pit, Position, Ruleset, Side, Sowing};

/// About what a tuzdyk goes on to win.
const TUZDYK_WORTH: i32 = 12;
/// With more positions than this to look at, nobody could count it.
const MOST_NODES: u32 = 6_000;
/// More than any stones, since nobody passes up a win on the spot.
const WIN_WORTH: i32 = 400;
const INFINITY: i32 = 1000;

/// The moves of `start`, which lie within one turn, and then those that win most stones for each
/// side until both have had so many `turns`. `None` if that is too much to count.
pub fn forecast(game: &Game, start: &[Pit], turns: usize) -> Option<Vec<Sowing>> {
    let earlier = game.sowings().len();
    let side = game.position().mover()?;
    let mut game = game.clone();
    game.play_all(start).ok()?;
    let turns_left = 2 * turns - usize::from(!game.sowings().last()?.goes_again());
    let mut search = Search { rules: game.ruleset(), side, nodes_left: MOST_NODES };
    let (_, rest) = search.best(game.position(), turns_left, -INFINITY, INFINITY)?;
    // The search knows nothing of repetitions, which may end the game before the line does.
    for pit in rest.into_iter().rev() {
        game.play(pit).ok()?;
    }
    Some(game.sowings()[earlier..].to_vec())
}

/// The stones that these moves put into one player's store.
pub fn won(line: &[Sowing], side: Side) -> i32 {
    line.iter().map(|it| i32::from(it.after.store(side) - it.before.store(side))).sum()
}

/// The stones that one player captures in these moves.
pub fn captured(line: &[Sowing], side: Side) -> i32 {
    line.iter().filter(|it| it.side == side).map(|it| i32::from(it.captured())).sum()
}

/// What these moves add to the lead of whoever makes the first, with a tuzdyk counted as stones.
pub fn lead_gained(line: &[Sowing]) -> i32 {
    line.iter().map(|it| worth(it, line[0].side)).sum()
}

/// The same for one move, and for either player.
fn worth(sowing: &Sowing, side: Side) -> i32 {
    let tuzdyk = if sowing.makes_tuzdyk() { TUZDYK_WORTH } else { 0 };
    let gain = sowing.after.margin(side) - sowing.before.margin(side);
    if sowing.side == side { gain + tuzdyk } else { gain - tuzdyk }
}

struct Search {
    rules: Ruleset,
    side: Side,
    nodes_left: u32,
}

impl Search {
    /// Alpha-beta search for `side`'s gain. The line comes with its last move first.
    fn best(
        &mut self,
        position: &Position,
        turns: usize,
        mut alpha: i32,
        mut beta: i32,
    ) -> Option<(i32, Vec<Pit>)> {
        let (Some(mover), 1..) = (position.mover(), turns) else { return Some((0, Vec::new())) };
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let pits = position.legal_pits();
        let mut sowings = Vec::from_iter(pits.flat_map(|pit| position.sow_under(self.rules, pit)));
        // Of lines that come to the same, the one that takes its stones soonest is the plainest.
        sowings.sort_by_key(|sowing| (-worth(sowing, mover), !sowing.goes_again()));
        let sign = if mover == self.side { 1 } else { -1 };
        let mut best = (-sign * INFINITY, Vec::new());
        for sowing in sowings {
            let wins_now = sowing.after.mover().is_none() && sowing.after.margin(mover) > 0;
            let now = worth(&sowing, self.side) + if wins_now { sign * WIN_WORTH } else { 0 };
            let turns = turns - usize::from(!sowing.goes_again());
            let (later, mut line) = self.best(&sowing.after, turns, alpha - now, beta - now)?;
            if sign * (now + later) > sign * best.0 {
                line.push(sowing.pit);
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
        Some(best)
    }
}
