//! The nearest idea that a better turn has and a worse one lacks.

use std::ops::Range;

use super::Idea;
use super::forecast::{Forecast, MOST_MOVES};
use super::quiet::{self, Count};
use super::threats::{prey, victims};
use crate::engine::{Ending, Ruleset, Side, Sowing, turns};

/// A difference of fewer stones is a reason only if it comes from a free turn.
const TELLING: i32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub idea: Idea,
    pub evidence: Evidence,
    /// Each line runs as far as the evidence, and has at most [`MOST_MOVES`].
    pub better: Vec<Sowing>,
    pub worse: Vec<Sowing>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Evidence {
    /// These moves of the better line win something for the mover.
    Won(Range<usize>),
    /// These moves of the worse line win something for the opponent.
    Lost(Range<usize>),
    /// What is counted after the better turn, and after the worse.
    Counted(Count, [usize; 2]),
}

impl Reason {
    /// Each line starts with a whole turn from the same position. `loss` is how much worse the
    /// worse one ends. `None` if the difference lies deeper than a player can see.
    pub fn find(rules: Ruleset, better: &[Sowing], worse: &[Sowing], loss: i32) -> Option<Self> {
        let better = turns(better).next()?;
        let worse = turns(worse).next()?;
        Self::in_stones(rules, better, worse, loss).or_else(|| Self::quiet(rules, better, worse))
    }

    fn in_stones(rules: Ruleset, better: &[Sowing], worse: &[Sowing], loss: i32) -> Option<Self> {
        let both = |turns| [better, worse].map(|turn| Forecast::of(rules, turn, turns));
        let forecasts = Vec::from_iter((1..=MOST_MOVES).map(both));
        let gap = |turn: usize| forecasts[turn][0].gain - forecasts[turn][1].gain;
        // A gain that is soon paid back is only the first half of an exchange.
        let lasting = gap(MOST_MOVES - 1);
        let skips_free_turn = better.len() > worse.len() && gap(0) > 0;
        let shows = |turn: usize, least: i32| {
            let is_free_turn =
                turn == 0 && skips_free_turn && (least == TELLING || lasting >= least);
            is_free_turn || gap(turn) >= least && lasting > 0
        };
        // A gain in proportion to the loss comes before a nearer and smaller one.
        [(loss / 3).max(TELLING), TELLING].into_iter().find_map(|least| {
            (0..MOST_MOVES).filter(|&turn| shows(turn, least)).find_map(|turn| {
                let [better, worse] = forecasts[turn].each_ref().map(|it| it.sowings.clone());
                let (idea, evidence) = last_stones(&better, &worse, loss)
                    .or_else(|| gain(rules, turn, [&better, &worse], loss))?;
                Some(Self { idea, evidence, better, worse })
            })
        })
    }

    fn quiet(rules: Ruleset, better: &[Sowing], worse: &[Sowing]) -> Option<Self> {
        if better.len().max(worse.len()) > MOST_MOVES {
            return None;
        }
        let [good, bad] = [better.last()?, worse.last()?];
        let (count, values) = quiet::difference(rules, good.side, &good.after, &bad.after)?;
        let evidence = Evidence::Counted(count, values);
        Some(Self { idea: count.idea(), evidence, better: better.into(), worse: worse.into() })
    }
}

/// The end of the game, if one line brings a player more of the last stones than the other does.
fn last_stones(better: &[Sowing], worse: &[Sowing], loss: i32) -> Option<(Idea, Evidence)> {
    let swept = |line: &[Sowing], side: Side| match line.last() {
        // Past half of the stones, the rest changes nothing.
        Some(last) if !matches!(last.ending, Some(Ending::OverHalf(_))) => last.swept(side),
        _ => 0,
    };
    let mover = better[0].side;
    let won = swept(better, mover).saturating_sub(swept(worse, mover));
    let lost = swept(worse, !mover).saturating_sub(swept(better, !mover));
    // A capture that also ends the game is plainer than the sweep, unless it is the smaller.
    let is_main_gain = won.max(lost) > captured(better).saturating_sub(captured(worse));
    // A sweep that is far larger than the loss would come in the other line too, only later.
    let is_in_proportion = i32::from(won.max(lost)) <= 2 * loss + TELLING;
    if !(is_main_gain && is_in_proportion) {
        return None;
    }
    let evidence = if won >= lost {
        Evidence::Won(better.len() - 1..better.len())
    } else {
        Evidence::Lost(worse.len() - 1..worse.len())
    };
    Some((Idea::LastStones, evidence))
}

/// What is won in that turn of one line and not in the other. The first turn is 0.
fn gain(
    rules: Ruleset,
    nth: usize,
    [better, worse]: [&[Sowing]; 2],
    loss: i32,
) -> Option<(Idea, Evidence)> {
    let is_movers = nth.is_multiple_of(2);
    let (line, other_line) = if is_movers { (better, worse) } else { (worse, better) };
    let turn = turns(line).nth(nth)?;
    let other = turns(other_line).nth(nth).unwrap_or_default();
    let last = turn.last()?;
    let makes_tuzdyk = last.makes_tuzdyk() && !other.iter().any(Sowing::makes_tuzdyk);
    let captures = captured(turn) > captured(other);
    let goes_again = turn.len() > other.len().max(1);
    let relays = rules.has_relays() && stored(turn) > stored(other);
    // Where sowing fills the stores, a stone or two come with almost any turn.
    let least = if last.before.variant().has_cycles() { 2 } else { 3 };
    // A far and small gain does not explain a large loss.
    let worth_a_plan = (loss / 2).max(least);
    let idea = match nth {
        0 if makes_tuzdyk => Idea::Tuzdyk,
        0 if captures => Idea::Capture,
        0 if goes_again => Idea::FreeTurnFirst,
        0 if relays => Idea::LongRelay,
        _ if !(makes_tuzdyk || captures || goes_again || relays) => return None,
        1 if makes_tuzdyk => Idea::NoTuzdyk,
        1 if captures && was_threatened(rules, &worse[0], last) => Idea::ThreatenedPit,
        1 if captures => Idea::OpenPit,
        1 => Idea::NoBigTurn,
        _ if !makes_tuzdyk && i32::from(stored(turn)) < worth_a_plan => return None,
        _ if is_movers => Idea::SetUp,
        _ => Idea::Trap,
    };
    let start: usize = turns(line).take(nth).map(<[_]>::len).sum();
    let end = start + turn.len();
    // A capture or a tuzdyk is the last move of its turn, and a big turn is all of it.
    let moves = if makes_tuzdyk || captures { end - 1..end } else { start..end };
    Some((idea, if is_movers { Evidence::Won(moves) } else { Evidence::Lost(moves) }))
}

/// Whether a capture takes stones that were in danger before the move was made.
fn was_threatened(rules: Ruleset, first: &Sowing, capture: &Sowing) -> bool {
    let in_danger = prey(rules, &first.before, capture.side);
    victims(capture).iter().any(|pit| in_danger.contains(pit))
}

/// By the player who makes the first of these moves.
fn captured(moves: &[Sowing]) -> u8 {
    moves.iter().filter(|it| it.side == moves[0].side).map(Sowing::captured).sum()
}

fn stored(turn: &[Sowing]) -> u8 {
    turn.iter().map(|it| it.after.store(it.side) - it.before.store(it.side)).sum()
}
