//! Guesses about a question before it is searched. They decide the order of moves, which decides
//! the size of a proof far more than anything else does.

use super::network::{Network, SCALE, forecast_inputs};
use crate::cpu::board::{Board, Child};
use crate::engine::Rules;

/// Forecasts are natural logarithms, in units of one part in this many.
const ONE: i32 = SCALE * SCALE;

/// Below these odds the answer is almost surely no. Every move must then be tried, in any order.
const HOPELESS: i32 = -3 * ONE;
/// From this cost, a search is long enough to pay for looking a sowing further before it starts.
const LOOK_FURTHER_FROM: i32 = 6 * ONE;
/// Each rise of the cost by this much pays for one more sowing.
const COST_PER_SOWING: i32 = 3 * ONE / 2;
const FURTHEST: i32 = 6;

/// Whether the mover can get what they need, and how long it will take to find out.
#[derive(Clone, Copy, Default)]
pub struct Forecast {
    /// The odds that the answer is yes.
    odds: i32,
    /// The nodes that it takes to prove a yes.
    cost_of_yes: i32,
    /// The nodes that it takes to prove a no.
    cost_of_no: i32,
}

impl Forecast {
    const CERTAIN: Self = Self { odds: 12 * ONE, cost_of_yes: 0, cost_of_no: 0 };

    /// The same forecast from the side of whoever moves after `child`, or back again.
    #[inline(always)]
    pub fn across(self, child: &Child) -> Self {
        if child.again { self } else { self.reversed() }
    }

    fn reversed(self) -> Self {
        Self { odds: -self.odds, cost_of_yes: self.cost_of_no, cost_of_no: self.cost_of_yes }
    }

    /// The nodes spent for each yes found. Trying moves from the lowest is cheapest on average.
    #[inline(always)]
    pub fn cost_per_yes(self) -> i32 {
        log_of_sum(self.cost_of_yes, self.cost_of_no - self.odds)
    }

    pub fn is_hopeless(self) -> bool {
        self.odds <= HOPELESS
    }

    /// How many sowings ahead it pays to look when ordering the moves, if any.
    #[inline(always)]
    pub fn sowings_worth_a_look(self) -> Option<i32> {
        let surplus = self.cost_of_yes - LOOK_FURTHER_FROM;
        (surplus > 0 && self.odds > HOPELESS - surplus / 2)
            .then(|| (1 + surplus / COST_PER_SOWING).min(FURTHEST))
    }
}

/// The logarithm of a sum, from those of its terms: the larger, plus a little when they are close.
#[inline(always)]
fn log_of_sum(a: i32, b: i32) -> i32 {
    a.max(b) + (2 * ONE - (a - b).abs()).max(0) / 3
}

#[derive(Clone, Copy)]
pub struct Forecaster<'a> {
    pub rules: Rules,
    pub network: &'a Network,
}

impl Forecaster<'_> {
    /// What the network says at a glance.
    #[inline(always)]
    pub fn of_board(self, board: Board, need: i32) -> Forecast {
        let inputs = forecast_inputs(self.rules, board, need);
        let [odds, cost_of_yes, cost_of_no] = self.network.run(&inputs);
        Forecast { odds, cost_of_yes, cost_of_no }
    }

    /// The forecast for the player who made this move, refined over the next `sowings`.
    pub fn of_move(self, child: &Child, need: i32, sowings: i32) -> Forecast {
        if child.gain >= need {
            return Forecast::CERTAIN;
        } else if child.gain + child.stones < need {
            return Forecast::CERTAIN.reversed();
        }
        let (board, need) = (child.board, child.need(need));
        let glance = self.of_board(board, need);
        if sowings == 0 {
            return glance.across(child);
        }

        // A yes takes the cheapest good move. A no takes them all.
        let mut ahead = Forecast { odds: i32::MIN, cost_of_yes: 0, cost_of_no: 0 };
        let mut cheapest = i32::MAX;
        for pit in board.pits() {
            let next = self.of_move(&board.play(self.rules, pit), need, sowings - 1);
            if next.cost_per_yes() < cheapest {
                (cheapest, ahead.cost_of_yes) = (next.cost_per_yes(), next.cost_of_yes);
            }
            ahead.odds = ahead.odds.max(next.odds);
            ahead.cost_of_no = log_of_sum(ahead.cost_of_no, next.cost_of_no);
        }
        let blend = |ahead: i32, glance: i32| (3 * ahead + glance) / 4;
        let blended = Forecast {
            odds: blend(ahead.odds, glance.odds),
            cost_of_yes: blend(ahead.cost_of_yes, glance.cost_of_yes),
            cost_of_no: blend(ahead.cost_of_no, glance.cost_of_no),
        };
        blended.across(child)
    }
}
