//! Guesses about a question before it is searched. They decide the order of moves, which decides
//! the size of a proof far more than anything else does.

use multiversion::multiversion;

use super::inputs::order_inputs;
use super::network::SCALE;
use super::trained_networks::OrderNetwork;
use crate::cpu::packed_board::{Child, PackedBoard, PackedRules};

/// Predictions are natural logarithms, in units of one part in this many.
const ONE: i32 = SCALE * SCALE;

/// Below these odds the answer is almost surely no. Every move must then be tried, in any order.
const HOPELESS: i32 = -3 * ONE;
/// From this cost, a search is long enough to pay for looking a sowing further before it starts.
const LOOK_FURTHER_FROM: i32 = 4 * ONE;
/// A guess is so much shorter than a proof, and so is its look.
const SAVED_BY_GUESSING: i32 = 4 * ONE;
/// Each rise of the cost by this much pays for one more sowing.
const COST_PER_SOWING: i32 = 6 * ONE / 5;
/// A predicted cost counts a board each time that it is met, which is often where stones are
/// hoarded.
const COST_PER_SOWING_WITH_HOARDS: i32 = 2 * ONE;
const FURTHEST: i32 = 7;
/// A move that looks this much dearer than the cheapest is not worth a closer look.
const RIVAL_MARGIN: i32 = ONE;
/// The same before a long search, where a wrong choice costs more.
const WIDE_RIVAL_MARGIN: i32 = 5 * ONE / 2;
/// Nor is a move that costs less than this, since a mistake about it is cheap.
const NEGLIGIBLE_COST: i32 = 5 * ONE / 2;
/// Below this cost, searching again is quicker than reading a table.
const NOT_WORTH_A_TABLE: i32 = 3 * ONE / 2;
/// From this cost, one thread should keep out of a search that another is in.
const WORTH_A_CLAIM: i32 = 3 * ONE;
/// How far a guess at the answer shifts the odds.
const WEIGHT_OF_A_GUESS: i32 = 2 * ONE;

/// Whether the mover can get what they need, and how long it will take to find out.
#[derive(Clone, Copy, Default)]
pub struct Prediction {
    /// The odds that the answer is yes.
    odds: i32,
    /// The nodes that it takes to prove a yes.
    cost_of_yes: i32,
    /// The nodes that it takes to prove a no.
    cost_of_no: i32,
}

impl Prediction {
    const CERTAIN: Self = Self { odds: 12 * ONE, cost_of_yes: 0, cost_of_no: 0 };

    /// The same prediction from the side of whoever moves after `child`, or back again.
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

    /// Whether this move may turn out better than one with the `cheapest` cost per yes.
    #[inline(always)]
    pub fn rivals(self, cheapest: i32, is_long: bool) -> bool {
        self.cost_per_yes() < cheapest + if is_long { WIDE_RIVAL_MARGIN } else { RIVAL_MARGIN }
    }

    /// The answer, if the odds on it are at least e to the power of `confidence`.
    #[inline(always)]
    pub fn verdict(self, confidence: i32) -> Option<bool> {
        (self.odds.abs() >= confidence * ONE).then_some(self.odds > 0)
    }

    /// This prediction with its odds shifted towards the answer that a guess gave.
    pub fn guessed(self, yes: bool) -> Self {
        let shift = if yes { WEIGHT_OF_A_GUESS } else { -WEIGHT_OF_A_GUESS };
        Self { odds: self.odds + shift, ..self }
    }

    pub fn is_worth_a_table(self) -> bool {
        self.likely_cost() >= NOT_WORTH_A_TABLE
    }

    pub fn is_worth_a_claim(self) -> bool {
        self.likely_cost() >= WORTH_A_CLAIM
    }

    fn likely_cost(self) -> i32 {
        if self.odds > 0 { self.cost_of_yes } else { self.cost_of_no }
    }

    /// Whether the moves need their own predictions, to be ordered or to be searched with care.
    #[inline(always)]
    pub fn is_worth_predicting_moves(self, has_choice: bool) -> bool {
        (has_choice && self.odds > HOPELESS) || self.likely_cost() > NEGLIGIBLE_COST
    }

    pub fn nodes_for_no(self) -> f64 {
        (f64::from(self.cost_of_no) / f64::from(ONE)).exp()
    }

    /// How many sowings ahead it pays to look when ordering the moves, if any.
    #[inline(always)]
    pub fn sowings_worth_a_look(self, rules: PackedRules, is_proof: bool) -> Option<i32> {
        let saved = if is_proof { 0 } else { SAVED_BY_GUESSING };
        let surplus = self.cost_of_yes - saved - LOOK_FURTHER_FROM;
        if surplus > 0 && self.odds > HOPELESS - surplus / 2 {
            let step =
                if rules.rows_are_safe() { COST_PER_SOWING_WITH_HOARDS } else { COST_PER_SOWING };
            Some((1 + surplus / step).min(FURTHEST))
        } else {
            None
        }
    }
}

/// The logarithm of a sum, from those of its terms: the larger, plus a little when they are close.
#[inline(always)]
fn log_of_sum(a: i32, b: i32) -> i32 {
    // A parabola that is within 0.05 of the true amount.
    let closeness = (17 * ONE / 5 - (a - b).abs()).max(0) / SCALE;
    a.max(b) + closeness * closeness / 16
}

#[derive(Clone, Copy)]
pub struct Predictor<'a> {
    pub rules: PackedRules,
    pub network: &'a OrderNetwork,
    /// The stones that the endgame table holds.
    pub tabled: i32,
}

impl Predictor<'_> {
    /// What the network says, without search.
    #[inline(always)]
    pub fn of_board(self, board: PackedBoard, need: i32) -> Prediction {
        let inputs = order_inputs(self.rules, board, need, self.tabled);
        let [odds, cost_of_yes, cost_of_no] = self.network.run(&inputs);
        Prediction { odds, cost_of_yes, cost_of_no }
    }

    /// The same for the player who made a move.
    #[inline(always)]
    pub fn of_move(self, child: &Child, need: i32) -> Prediction {
        self.of_board(child.board, child.need(need)).across(child)
    }

    /// A move's `direct` prediction, refined over the next `sowings`.
    pub fn refined(self, direct: Prediction, child: &Child, need: i32, sowings: i32) -> Prediction {
        let next = look_ahead(self, direct.across(child), child.board, child.need(need), sowings);
        next.across(child)
    }
}

/// A board's `direct` prediction, blended with what the predictions of its moves add up to.
#[multiversion(targets("x86_64+avx512bw+avx512vl+bmi1+bmi2+lzcnt", "x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn look_ahead(
    predictor: Predictor,
    direct: Prediction,
    board: PackedBoard,
    need: i32,
    sowings: i32,
) -> Prediction {
    let mut moves = [(Child::default(), Prediction::default()); 6];
    let mut count = 0;
    let mut cheapest = i32::MAX;
    let mut is_likely = false;
    for pit in board.pits() {
        let child = board.play(predictor.rules, pit);
        let prediction = match child.range(predictor.rules) {
            (least, _) if least >= need => return Prediction::CERTAIN,
            (_, most) if most < need => continue,
            _ => predictor.of_move(&child, need),
        };
        cheapest = cheapest.min(prediction.cost_per_yes());
        is_likely |= prediction.odds >= 0;
        moves[count] = (child, prediction);
        count += 1;
    }

    if count == 0 {
        return Prediction::CERTAIN.reversed();
    }

    // A yes takes the cheapest good move. A no takes them all.
    let mut ahead = Prediction { odds: i32::MIN, cost_of_yes: 0, cost_of_no: 0 };
    let mut cheapest_refined = i32::MAX;
    for &(ref child, mut next) in &moves[..count] {
        if sowings > 1
            && next.likely_cost() > NEGLIGIBLE_COST
            && (!is_likely || next.rivals(cheapest, false))
        {
            next = predictor.refined(next, child, need, sowings - 1);
        }
        if next.cost_per_yes() < cheapest_refined {
            cheapest_refined = next.cost_per_yes();
            ahead.cost_of_yes = next.cost_of_yes;
        }
        ahead.odds = ahead.odds.max(next.odds);
        ahead.cost_of_no = log_of_sum(ahead.cost_of_no, next.cost_of_no);
    }
    let blend = |ahead: i32, direct: i32| (7 * ahead + direct) / 8;
    Prediction {
        odds: blend(ahead.odds, direct.odds),
        cost_of_yes: blend(ahead.cost_of_yes, direct.cost_of_yes),
        cost_of_no: blend(ahead.cost_of_no, direct.cost_of_no),
    }
}
