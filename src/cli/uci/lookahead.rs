//! What a search finds, among all the moves or only some.

use mancala_tui::cpu::{Cpu, Estimate, Limit};
use mancala_tui::engine::{Game, Pit};

/// No line of Oware is followed further.
const DEEPEST: u8 = 120;

/// What one depth has found.
pub struct Finding {
    pub depth: u8,
    /// The mover's likely final margin.
    pub margin: f64,
    /// Never empty.
    pub line: Vec<Pit>,
}

/// Reports each depth. `only` has the first moves to choose from, or none for any.
pub fn run(
    cpu: &mut Cpu,
    game: &Game,
    only: &[Pit],
    deepest: u8,
    limit: &Limit,
    mut report: impl FnMut(Finding),
) {
    if only.is_empty() {
        let report = |Estimate { depth, margin, line, .. }| report(Finding { depth, margin, line });
        return cpu.estimate_in(game, deepest, limit, report).expect("the game is not over");
    }
    for depth in 1..=deepest.clamp(1, DEEPEST) {
        let findings = only.iter().map(|&pit| after(cpu, game, pit, depth, limit));
        let best = findings.max_by(|one, other| one.margin.total_cmp(&other.margin));
        // A depth that was cut short has not looked at every move alike.
        if depth > 1 && limit.is_reached() {
            return;
        }
        report(best.expect("there is a move to choose"));
    }
}

/// In Oware the other player always moves next.
fn after(cpu: &mut Cpu, game: &Game, pit: Pit, depth: u8, limit: &Limit) -> Finding {
    let mut game = game.clone();
    let sowing = game.play(pit).expect("the move is legal");
    let mut finding =
        Finding { depth, margin: sowing.after.margin(sowing.side).into(), line: vec![pit] };
    if game.position().mover().is_some() {
        let report = |reply: Estimate| {
            finding.margin = -reply.margin;
            finding.line = [vec![pit], reply.line].concat();
        };
        cpu.estimate_in(&game, depth - 1, limit, report).expect("the game is not over");
    }
    finding
}
