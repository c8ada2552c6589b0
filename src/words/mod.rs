//! How the game says what happens. The full screen, plain mode and the commands all use it.

pub mod club_notation;
mod names;
mod rules;
mod surprises;

use std::fmt::Display;

use mancala_tui::engine::{Ending, Place, Position, Side, Sowing, Step, turns};

pub use self::names::{Names, Notation};
pub use self::rules::{preset, rules, rules_briefly};
pub use self::surprises::{MUST_FEED, refusal};
use self::surprises::{foreseen, last_stones, surprises};
use crate::game::{
    Aid, EarlyEnd, Outcome, Paragraph, Remote, SavedGame, Seats, Tally, banked, describe,
};
use crate::text::named::Named;
use crate::text::{counted, listed, stones};

/// "pit 3", "pits 3 then 6", "pits 3-6-2". With a dash, two pits would read as a range.
pub fn pits(names: &Names, turn: &[Sowing]) -> String {
    match &turn.iter().map(|sowing| names.sown(sowing)).collect::<Vec<_>>()[..] {
        [only] => format!("pit {only}"),
        [first, second] => format!("pits {first} then {second}"),
        all => format!("pits {}", all.join("-")),
    }
}

/// "+3", "0" or "-3".
pub fn margin(margin: i32) -> String {
    if margin == 0 { "0".into() } else { format!("{margin:+}") }
}

/// "3-6 5": a dash inside a turn, and a space between turns.
pub fn moves(sowings: &[Sowing], name: impl Fn(&Sowing) -> String) -> String {
    let turn = |turn: &[Sowing]| Vec::from_iter(turn.iter().map(&name)).join("-");
    Vec::from_iter(turns(sowings).map(turn)).join(" ")
}

/// Whose turn it is, or how the game ended.
pub fn standing(names: &Names, position: &Position, last: Option<&Sowing>) -> String {
    let Some(side) = position.mover() else {
        let outcome = Outcome::of(position, None).expect("a game without a mover is over");
        return format!("{} {}", result(names, outcome, None), score(names, position));
    };
    let again = if last.is_some_and(Sowing::goes_again) { ": go again!" } else { "" };
    names.possession(side, "turn") + again
}

pub fn result(names: &Names, outcome: Outcome, early_end: Option<EarlyEnd>) -> String {
    match outcome {
        Outcome::Won(side) if let Some(end) = early_end.filter(|it| it.loser().is_some()) => {
            format!(
                "{}, so {} {}.",
                ending(names, None, Some(end)).trim_end_matches('.'),
                names.noun(side),
                names.conjugated(side, "win")
            )
        }
        Outcome::Won(side) if names.is_you(!side) => names.does(side, "win") + " this time.",
        Outcome::Won(side) => names.does(side, "win") + "!",
        Outcome::Drawn => "It's a draw!".into(),
    }
}

/// Why a game is over.
pub fn ending(names: &Names, last: Option<&Sowing>, early_end: Option<EarlyEnd>) -> String {
    match early_end {
        Some(EarlyEnd::Resigned(side)) => format!("{} resigned.", names.subject(side)),
        Some(EarlyEnd::OutOfTime(side)) => format!("{} ran out of time.", names.subject(side)),
        Some(EarlyEnd::DrawAgreed) => "The players agreed to a draw.".into(),
        Some(EarlyEnd::Decided) => "The winner has more than half the stones.".into(),
        None => {
            last.and_then(|last| last_stones(names, last)).unwrap_or("The pits are empty.".into())
        }
    }
}

/// `how` is the way to finish the game now.
pub fn over_half(names: &Names, side: Side, how: &str) -> String {
    let has = names.has(side);
    format!("{} {has} over half the stones and will win. Play on, or {how}.", names.subject(side))
}

pub fn score(names: &Names, position: &Position) -> String {
    names.sides().map(|side| figure(names.name(side), position.store(side))).join(", ")
}

/// "Ama 3, Kofi 2, 1 draw".
pub fn tally(names: &Names, tally: Tally) -> String {
    let wins = [0, 1].map(|nth| figure(names.name(names.sides()[nth]), tally.wins[nth]));
    let draws = (tally.draws > 0).then(|| counted(tally.draws, "draw"));
    wins.into_iter().chain(draws).collect::<Vec<_>>().join(", ")
}

/// "Ama 3", but "Player 1: 3".
pub fn figure(name: &str, number: impl Display) -> String {
    format!("{name}{} {number}", if name.ends_with(char::is_numeric) { ":" } else { "" })
}

/// What some sowings in a row by one player did.
pub fn story(names: &Names, turn: &[Sowing]) -> String {
    let Some(last) = turn.last() else { return String::new() };
    let mut deeds = vec![format!("sowed {}", pits(names, turn))];
    if let relays @ 1.. = turn.iter().map(Sowing::relays).sum() {
        deeds.push(format!("picked up more stones {}", times(relays)));
    }
    if last.captured() > 0 {
        deeds.push(format!("captured {}", stones(last.captured())));
    } else if last.goes_again() {
        deeds.push("ended in the store".into());
    } else if banked(turn) > 0 && describe(last.before.variant()).sows_into_stores {
        deeds.push(format!("put {} in the store", stones(banked(turn))));
    }
    let mut sentences = vec![format!("{} {}.", names.subject(last.side), listed(&deeds, "and"))];
    sentences.extend(surprises(names, last, &last.steps));
    sentences.extend(last_stones(names, last));
    sentences.join(" ")
}

fn times(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}

/// What the animation shows, unless it is plain sowing. A caption stays until the sowing ends, and
/// the one about relays is there from its start, so that each can be read.
pub fn commentary(names: &Names, sowing: &Sowing, begun: &[Step]) -> Vec<String> {
    let relay = "A relay: when the last stone lands on stones, they are all picked up too.";
    let has_captured = begun.iter().any(|step| matches!(step, Step::Capture(..)));
    let capture =
        || format!("{} captured {}!", names.subject(sowing.side), stones(sowing.captured()));
    let is_sweeping = matches!(begun.last(), Some(Step::Sweep(..) | Step::Forfeit(..)));
    let mut captions = Vec::from_iter((sowing.relays() > 0).then(|| relay.into()));
    captions.extend(has_captured.then(capture));
    captions.extend(surprises(names, sowing, begun));
    captions.extend(last_stones(names, sowing).filter(|_| is_sweeping));
    captions
}

/// Where a move would end and what it would earn.
pub fn preview(names: &Names, sowing: &Sowing) -> String {
    let sown = banked(std::slice::from_ref(sowing)) - sowing.captured();
    let only_the_last = u8::from(sowing.end == Place::Store(sowing.side));
    let deeds = [
        (sowing.relays() > 0).then(|| format!("pick up more stones {}", times(sowing.relays()))),
        (sown > only_the_last).then(|| format!("put {} in the store", stones(sown))),
        Some(format!("stop in {}", names.place(sowing.end))),
        (sowing.captured() > 0).then(|| format!("capture {}", stones(sowing.captured()))),
        sowing.goes_again().then(|| "earn an extra turn".into()),
    ];
    let end = sowing.ending.map(|ending| match ending {
        Ending::Repetition => "end the game by repeating a position".into(),
        _ => "end the game".into(),
    });
    let deeds: Vec<_> =
        deeds.into_iter().flatten().chain(foreseen(names, sowing)).chain(end).collect();
    format!("Pit {} would {}.", names.sown(sowing), listed(&deeds, "and"))
}

/// A name, with the level if it is the CPU's.
pub fn player(seats: &Seats, side: Side) -> String {
    let level = seats.choice().filter(|_| !seats.is_person(side));
    format!("{}{}", seats.name(side), level.map_or(String::new(), |it| format!(" ({})", it.name())))
}

/// "with a hint and undo", unless there was no help.
pub fn aids(aids: &[Aid]) -> Option<String> {
    let name = |aid: &Aid| match aid {
        Aid::Hint => "a hint",
        Aid::Undo => "undo",
        Aid::HeadStart => "a head start",
    };
    let names: Vec<_> = aids.iter().map(name).collect();
    (!names.is_empty()).then(|| format!("with {}", listed(&names, "and")))
}

pub const PHONE_HELP: Paragraph = (
    "Phone",
    "\"Copy from my phone\", on the Analysis board, finds your best turn in GamePigeon. \
    Choose the mode, type the counts as you see them, and follow the steps.",
);

pub const COPIED: &str = "Copied, if your terminal allows it.";

pub const FIRST_TURN_WARNING: &str = "With Simple mode off, the first player can win in one turn, \
    and a strong CPU will. To be sure of a move, go first.";

pub fn farewell(game: &SavedGame, is_saved: bool) -> String {
    let names = Names::in_game(game);
    let next = match (is_saved, game.outcome()) {
        (false, _) => "The game could not be saved.",
        (true, Some(_)) => "To review it: mancala review",
        (true, None)
            if matches!(game.remote.as_deref(), Some(Remote::ByMessage(_)))
                && game.position.mover() == game.seats.friend() =>
        {
            "When your friend answers: mancala open CODE"
        }
        (true, None) if game.is_under_way() => "To continue: mancala play --resume",
        (true, None) => "To start again: mancala play",
    };
    let result = game.outcome().map(|outcome| result(&names, outcome, game.early_end) + " ");
    format!("{}{}. {next}", result.unwrap_or_default(), score(&names, &game.position))
}
