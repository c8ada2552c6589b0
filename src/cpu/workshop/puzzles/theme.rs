//! What a puzzle is about, read off its solution and the line that tempts most.

use crate::engine::{Game, Place, Side, Sowing, Step, Variant};

/// `None` for a puzzle with no point that can be named, which is not kept.
pub fn of(solution: &Game, tempting: &Game) -> Option<&'static str> {
    let (start, last) = (solution.start(), solution.sowings().last()?);
    // Fewer stones than this, won or lost, are not what a puzzle is about.
    let telling = if start.variant().has_cycles() { 2 } else { 4 };
    let own = || solution.sowings().iter().filter(|it| it.side == Side::South);
    let round = 2 * start.pits().count() as u8;
    let laps = |it: &Sowing| it.before.stones(Place::Pit(it.side, it.pit)) >= round;
    let makes_tuzdyk = |it: &Sowing| it.steps.iter().any(|step| matches!(step, Step::Tuzdyk(_)));
    let last_turn = solution.turns().step_by(2).last()?;
    let (won, swept) = (captured(last_turn), last.swept(Side::South));
    let first_loss = |game: &Game| game.turns().nth(1).map_or(0, captured);
    let last_stones = match start.variant() {
        Variant::Kalah | Variant::Oware | Variant::Toguz => "starving",
        Variant::Mangala => "race",
    };
    let themes = [
        ("lap", own().any(|it| laps(it) && (it.captured() > 0 || it.goes_again()))),
        ("tuzdyk", own().any(makes_tuzdyk)),
        (last_stones, swept >= telling && swept > won),
        ("chain", last_turn.len() >= 3),
        ("capture", won >= telling),
        ("defence", first_loss(tempting) >= telling + first_loss(solution)),
        ("defence", start.variant().has_cycles() && tempting.position().mover().is_none()),
        ("relay", last_turn.iter().map(Sowing::relays).sum::<usize>() >= 2),
    ];
    themes.into_iter().find(|&(_, applies)| applies).map(|(theme, _)| theme)
}

fn captured(turn: &[Sowing]) -> u8 {
    turn.iter().map(Sowing::captured).sum()
}
