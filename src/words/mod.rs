//! How the game says what happens. The full screen, plain mode and the commands all use it.

pub mod club_notation;
mod names;
mod rules;
mod surprises;

use std::cmp::Ordering;
use std::fmt::Display;

use mancala_tui::cpu::Score;
use mancala_tui::engine::{Ending, Place, Position, Side, Sowing, Step, turns};

pub use self::names::{Names, Notation};
pub use self::rules::{preset, rules, rules_briefly, rules_in_a_sentence};
pub use self::surprises::{MUST_FEED, refusal};
use self::surprises::{foreseen, last_stones, surprises};
use crate::game::{
    Aid, Annotation, Clocks, EarlyEnd, FriendLink, Outcome, Paragraph, SavedGame, Seats, Series,
    Tally, banked, describe,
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
    let Outcome::Won(winner) = outcome else { return "It's a draw!".into() };
    let wins = format!("{} {}", names.noun(winner), names.conjugated(winner, "win"));
    match early_end {
        Some(EarlyEnd::Resigned(side)) => format!("{} resigned, so {wins}.", names.subject(side)),
        Some(EarlyEnd::OutOfTime(side)) => {
            format!("{} ran out of time, so {wins}.", names.subject(side))
        }
        _ if names.is_you(!winner) => names.does(winner, "win") + " this time.",
        _ => names.does(winner, "win") + "!",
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
    let has = names.conjugated(side, "have");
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

/// How a match or a sitting stands, with the result of the game on the board if it has one.
pub fn series_score(names: &Names, series: Series, outcome: Option<Outcome>) -> String {
    let score = series.score(outcome, names.viewer);
    let figures = tally(names, score);
    let Some(games) = series.games else { return format!("Games won: {figures}.") };
    if outcome.is_none() {
        return format!("Game {} of {games}. So far: {figures}.", series.number());
    }
    if series.has_another_game() {
        return format!("After {} of {games} games: {figures}.", series.number());
    }
    let verdict = match score.wins[0].cmp(&score.wins[1]) {
        Ordering::Greater => names.does(names.viewer, "win") + " the match",
        Ordering::Equal => "The match is drawn".into(),
        Ordering::Less => names.does(!names.viewer, "win") + " the match",
    };
    format!("{verdict}: {figures}.")
}

/// "Game 2 of 5 · match 1–0", with the viewer's wins first. `None` if it is no match.
pub fn match_briefly(names: &Names, series: Series, outcome: Option<Outcome>) -> Option<String> {
    let [own, other] = series.score(outcome, names.viewer).wins;
    Some(format!("Game {} of {} · match {own}–{other}", series.number(), series.games?))
}

/// "You 4:59, Ama 0:08.3".
pub fn clocks(names: &Names, clocks: &Clocks) -> String {
    names.sides().map(|side| format!("{} {}", names.name(side), clocks.face(side))).join(", ")
}

/// "Ama 3", but "Player 1: 3".
pub fn figure(name: &str, number: impl Display) -> String {
    format!("{name}{} {number}", if name.ends_with(char::is_numeric) { ":" } else { "" })
}

/// What some sowings in a row by one player did.
pub fn story(names: &Names, turn: &[Sowing]) -> String {
    let Some(last) = turn.last() else { return String::new() };
    if names.has_short_words {
        return short_story(names, turn, last);
    }
    let mut clauses = vec![format!("sowed {}", pits(names, turn))];
    if let relays @ 1.. = turn.iter().map(Sowing::relays).sum() {
        clauses.push(format!("picked up more stones {}", times(relays)));
    }
    if last.captured() > 0 {
        clauses.push(format!("captured {}", stones(last.captured())));
    } else if last.goes_again() {
        clauses.push("ended in the store".into());
    } else if banked(turn) > 0 && describe(last.before.variant()).sows_into_stores {
        clauses.push(format!("put {} in the store", stones(banked(turn))));
    }
    let mut sentences = vec![format!("{} {}.", names.subject(last.side), listed(&clauses, "and"))];
    sentences.extend(surprises(names, last, &last.steps));
    sentences.extend(last_stones(names, last));
    sentences.join(" ")
}

fn short_story(names: &Names, turn: &[Sowing], last: &Sowing) -> String {
    let who = names.subject(last.side);
    match (last.captured(), banked(turn)) {
        (taken @ 1.., _) => format!("{who} took {taken}!"),
        _ if last.goes_again() => {
            format!("In the store! {} one more go.", names.does(last.side, "get"))
        }
        (_, won @ 1..) => format!("{who} got {won}."),
        _ => format!("{who} moved."),
    }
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
    let relay = match names.has_short_words {
        true => "Pick them up, and go on!",
        false => "A relay: when the last stone lands on stones, they are all picked up too.",
    };
    let has_captured = begun.iter().any(|step| matches!(step, Step::Capture(..)));
    let is_sweeping = matches!(begun.last(), Some(Step::Sweep(..) | Step::Forfeit(..)));
    let mut captions = Vec::new();
    if sowing.relays() > 0 {
        captions.push(relay.into());
    }
    if has_captured {
        let subject = names.subject(sowing.side);
        let verb = if names.has_short_words { "took" } else { "captured" };
        captions.push(format!("{subject} {verb} {}!", stones(sowing.captured())));
    }
    captions.extend(surprises(names, sowing, begun));
    if is_sweeping {
        captions.extend(last_stones(names, sowing));
    }
    captions
}

/// Where a move would end and what it would earn.
pub fn preview(names: &Names, sowing: &Sowing) -> String {
    if names.has_short_words {
        return short_preview(names, sowing);
    }
    let sown = banked(std::slice::from_ref(sowing)) - sowing.captured();
    let only_the_last = u8::from(sowing.end == Place::Store(sowing.side));
    let clauses = [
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
    let clauses: Vec<_> =
        clauses.into_iter().flatten().chain(foreseen(names, sowing)).chain(end).collect();
    format!("Pit {} would {}.", names.sown(sowing), listed(&clauses, "and"))
}

fn short_preview(names: &Names, sowing: &Sowing) -> String {
    let pit = names.sown(sowing);
    match (sowing.captured(), banked(std::slice::from_ref(sowing))) {
        (taken @ 1.., _) => format!("Pit {pit} takes {taken}!"),
        _ if sowing.goes_again() => format!("Pit {pit}: one more go!"),
        (_, won @ 1..) => format!("Pit {pit} gets {won}."),
        _ => format!("Pit {pit} gets none."),
    }
}

/// A name, with the level if it is the CPU's.
pub fn player(seats: &Seats, side: Side) -> String {
    match seats.chosen_level() {
        Some(level) if !seats.is_person(side) => format!("{} ({})", seats.name(side), level.name()),
        _ => seats.name(side).into(),
    }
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
    "\"Copy from my phone\", on the menu, finds your best turn in GamePigeon. Choose the mode, \
    type the counts as you see them, and follow the steps.",
);

pub const NO_HELP_YET: &str = "The CPU does not look at a game with a friend until it is over, \
    unless you both allow hints.";

pub const COPIED: &str = "Copied, if your terminal allows it.";

pub const FIRST_TURN_WARNING: &str = "With Simple mode off, the first player can win in one turn, \
    and a strong CPU will. To be sure of a move, go first.";

pub fn farewell(game: &SavedGame, is_saved: bool) -> String {
    let names = Names::in_game(game);
    let awaits_a_message = matches!(game.seats.friend_link(), Some(FriendLink::ByMessage(_)))
        && game.position.mover() != Some(names.viewer);
    let has_another_game = game.series.is_some_and(Series::has_another_game);
    let next = match game.outcome() {
        _ if !is_saved => "The game could not be saved.",
        None if awaits_a_message => "When your friend answers: mancala open CODE",
        None if game.is_under_way() => "To continue: mancala play --resume",
        None => "To start again: mancala play",
        Some(_) if has_another_game => "For the next game: mancala play --resume",
        Some(_) if game.can_continue() => {
            "Your friend may not have seen the end, or may start another game. To go back: mancala play --resume"
        }
        Some(_) => "To review it: mancala review",
    };
    let mut sentences = Vec::from_iter(game.outcome().map(|it| result(&names, it, game.early_end)));
    sentences.push(score(&names, &game.position) + ".");
    if let Some(series) = game.series.filter(|series| series.games.is_some()) {
        sentences.push(series_score(&names, series, game.outcome()));
    }
    sentences.push(next.into());
    sentences.join(" ")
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
