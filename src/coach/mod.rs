//! What the coach says about a move: facts read off the real line, never guessed.

pub mod best_play;
mod cpu_task;
mod line;
mod reason;
mod sentences;
mod threats;
pub mod verdict;

use mancala_tui::cpu::Score;
use mancala_tui::engine::{Game, Place, Sowing, Step};

pub use self::cpu_task::{Advice, Answer, Question, Scores, Task, Trial};
pub use self::line::Line;
pub use self::reason::Comparison;
pub use self::threats::{options, prey};
use crate::game::banked;
use crate::text::{capitalized, counted};
use crate::words::{self, Names};

/// "pit 3 ends in your store, then pit 2 captures 6 stones".
pub fn explain(turn: &[Sowing], names: &Names) -> String {
    let Some((last, free)) = turn.split_last() else { return String::new() };
    let store = names.place(Place::Store(last.side));
    let deed = match (last.after.mover(), last.captured(), banked(turn)) {
        (None, ..) => " ends the game".into(),
        _ if last.goes_again() => format!(" ends in {store}"),
        _ if matches!(last.steps.last(), Some(Step::Tuzdyk(_))) => " makes a tuzdyk".into(),
        (_, stones @ 1.., _) => format!(" captures {}", counted(stones, "stone")),
        (.., stones) if usize::from(stones) > turn.len() => format!(", for {stones} stones in all"),
        _ => String::new(),
    };
    let last = format!("pit {}{deed}", names.sown(last));
    match free {
        [] => last,
        [first] => format!("pit {} ends in {store}, then {last}", names.sown(first)),
        [a, b] => {
            format!("pits {} and {} each end in {store}, then {last}", names.sown(a), names.sown(b))
        }
        _ => format!("{} each end in {store}, then {last}", words::pits(names, free)),
    }
}

/// For the mover. The wording tells a proof from a proved floor and from an estimate.
pub fn outlook(score: Score) -> String {
    let size = score.margin.abs();
    match (score.proven, score.at_least, score.margin) {
        (true, _, 1..) => format!("wins by {size} with best play"),
        (true, _, 0) => "draws with best play".into(),
        (true, ..) => format!("loses by {size} with best play"),
        (_, true, 1..) => format!("at least {size} ahead"),
        (_, true, 0) => "at least level".into(),
        (_, true, _) => format!("at worst {size} behind"),
        (.., 1..) => format!("about {size} ahead"),
        (.., 0) => "about level".into(),
        _ => format!("about {size} behind"),
    }
}

/// "South wins by 4 with best play", "Pit 2 is about 3 behind".
pub fn outlook_of(subject: &str, score: Score) -> String {
    format!("{subject} {}{}", if score.proven { "" } else { "is " }, outlook(score))
}

/// The best line beside the runner-up's, if there is one.
fn compare(game: &Game, advice: &Advice) -> Option<Comparison> {
    let (line, loss) = advice.runner_up.as_ref()?;
    Some(Comparison::new(Line::new(game, &advice.solution.line), Line::new(game, line), *loss))
}

/// The first step of a hint.
pub fn idea(game: &Game, advice: &Advice, names: &Names) -> String {
    let idea = compare(game, advice).map(|it| it.idea(names));
    format!("Hint: {}.", idea.unwrap_or("no pit looks better than the others here".into()))
}

/// The second step: the pit, why it beats the next best, and what it comes to.
pub fn hint(game: &Game, advice: &Advice, names: &Names) -> String {
    let merit = compare(game, advice).map_or(String::new(), |it| it.merit(names) + " ");
    let turn = explain(Line::new(game, &advice.solution.line).first_turn(), names);
    format!("Hint: {turn}. {merit}{}.", capitalized(&outlook(advice.solution.score)))
}

#[cfg(test)]
mod tests;
