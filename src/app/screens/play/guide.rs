//! The guided game, which explains each rule when it first comes into play.

use mancala_tui::cpu::ideas::threats;
use mancala_tui::engine::{Game, Position, Side, Sowing};

use crate::game::{self, Rule};

/// The rules that came up for the first time since the person's last turn began. They stay on the
/// screen through the CPU's answer, so that there is time to read them.
pub fn lessons_now(
    game: &Game,
    shown: &[Sowing],
    person_moves: impl Fn(&Sowing) -> bool,
) -> Vec<String> {
    let starts_turn =
        |at: usize| person_moves(&shown[at]) && (at == 0 || !person_moves(&shown[at - 1]));
    let turn = (0..shown.len()).rfind(|&at| starts_turn(at));
    let is_new = |rule: Rule| match (rule, turn) {
        (Rule::Goal | Rule::Sow, _) => turn.is_none(),
        (Rule::Capture, None) => may_capture_at_once(game),
        _ => shown.iter().position(|it| shows(it, rule, game)).is_some_and(|at| Some(at) >= turn),
    };
    let rules = game::explained(game.ruleset()).into_iter().filter(|&(rule, _)| is_new(rule));
    rules.map(|(rule, text)| format!("{}: {text}", rule.heading())).collect()
}

fn may_capture_at_once(game: &Game) -> bool {
    Side::ALL.into_iter().any(|side| !threats::prey(game.ruleset(), game.start(), side).is_empty())
}

fn shows(sowing: &Sowing, rule: Rule, game: &Game) -> bool {
    let after = &sowing.after;
    match rule {
        // A capture must not come as a surprise, so it is explained with the first move.
        Rule::Goal | Rule::Sow | Rule::Capture => true,
        Rule::Again => sowing.goes_again(),
        Rule::Relay => sowing.relays() > 0,
        Rule::Tuzdyk => sowing.makes_tuzdyk(),
        Rule::Feed => after.mover().is_some_and(|mover| after.row_total(!mover) == 0),
        // This rule is of use only before the game ends.
        Rule::End => {
            let side = sowing.side;
            let rows = |it: &Position| [side, !side].map(|side| it.row_total(side));
            rows(after).into_iter().min() <= Some(rows(game.start())[0] / 4)
        }
    }
}
