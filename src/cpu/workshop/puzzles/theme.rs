//! What a puzzle is about, read off its solution.

use crate::cpu::goal::Aim;
use crate::engine::{Game, Place, Side, Sowing, Variant};

/// `None` for a puzzle with no point that can be named, which is not kept.
pub fn of(solution: &Game, aim: Option<Aim>) -> Option<&'static str> {
    let (start, last) = (solution.start(), solution.sowings().last()?);
    // Fewer stones than this, won or lost, are not what a puzzle is about.
    let telling = if start.variant().has_cycles() { 2 } else { 4 };
    let own = || solution.sowings().iter().filter(|it| it.side == Side::South);
    let laps = |it: &Sowing| {
        usize::from(it.before.stones(Place::Pit(it.side, it.pit))) >= 2 * start.pits().count()
    };
    let taken: Vec<u8> =
        solution.turns().map(|turn| turn.iter().map(Sowing::captured).sum()).collect();
    let (won, swept) = (*taken.iter().step_by(2).max()?, last.swept(Side::South));
    let is_prepared = taken[0] == 0 && won >= telling;
    let last_stones = match start.variant() {
        Variant::Kalah | Variant::Oware | Variant::Toguz => "starving",
        Variant::Mangala => "race",
    };
    let themes = [
        ("tuzdyk", aim == Some(Aim::Tuzdyk)),
        ("defence", aim == Some(Aim::Guard)),
        ("lap", own().any(|it| laps(it) && (it.captured() > 0 || it.goes_again()))),
        (last_stones, swept >= telling && swept > won),
        ("sacrifice", is_prepared && taken[1] >= 2),
        ("chain", solution.turns().step_by(2).any(|turn| turn.len() >= 3)),
        ("set-up", is_prepared),
        ("capture", won >= telling),
        ("relay", own().map(Sowing::relays).sum::<usize>() >= 2),
    ];
    themes.into_iter().find(|&(_, applies)| applies).map(|(theme, _)| theme)
}
