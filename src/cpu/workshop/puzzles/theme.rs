//! The idea that a puzzle is about, read off its solution.

use crate::cpu::goal::Goal;
use crate::cpu::ideas::Idea;
use crate::engine::{Game, Side, Sowing};

/// `None` for a puzzle with no point that can be named, which is not kept.
pub fn of(solution: &Game, goal: Goal) -> Option<Idea> {
    let start = solution.start();
    // Fewer stones than this, won or lost, are not what a puzzle is about.
    let notable = if start.variant().has_cycles() { 2 } else { 4 };

    let own_sowings = || solution.sowings().iter().filter(|sowing| sowing.side == Side::South);
    // The stones captured in each turn. South's turns have the even indices.
    let captured: Vec<u8> =
        solution.turns().map(|turn| turn.iter().map(Sowing::captured).sum()).collect();
    let best_capture = *captured.iter().step_by(2).max()?;
    let is_prepared = captured[0] == 0 && best_capture >= notable;
    let swept = solution.sowings().last()?.swept(Side::South);

    // The first that applies is the puzzle's theme.
    let themes = [
        (Idea::Tuzdyk, matches!(goal, Goal::Tuzdyk { .. })),
        (Idea::ThreatenedPit, goal == Goal::Guard { turns: 1 }),
        (Idea::Trap, matches!(goal, Goal::Guard { .. })),
        (Idea::NoBigTurn, matches!(goal, Goal::Gain { stones: ..=0, .. })),
        (Idea::LastStones, swept >= notable && swept > best_capture),
        // The solution gives up stones, or has a short turn, to prepare the capture.
        (Idea::SetUp, is_prepared && (captured[1] >= 2 || solution.turns().next()?.len() < 3)),
        (Idea::LongRelay, own_sowings().any(|sowing| sowing.relays() >= 3)),
        (Idea::FreeTurnFirst, solution.turns().step_by(2).any(|turn| turn.len() >= 3)),
        (Idea::SetUp, is_prepared),
        (Idea::Capture, best_capture >= notable),
        (Idea::LongRelay, own_sowings().map(Sowing::relays).sum::<usize>() >= 2),
    ];
    themes.into_iter().find(|&(_, applies)| applies).map(|(theme, _)| theme)
}
