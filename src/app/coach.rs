//! Why a move is good: facts read off the real line, never guessed.

use mancala_tui::cpu::{Score, Solution};
use mancala_tui::engine::{Game, Pit, Place, Position, Rules, Side, Sowing, Step};

use super::words::{self, Cast};
use crate::outcome::banked;
use crate::text::{capitalized, counted};

/// What the last sowing of a turn achieves.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Reason {
    EndsGame {
        margin: i32,
    },
    /// Only when the line was cut short of the end of the turn.
    GoesAgain,
    Captures(u8),
    /// The opponent could have captured this pit of the mover's, and now takes less or nothing.
    Saves(Pit, u8),
    Banks(u8),
    /// The mover could capture this pit of the opponent's with one more move.
    Threatens(Pit, u8),
    /// This pit of the opponent's would have ended in their store, and now no pit does.
    Denies(Pit),
    /// The stones left in the mover's row.
    Keeps(u8),
}

/// Every move that `side` could make, were it their turn.
pub(super) fn options(
    rules: Rules,
    position: &Position,
    side: Side,
) -> impl Iterator<Item = Sowing> + use<> {
    let position = position.with_mover(side);
    position.legal_pits().filter_map(move |pit| position.sow(rules, pit).ok())
}

/// The pits of `victim` that the opponent could capture at once, with the stones now in them.
fn exposed(rules: Rules, position: &Position, victim: Side) -> Vec<(u8, Pit)> {
    let steps = options(rules, position, !victim).flat_map(|sowing| sowing.steps);
    let prey = steps.filter_map(|step| {
        let Step::Capture(place @ Place::Pit(side, pit), taken) = step else { return None };
        // A relay may carry a pit's stones off before the pit is captured.
        let stones = position.stones(place);
        (side == victim && (1..=taken).contains(&stones)).then_some((stones, pit))
    });
    prey.collect()
}

/// The fullest pit in `now` that is not in `other`, if it is fuller than all of those.
fn fullest_beyond(now: Vec<(u8, Pit)>, other: &[(u8, Pit)]) -> Option<(u8, Pit)> {
    let fullest = now.into_iter().max()?;
    other.iter().all(|&(stones, pit)| stones < fullest.0 && pit != fullest.1).then_some(fullest)
}

impl Reason {
    fn of(rules: Rules, sowing: &Sowing) -> Self {
        let Sowing { side, before, after, .. } = sowing;
        let banked = banked(std::slice::from_ref(sowing));
        let free_turn = |position| options(rules, position, !*side).find(Sowing::goes_again);
        if after.mover().is_none() {
            Self::EndsGame { margin: after.margin(*side) }
        } else if sowing.goes_again() {
            Self::GoesAgain
        } else if sowing.captured() > 0 {
            Self::Captures(sowing.captured())
        } else if let Some((stones, pit)) =
            fullest_beyond(exposed(rules, before, *side), &exposed(rules, after, *side))
        {
            Self::Saves(pit, stones)
        } else if banked > 1 {
            Self::Banks(banked)
        } else if let Some((stones, pit)) =
            fullest_beyond(exposed(rules, after, !*side), &exposed(rules, before, !*side))
        {
            Self::Threatens(pit, stones)
        } else if let (Some(spoiled), None) = (free_turn(before), free_turn(after)) {
            Self::Denies(spoiled.pit)
        } else if banked > 0 {
            Self::Banks(banked)
        } else {
            Self::Keeps(Pit::ALL.iter().map(|&pit| after.stones(Place::Pit(*side, pit))).sum())
        }
    }

    fn phrase(self, cast: &Cast, side: Side) -> String {
        let the = |stones: u8| {
            if stones == 1 { "the stone".into() } else { format!("the {stones} stones") }
        };
        match self {
            Self::EndsGame { margin: 0 } => "ends the game in a draw".into(),
            Self::EndsGame { margin: margin @ 1.. } => format!("ends the game {margin} ahead"),
            Self::EndsGame { margin } => format!("ends the game {} behind", -margin),
            Self::GoesAgain => format!("ends in {}", cast.place(Place::Store(side))),
            Self::Captures(stones) => format!("captures {}", counted(stones, "stone")),
            Self::Saves(pit, stones) => format!("saves {} in pit {pit}", the(stones)),
            Self::Banks(stones) => format!("puts {} in the store", counted(stones, "stone")),
            Self::Threatens(pit, stones) => {
                format!("threatens {} in {}", the(stones), cast.place(Place::Pit(!side, pit)))
            }
            Self::Denies(pit) => format!("spoils {} extra turn from pit {pit}", cast.whose(!side)),
            Self::Keeps(stones) => {
                format!("keeps {} on {} side", counted(stones, "stone"), cast.whose(side))
            }
        }
    }
}

pub(super) fn first_turn(rules: Rules, position: &Position, line: &[Pit]) -> Vec<Sowing> {
    let mut game = Game::new(rules, *position);
    game.play_all(line).expect("the CPU's lines are legal");
    game.turns().next().unwrap_or_default().to_vec()
}

/// "pit 3 ends in your store, then pit 2 captures 6", for the first turn of `line`.
pub fn explain(rules: Rules, position: &Position, line: &[Pit], cast: &Cast) -> String {
    let turn = first_turn(rules, position, line);
    let Some((last, free)) = turn.split_last() else { return String::new() };
    let deed = format!("pit {} {}", last.pit, Reason::of(rules, last).phrase(cast, last.side));
    let store = cast.place(Place::Store(last.side));
    match free {
        [] => deed,
        [first] => format!("pit {} ends in {store}, then {deed}", first.pit),
        [a, b] => format!("pits {} and {} each end in {store}, then {deed}", a.pit, b.pit),
        _ => format!("{} each end in {store}, then {deed}", words::pits(free)),
    }
}

/// For the mover. The wording tells a proof from an estimate.
pub fn outlook(score: Score) -> String {
    let size = score.margin.abs();
    match (score.proven, score.margin) {
        (true, 1..) => format!("wins by {size} with best play"),
        (true, 0) => "draws with best play".into(),
        (true, _) => format!("loses by {size} with best play"),
        (false, 1..) => format!("about {size} ahead"),
        (false, 0) => "about level".into(),
        (false, _) => format!("about {size} behind"),
    }
}

/// "South wins by 4 with best play", "Pit 2 is about 3 behind".
pub fn outlook_of(subject: &str, score: Score) -> String {
    format!("{subject} {}{}", if score.proven { "" } else { "is " }, outlook(score))
}

pub fn hint(rules: Rules, position: &Position, solution: &Solution, cast: &Cast) -> String {
    let reason = explain(rules, position, &solution.line, cast);
    format!("Hint: {reason}. {}.", capitalized(&outlook(solution.score)))
}

#[cfg(test)]
mod tests;
