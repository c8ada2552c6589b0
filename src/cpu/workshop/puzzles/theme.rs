//! What a puzzle is about, read off its solution.

use crate::cpu::goal::Aim;
use crate::engine::{Game, Place, Side, Sowing, Variant};

/// `None` for a puzzle with no point that can be named, which is not kept.
pub fn of(solution: &Game, aim: Option<Aim>) -> Option<&'static str> {
    let start = solution.start();
    // Fewer stones than this, won or lost, are not what a puzzle is about.
    let notable = if start.variant().has_cycles() { 2 } else { 4 };

    let own_sowings = || solution.sowings().iter().filter(|sowing| sowing.side == Side::South);
    let is_rewarded_lap = |sowing: &Sowing| {
        let stones = usize::from(sowing.before.stones(Place::Pit(sowing.side, sowing.pit)));
        stones >= 2 * start.pits().count() && (sowing.captured() > 0 || sowing.goes_again())
    };
    // The stones captured in each turn. South's turns have the even indices.
    let captured: Vec<u8> =
        solution.turns().map(|turn| turn.iter().map(Sowing::captured).sum()).collect();
    let best_capture = *captured.iter().step_by(2).max()?;
    let is_prepared = captured[0] == 0 && best_capture >= notable;
    let swept = solution.sowings().last()?.swept(Side::South);
    let sweep_theme = match start.variant() {
        Variant::Kalah | Variant::Oware | Variant::Toguz => "starving",
        Variant::Mangala => "race",
    };

    // The first that applies is the puzzle's theme.
    let themes = [
        ("tuzdyk", aim == Some(Aim::Tuzdyk)),
        ("defence", aim == Some(Aim::Guard)),
        ("lap", own_sowings().any(is_rewarded_lap)),
        (sweep_theme, swept >= notable && swept > best_capture),
        ("sacrifice", is_prepared && captured[1] >= 2),
        ("chain", solution.turns().step_by(2).any(|turn| turn.len() >= 3)),
        ("set-up", is_prepared),
        ("capture", best_capture >= notable),
        ("relay", own_sowings().map(Sowing::relays).sum::<usize>() >= 2),
    ];
    themes.into_iter().find(|&(_, applies)| applies).map(|(theme, _)| theme)
}
