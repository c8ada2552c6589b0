//! The first real difference between a better line and a worse one.

use super::line::{Gain, Line};

/// A smaller difference is a reason only where there is no larger one.
const TELLING: i32 = 2;

pub struct Comparison {
    pub better: Line,
    pub worse: Line,
    pub reason: Option<Reason>,
}

/// The mover's gain in the better line, or the opponent's in the worse.
#[derive(Clone, Copy, Debug)]
pub struct Reason {
    pub gain: Gain,
    /// What the same player gets in that turn of the other line.
    pub otherwise: u8,
}

impl Comparison {
    /// `loss` is how much worse the worse line is thought to end.
    pub fn new(better: Line, worse: Line, loss: i32) -> Self {
        let gaps = gaps(&better, &worse);
        let sizes = [(loss / 3).max(TELLING), TELLING, 1];
        let reason = sizes.into_iter().find_map(|size| {
            let mut lasting = (0..gaps.len()).filter(|&turn| lasts(&gaps[turn..], size));
            lasting.find_map(|turn| {
                let level = gaps[..turn].iter().rposition(|&gap| gap <= 0);
                largest(
                    &better,
                    &worse,
                    level.map_or(0, |it| it + 1)..=turn,
                    size.min(TELLING + loss / 8),
                )
            })
        });
        Self { better, worse, reason }
    }

    /// How many turns of each line show the reason.
    pub fn turns(&self) -> usize {
        self.reason.map_or(usize::MAX, |it| (it.gain.turn + 1).max(2))
    }
}

/// How much better the better line stands after each turn that both reach.
fn gaps(better: &Line, worse: &Line) -> Vec<i32> {
    let lines = [better, worse].map(|line| (line.leads(), line.is_over()));
    let unfinished = lines.iter().filter(|(_, is_over)| !is_over).map(|(leads, _)| leads.len());
    let length = unfinished.min().unwrap_or(lines[0].0.len().max(lines[1].0.len()));
    let lead = |line: usize, turn: usize| lines[line].0[turn.min(lines[line].0.len() - 1)];
    (0..length).map(|turn| lead(0, turn) - lead(1, turn)).collect()
}

/// Whether the first gap has this size, and is not just the first half of an exchange.
fn lasts(gaps: &[i32], size: i32) -> bool {
    const TURNS_WATCHED: usize = 6;
    let later = &gaps[1..gaps.len().min(TURNS_WATCHED)];
    gaps[0] >= size && later.windows(2).all(|pair| 2 * pair[0].max(pair[1]) >= size)
}

/// The gain in those turns that most exceeds its like in the other line, by `least` or more.
fn largest(
    better: &Line,
    worse: &Line,
    turns: std::ops::RangeInclusive<usize>,
    least: i32,
) -> Option<Reason> {
    let mover = better.sowings[0].side;
    let reasons = [(better, worse, mover), (worse, better, !mover)].into_iter().flat_map(
        |(line, other, side)| {
            let others = other.gains(side);
            line.gains(side).into_iter().filter(|it| turns.contains(&it.turn)).map(move |gain| {
                let alike = || others.iter().filter(|it| it.turn == gain.turn);
                let excess = gain.worth() - alike().map(|it| it.worth()).sum::<i32>();
                (excess, Reason { gain, otherwise: alike().map(|it| it.stones).sum() })
            })
        },
    );
    let telling = reasons.filter(|&(excess, _)| excess >= least);
    telling.min_by_key(|(excess, it)| (-excess, it.gain.turn)).map(|(_, reason)| reason)
}
