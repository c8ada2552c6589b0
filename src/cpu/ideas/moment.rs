//! Two lines from one position, of which the better wins stones that a player can count.

use super::Idea;
use super::forecast::{captured, forecast, lead_gained, won};
use crate::engine::{Game, Pit, Side, Sowing, turns};

/// A difference of fewer stones is not worth a word.
const TELLING: i32 = 2;
/// The fewest stones that are worth a plan, or that stand out beside a larger count.
const LEAST_PRIZE: i32 = 4;
/// The most sowings that a player can be asked to see: in their own turn, and in two turns each.
const LONGEST_TURN: usize = 6;
const LONGEST_PLAN: usize = 7;

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// How many moves of the game came before.
    pub at: usize,
    pub idea: Idea,
    /// Each line runs to the end of the opponent's best reply, or of a second turn each.
    pub played: Vec<Sowing>,
    pub better: Vec<Sowing>,
}

impl Moment {
    /// The moves that beat `played` by counting, from the plainest. Only the CPU can say if one
    /// is better in the end too. `best` is its own turn, which comes before any that is as good.
    pub fn candidates(game: &Game, played: Pit, best: &[Pit]) -> impl Iterator<Item = Self> {
        let others = game.position().legal_pits().map(|pit| vec![pit]);
        let mut starts = Vec::from_iter([best.to_vec()].into_iter().chain(others));
        starts.retain(|start| start.first().is_some_and(|&first| first != played));
        horizons(game).flat_map(move |turns| {
            let Some(played) = forecast(game, &[played], turns) else { return Vec::new() };
            let moment =
                |start| Self::of(game, forecast(game, start, turns)?, played.clone(), turns);
            let mut moments = Vec::from_iter(starts.iter().map(Vec::as_slice).filter_map(moment));
            moments.sort_by_key(|moment| -moment.worth());
            moments.dedup();
            moments
        })
    }

    /// Each of the two starts lies within one turn.
    pub fn between(game: &Game, better: &[Pit], played: &[Pit]) -> Option<Self> {
        horizons(game).find_map(|turns| {
            Self::of(game, forecast(game, better, turns)?, forecast(game, played, turns)?, turns)
        })
    }

    fn of(game: &Game, better: Vec<Sowing>, played: Vec<Sowing>, turns: usize) -> Option<Self> {
        let idea = if turns == 1 { near_idea(&better, &played) } else { plan(&better, &played) }?;
        let moment = Self { at: game.sowings().len(), idea, played, better };
        let tells =
            moment.worth() >= TELLING && (moment.stones() >= TELLING || moment.is_of_a_tuzdyk());
        let is_short = nth_turn(&moment.better, 0).len() <= LONGEST_TURN;
        (tells && is_short && idea.occurs_in(game.ruleset())).then_some(moment)
    }

    pub fn mover(&self) -> Side {
        self.played[0].side
    }

    /// The mover's lead in the stores at the end of the better line, less that of the played one.
    pub fn stones(&self) -> i32 {
        let lead = |line: &[Sowing]| won(line, self.mover()) - won(line, !self.mover());
        lead(&self.better) - lead(&self.played)
    }

    /// The same, with a tuzdyk counted as stones.
    pub fn worth(&self) -> i32 {
        lead_gained(&self.better) - lead_gained(&self.played)
    }

    fn is_of_a_tuzdyk(&self) -> bool {
        self.worth() != self.stones()
    }

    /// Whose stones it is about: the mover's in the better line, or the opponent's in the played.
    pub fn winner(&self) -> Side {
        let [gained, saved] = differences(&self.better, &self.played, won);
        match self.idea {
            Idea::ThreatenedPit | Idea::NoBigTurn | Idea::Trap => !self.mover(),
            Idea::LastStones if saved > gained => !self.mover(),
            _ => self.mover(),
        }
    }

    /// Whether it is about the second turns.
    pub fn is_a_plan(&self) -> bool {
        matches!(self.idea, Idea::SetUp | Idea::Trap)
    }

    /// Whether its lines are a fair picture of a true `loss`, for someone who is learning.
    pub fn explains(&self, loss: i32) -> bool {
        // Where only one line ends the game, the other may sweep up much the same a little later.
        let ends = |line: &[Sowing]| line.iter().any(|it| it.ending.is_some());
        let is_in_proportion =
            ends(&self.better) == ends(&self.played) || self.stones() <= loss + TELLING;
        let [with, _] = self.lines_by_the_point();
        let is_short = turns(with).all(|turn| turn.len() <= LONGEST_TURN);
        is_in_proportion && is_short && self.stands_out() && self.stones() >= 0
    }

    /// Whether the two lines differ at a glance in just what the idea is about.
    fn stands_out(&self) -> bool {
        let winner = self.winner();
        let [with, without] = self.lines_by_the_point();
        if self.is_a_plan() {
            let prize = captured(second_turns(with), winner);
            let is_a_trade = prize <= won(with, !winner);
            let goes_again_too = nth_turn(&self.better, 0).len() > nth_turn(&self.played, 0).len();
            return prize >= LEAST_PRIZE
                && captured(without, winner) == 0
                && !is_a_trade
                && !goes_again_too;
        }
        let [more, fewer] = [with, without].map(|line| won(line, winner));
        winner == self.mover() || self.is_of_a_tuzdyk() || more - fewer >= fewer.min(LEAST_PRIZE)
    }

    /// The line in which the [winner](Self::winner) gets those stones, and then the other.
    pub fn lines_by_the_point(&self) -> [&[Sowing]; 2] {
        if self.winner() == self.mover() {
            [&self.better, &self.played]
        } else {
            [&self.played, &self.better]
        }
    }
}

/// For how many turns each a line is counted.
fn horizons(game: &Game) -> impl Iterator<Item = usize> + use<> {
    1..=if Idea::Trap.occurs_in(game.ruleset()) { 2 } else { 1 }
}

/// The first is 0. It is empty if the line ends sooner.
fn nth_turn(line: &[Sowing], nth: usize) -> &[Sowing] {
    turns(line).nth(nth).unwrap_or_default()
}

/// What is left of a line after a turn each.
pub fn second_turns(line: &[Sowing]) -> &[Sowing] {
    &line[turns(line).take(2).map(<[Sowing]>::len).sum()..]
}

/// How much more of something the mover gets in the better line, and the opponent in the played.
fn differences(
    better: &[Sowing],
    played: &[Sowing],
    count: impl Fn(&[Sowing], Side) -> i32,
) -> [i32; 2] {
    let mover = played[0].side;
    [count(better, mover) - count(played, mover), count(played, !mover) - count(better, !mover)]
}

/// Adds something up over one player's moves.
fn by_moves(count: impl Fn(&Sowing) -> i32) -> impl Fn(&[Sowing], Side) -> i32 {
    move |line, side| line.iter().filter(|it| it.side == side).map(&count).sum()
}

/// What makes the difference in a turn and its reply.
fn near_idea(better: &[Sowing], played: &[Sowing]) -> Option<Idea> {
    match differences(better, played, by_moves(|it| it.makes_tuzdyk().into())) {
        [1, _] => return Some(Idea::Tuzdyk),
        [_, 1] => return Some(Idea::ThreatenedPit),
        _ => {}
    }
    let stones = differences(better, played, won);
    let is_saved = stones[1] > stones[0];
    let side = usize::from(is_saved);
    let is_most_of_it = |counts: [i32; 2]| 2 * counts[side] >= stones[side];
    let swept = |line: &[Sowing], side| line.iter().map(|it| i32::from(it.swept(side))).sum();
    let has_more =
        |count: fn(&Sowing) -> i32| differences(better, played, by_moves(count))[side] > 0;
    let [own, other] = if stones[side] < TELLING {
        return None;
    } else if is_most_of_it(differences(better, played, swept)) {
        [Idea::LastStones; 2]
    } else if is_most_of_it(differences(better, played, captured)) {
        [Idea::Capture, Idea::ThreatenedPit]
    } else if has_more(|it| it.goes_again().into()) {
        [Idea::FreeTurnFirst, Idea::NoBigTurn]
    } else if has_more(|it| it.relays() as i32) {
        [Idea::LongRelay, Idea::NoBigTurn]
    } else {
        return None;
    };
    Some(if is_saved { other } else { own })
}

/// A capture in a second turn, which makes most of the difference.
fn plan(better: &[Sowing], played: &[Sowing]) -> Option<Idea> {
    let mover = played[0].side;
    let [gained, saved] = differences(better, played, won);
    let (idea, stones, line, other, side) = if saved > gained {
        (Idea::Trap, saved, played, better, !mover)
    } else {
        (Idea::SetUp, gained, better, played, mover)
    };
    let prize = captured(second_turns(line), side) - captured(second_turns(other), side);
    let is_plain = line.len() <= LONGEST_PLAN
        && [line, other].iter().all(|it| it.iter().all(|it| it.ending.is_none()));
    (is_plain && stones >= TELLING && prize > TELLING && 2 * prize >= stones).then_some(idea)
}
