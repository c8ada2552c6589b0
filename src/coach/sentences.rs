//! A reason in words. A sentence names each move that leads to its point.

use std::ops::Range;

use mancala_tui::cpu::ideas::threats::victims;
use mancala_tui::cpu::ideas::{Count, Evidence, Idea, Reason};
use mancala_tui::engine::{Ending, Place, Side, Sowing, Step};

use super::{first_turn, idea_words};
use crate::game::banked;
use crate::text::{capitalized, counted, listed, stones};
use crate::words::{self, Names};

/// For a move that lost something and has no reason.
pub const DEEP: &str = "The difference lies deep: no idea shows within six moves.";

/// The idea, and why the worse move lacks it. It does not give the better pit away.
pub fn fault(reason: &Reason, names: &Names) -> String {
    let title = idea_words::title(reason.idea);
    let turn = words::pits(names, first_turn(&reason.worse));
    format!("{title}: with {turn}, {}.{}", consequence(reason, names), moral(reason))
}

/// The same, to follow a sentence that names the better pit.
pub fn merit(reason: &Reason, names: &Names) -> String {
    payoff(reason, names).unwrap_or_else(|| {
        let turn = first_turn(&reason.worse);
        // The better turn may sow that same pit later on.
        let is_reordered = turn.len() == 1 && reason.better[0].goes_again();
        let when = if is_reordered { "first" } else { "instead" };
        format!("With {} {when}, {}.", words::pits(names, turn), consequence(reason, names))
    })
}

/// What the better move leads to, if that comes after its own turn.
pub fn payoff(reason: &Reason, names: &Names) -> Option<String> {
    let Evidence::Won(moves) = &reason.evidence else { return None };
    let turn = first_turn(&reason.better).len();
    let between = reason.better.get(turn..moves.start).filter(|it| !it.is_empty())?;
    let deed = deed(&reason.better, moves, reason.idea, mover(reason), names);
    Some(format!("After {}, {deed}.", in_order(between, names)))
}

/// Why a count matters, since it wins no stones that a player can see.
fn moral(reason: &Reason) -> &'static str {
    match reason.evidence {
        Evidence::Counted(Count::WaitingMoves, _) => {
            " A spare move keeps every stone in its own row. Without one, stones must go across."
        }
        Evidence::Counted(Count::EmptyPits, _) => {
            " Each empty pit is one move fewer to choose from."
        }
        Evidence::Counted(Count::Stones(_), _) => " Sowing it early only feeds the other row.",
        _ => "",
    }
}

fn mover(reason: &Reason) -> Side {
    reason.worse[0].side
}

/// What comes of the worse move, as a clause.
fn consequence(reason: &Reason, names: &Names) -> String {
    match &reason.evidence {
        Evidence::Won(moves) => missed(reason, moves, names),
        Evidence::Lost(moves) => {
            let deed = deed(&reason.worse, moves, reason.idea, !mover(reason), names);
            match reason.worse.get(first_turn(&reason.worse).len()..moves.start).unwrap_or_default()
            {
                [] => deed,
                between @ [_] => format!("{} follows, and then {deed}", in_order(between, names)),
                between => format!("{} follow, and then {deed}", in_order(between, names)),
            }
        }
        &Evidence::Counted(count, values) => counts(count, values, mover(reason), names),
    }
}

/// What the better line wins, and the worse one does not.
fn missed(reason: &Reason, moves: &Range<usize>, names: &Names) -> String {
    let side = mover(reason);
    let last = &reason.better[moves.end - 1];
    let misses = format!("{} {}", names.noun(side), names.conjugated(side, "miss"));
    let [better, worse] = [&reason.better, &reason.worse].map(|line| banked(first_turn(line)));
    let turn_wins = match worse {
        0 => "the turn wins nothing".into(),
        _ => format!("the turn wins {}", stones(worse)),
    };
    match reason.idea {
        Idea::FreeTurnFirst if reason.worse[0].goes_again() => {
            format!("{turn_wins}, where one with more free turns wins {better}")
        }
        Idea::FreeTurnFirst => format!("{turn_wins}, where one that goes again wins {better}"),
        Idea::LongRelay => format!("{turn_wins}, where a better relay wins {better}"),
        Idea::Tuzdyk => format!("{misses} a tuzdyk at {}", names.place(last.end)),
        Idea::LastStones => format!("{misses} an ending that wins {}", the_last(last.swept(side))),
        Idea::Capture => format!("{misses} a capture of {}", booty(last, names)),
        _ => {
            let gain = match last.captured() {
                _ if last.makes_tuzdyk() => "a tuzdyk".into(),
                0 => {
                    format!("a turn that stores {}", stones(banked(&reason.better[moves.clone()])))
                }
                _ => format!("a capture of {}", booty(last, names)),
            };
            format!("{misses} the chance to prepare {gain}")
        }
    }
}

fn counts(count: Count, [better, worse]: [usize; 2], mover: Side, names: &Names) -> String {
    let has = format!("{} {}", names.noun(!mover), names.conjugated(!mover, "have"));
    let some = |noun| match worse {
        0 => format!("no {noun}"),
        _ => counted(worse as u32, noun),
    };
    let fact = match count {
        Count::Stones(pit) => {
            format!("{} holds {}", names.place(Place::Pit(mover, pit)), some("stone"))
        }
        Count::EmptyPits => format!("{has} {}", some("empty pit")),
        Count::WaitingMoves => format!("{has} {}", some("spare move")),
        Count::FreeTurns => format!("{has} {} to a free turn", some("way")),
    };
    let other = if better == 0 { "none".into() } else { better.to_string() };
    format!("{fact}, where a better move leaves {other}")
}

/// "the CPU's pit 4 takes 8 stones from your pit 2". `winner` is who gains by these moves.
fn deed(line: &[Sowing], moves: &Range<usize>, idea: Idea, winner: Side, names: &Names) -> String {
    let turn = &line[moves.clone()];
    let last = &turn[turn.len() - 1];
    let pit = pit_of(last, names);
    let does = |verb| format!("{} {}", names.noun(winner), names.conjugated(winner, verb));
    match idea {
        Idea::LastStones => {
            let ends = match last.ending {
                Some(Ending::Repetition) => "repeats a position",
                _ => "ends the game",
            };
            let keeps = last.steps.iter().any(|step| matches!(step, Step::Sweep(..)));
            let verb = if keeps { "keep" } else { "take" };
            format!("{pit} {ends}, and {} {}", does(verb), the_last(last.swept(winner)))
        }
        _ if last.makes_tuzdyk() => format!("{pit} makes {} a tuzdyk", names.place(last.end)),
        Idea::ThreatenedPit => format!("{pit} carries out its threat and {}", capture(last, names)),
        _ if turn.len() == 1 && last.captured() > 0 => format!("{pit} {}", capture(last, names)),
        _ => {
            format!("{} {} with {}", does("store"), stones(banked(turn)), words::pits(names, turn))
        }
    }
}

/// "takes 8 stones from your pit 2", "makes 6 in your pit 2 and takes them".
pub fn capture(sowing: &Sowing, names: &Names) -> String {
    match (&robbed(sowing)[..], sowing.end.side() == sowing.side) {
        (_, true) | ([], _) => format!("takes {}", booty(sowing, names)),
        ([count], false) => format!("makes {count} in {} and takes them", names.place(sowing.end)),
        (counts, false) => {
            let counts = Vec::from_iter(counts.iter().map(u8::to_string));
            format!("takes {} from {}", counts.join(" + "), robbed_pits(sowing, names))
        }
    }
}

/// "8 stones from your pit 2". A stone that captures from the mover's own row is not among them.
fn booty(sowing: &Sowing, names: &Names) -> String {
    match robbed(sowing).iter().sum::<u8>() {
        0 => stones(sowing.captured()),
        count => format!("{} from {}", stones(count), robbed_pits(sowing, names)),
    }
}

/// What a capture takes from each of the opponent's pits.
fn robbed(sowing: &Sowing) -> Vec<u8> {
    let taken = sowing.steps.iter().filter_map(|step| match *step {
        Step::Capture(place, count) if place.side() != sowing.side => Some(count),
        _ => None,
    });
    taken.collect()
}

fn robbed_pits(sowing: &Sowing, names: &Names) -> String {
    let rival = !sowing.side;
    let pits = Vec::from_iter(victims(sowing).into_iter().map(|pit| names.pit(rival, pit)));
    let noun = if pits.len() == 1 { "pit" } else { "pits" };
    format!("{} {noun} {}", names.whose(rival), listed(&pits, "and"))
}

fn the_last(count: u8) -> String {
    if count == 1 { "the last stone".into() } else { format!("the last {count} stones") }
}

fn pit_of(sowing: &Sowing, names: &Names) -> String {
    names.place(Place::Pit(sowing.side, sowing.pit))
}

/// "the CPU's pits 2 then 5 and your pit 1".
fn in_order(moves: &[Sowing], names: &Names) -> String {
    let turns = moves.chunk_by(|one, next| one.side == next.side);
    let in_words =
        |turn: &[Sowing]| format!("{} {}", names.whose(turn[0].side), words::pits(names, turn));
    listed(&Vec::from_iter(turns.map(in_words)), "and")
}

/// "Better: pit 2 takes 5 stones from the CPU's pit 4."
pub fn better_move(line: &[Sowing], reason: Option<&Reason>, names: &Names) -> String {
    let turn = format!("Better: {}.", super::explain(first_turn(line), names));
    match reason.and_then(|reason| payoff(reason, names)) {
        Some(payoff) => format!("{turn} {}", capitalized(&payoff)),
        None => turn,
    }
}
