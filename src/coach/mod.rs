//! The coach. It finds what a player could have counted on the board, checks that with the CPU, and
//! keeps quiet about the rest.

pub mod best_play;
mod cpu_task;
mod hint;
pub mod idea_words;
pub mod judgement;
pub mod sentences;
pub mod verdict;

use mancala_tui::cpu::{Certainty, Score};
use mancala_tui::engine::{Game, Pit, Sowing, turns};

pub use self::cpu_task::{Answer, Request, Scores, Task, Trial, depth};
pub use self::hint::Advice;
pub use self::judgement::Judgement;

/// The sowings of these moves, as far as they are legal.
pub fn sown(game: &Game, pits: &[Pit]) -> Vec<Sowing> {
    let mut game = game.clone();
    pits.iter().map_while(|&pit| game.play(pit).ok().cloned()).collect()
}

pub fn first_turn(line: &[Sowing]) -> &[Sowing] {
    turns(line).next().unwrap_or_default()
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

#[cfg(test)]
mod tests;
