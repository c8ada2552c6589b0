//! How a game or a match stands, and how it ended.

use std::cmp::Ordering;
use std::fmt::Display;

use mancala_tui::engine::{Position, Side, Sowing};

use super::names::Names;
use super::surprises::last_stones;
use crate::game::{Aid, Clocks, EarlyEnd, FriendLink, Outcome, SavedGame, Seats, Series, Tally};
use crate::text::named::Named;
use crate::text::{counted, listed};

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
        None => last
            .and_then(|last| last_stones(names, last))
            .unwrap_or("There is no move left.".into()),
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
    let Some(games) = series.games else { return format!("This sitting: {figures}.") };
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
        Aid::Guide => "the guide",
        Aid::Child => "a child's settings",
    };
    let names: Vec<_> = aids.iter().map(name).collect();
    (!names.is_empty()).then(|| format!("with {}", listed(&names, "and")))
}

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
