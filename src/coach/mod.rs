//! What the coach says about a move: facts read off a real line, never guessed.

pub mod best_play;
mod cpu_task;
pub mod idea_words;
pub mod judgement;
pub mod sentences;
pub mod verdict;

use mancala_tui::cpu::ideas::Reason;
use mancala_tui::cpu::{Certainty, Score};
use mancala_tui::engine::{Game, Pit, Place, Sowing, turns};

pub use self::cpu_task::{Advice, Answer, Request, Scores, Task, Trial, depth};
pub use self::judgement::Judgement;
use crate::game::banked;
use crate::text::capitalized;
use crate::words::{self, Names};

/// The sowings of these moves, as far as they are legal.
pub fn sown(game: &Game, pits: &[Pit]) -> Vec<Sowing> {
    let mut game = game.clone();
    pits.iter().map_while(|&pit| game.play(pit).ok().cloned()).collect()
}

pub fn first_turn(line: &[Sowing]) -> &[Sowing] {
    turns(line).next().unwrap_or_default()
}

/// Why one line is better than another by `loss` stones, if a player can see why.
pub fn reason(game: &Game, better: &[Pit], worse: &[Pit], loss: i32) -> Option<Reason> {
    Reason::find(game.ruleset(), &sown(game, better), &sown(game, worse), loss)
}

/// "pit 3 ends in your store, then pit 2 takes 5 stones from the CPU's pit 4".
pub fn explain(turn: &[Sowing], names: &Names) -> String {
    let Some((last, free)) = turn.split_last() else { return String::new() };
    let store = names.place(Place::Store(last.side));
    let deed = match (last.after.mover(), last.captured(), banked(turn)) {
        _ if last.makes_tuzdyk() => " makes a tuzdyk".into(),
        (_, 1.., _) => format!(" {}", sentences::capture(last, names)),
        (None, ..) => " ends the game".into(),
        _ if last.goes_again() => format!(" ends in {store}"),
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
    match (score.certainty(), score.margin) {
        (Certainty::Exact, 1..) => format!("wins by {size} with best play"),
        (Certainty::Exact, 0) => "draws with best play".into(),
        (Certainty::Exact, _) => format!("loses by {size} with best play"),
        (Certainty::Floor, 1..) => format!("at least {size} ahead"),
        (Certainty::Floor, 0) => "at least level".into(),
        (Certainty::Floor, _) => format!("at worst {size} behind"),
        (Certainty::Estimate { .. }, 1..) => format!("about {size} ahead"),
        (Certainty::Estimate { .. }, 0) => "about level".into(),
        (Certainty::Estimate { .. }, _) => format!("about {size} behind"),
    }
}

/// "South wins by 4 with best play", "Pit 2 is about 3 behind".
pub fn outlook_of(subject: &str, score: Score) -> String {
    format!("{subject} {}{}", if score.proven { "" } else { "is " }, outlook(score))
}

/// How a hint begins. A player must not take a guess for a proof.
fn hint_label(advice: &Advice) -> &'static str {
    match (advice.solution.score.proven, advice.is_final) {
        (true, _) => "Hint",
        (false, true) => "Hint (a guess)",
        (false, false) => "Hint (a guess so far)",
    }
}

/// The first step of a hint: what to look for, without the pit.
pub fn nudge(advice: &Advice, names: &Names) -> String {
    let words = match (&advice.reason, &advice.runner_up) {
        (Some(reason), _) => idea_words::advice(reason.idea, names.has_short_words),
        (None, _) if names.has_short_words => "take your time",
        (None, Some(_)) => "nothing can be won soon, so look for a quiet move",
        (None, None) => "no pit looks better than the others here",
    };
    format!("{}: {words}.", hint_label(advice))
}

/// The second step: the pit, why it beats another, and what it comes to.
pub fn hint(game: &Game, advice: &Advice, names: &Names) -> String {
    let line = sown(game, &advice.solution.line);
    let label = hint_label(advice);
    if names.has_short_words {
        return format!("{label}: try pit {}.", names.sown(&line[0]));
    }
    let mut said = vec![format!("{label}: {}.", explain(first_turn(&line), names))];
    said.extend(advice.reason.as_ref().map(|reason| sentences::merit(reason, names)));
    said.push(format!("{}.", capitalized(&outlook(advice.solution.score))));
    said.join(" ")
}

#[cfg(test)]
mod tests;
