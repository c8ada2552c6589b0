//! Lines of play, their margins, and what a record says about them.

use mancala_tui::cpu::Score;
use mancala_tui::engine::{Sowing, turns};

use super::names::Names;
use crate::game::Annotation;

/// "pit 3", "pits 3 then 6", "pits 3-6-2". With a dash, two pits would read as a range.
pub fn pits(names: &Names, turn: &[Sowing]) -> String {
    match &turn.iter().map(|sowing| names.sown(sowing)).collect::<Vec<_>>()[..] {
        [only] => format!("pit {only}"),
        [first, second] => format!("pits {first} then {second}"),
        all => format!("pits {}", all.join("-")),
    }
}

/// "3-6 5": a dash inside a turn, and a space between turns.
pub fn moves(sowings: &[Sowing], name: impl Fn(&Sowing) -> String) -> String {
    let turn = |turn: &[Sowing]| Vec::from_iter(turn.iter().map(&name)).join("-");
    Vec::from_iter(turns(sowings).map(turn)).join(" ")
}

/// "+3", "0" or "-3".
pub fn margin(margin: i32) -> String {
    if margin == 0 { "0".into() } else { format!("{margin:+}") }
}

/// A margin, with the `~` of an estimate.
pub fn score_briefly(score: Score) -> String {
    format!("{}{}", if score.proven { "" } else { "~ " }, margin(score.margin))
}

/// What a record says about a move, if it says anything.
pub fn annotation(annotation: &Annotation) -> Option<String> {
    let comments = format!("{} {}", annotation.before, annotation.after);
    let comments = comments.trim();
    match (&*annotation.shown_marks(), comments) {
        ("", "") => None,
        ("", _) => Some(format!("\"{comments}\"")),
        (marks, "") => Some(format!("Marked {marks}")),
        (marks, _) => Some(format!("Marked {marks} \"{comments}\"")),
    }
}
