//! The names of tags, and which of a record's tags are kept with its game.

use anyhow::{Result, ensure};
use mancala_tui::engine::{Ruleset, Side};

use super::date;
use super::draft::Draft;
use super::ending::Claim;
use super::rule_tags::{NAMING, PITS, STONES};
use super::setup::set_up_tags;
use crate::game::{MoveTree, SavedGame, Tags, describe, tidy_comment};
use crate::text;

/// The tags that come before the players, in their customary order.
pub const LEADING: [&str; 4] = ["Event", "Site", "Date", "Round"];
pub const RESULT: &str = "Result";
pub const TERMINATION: &str = "Termination";
pub const TIME_CONTROL: &str = "TimeControl";
/// A record that has this is a study, and it holds the title.
pub const STUDY_NAME: &str = "StudyName";
/// OGN has no comments before the first move, so these hold the game's and that move's.
pub const COMMENTS: [&str; 2] = ["Comment", "FirstMoveComment"];
pub const UNKNOWN_DATE: &str = "????.??.??";
/// The tags that may name South, and North.
const PLAYERS: [[&str; 3]; 2] = [["South", "White", "P1"], ["North", "Black", "P2"]];
const LONGEST: usize = 1024;

/// A well-known tag's name, in its usual letter case.
pub fn usual_name(name: &str) -> Option<&'static str> {
    let known = [
        &LEADING[..],
        PLAYERS.as_flattened(),
        &[RESULT, TERMINATION],
        &NAMING[..4],
        &STONES,
        &PITS,
    ];
    known.concat().into_iter().chain(set_up_tags()).find(|known| known.eq_ignore_ascii_case(name))
}

pub fn player<'a>(draft: &'a Draft, side: Side) -> Option<&'a str> {
    PLAYERS[side as usize].iter().find_map(|tag| draft.tag(tag).filter(|name| *name != "?"))
}

/// Whether a line only names the columns of a score sheet, as `No | White | Black` does.
pub fn heads_columns(line: &str) -> bool {
    let words = Vec::from_iter(line.split(['|', ' ', '\t']).filter(|it| !it.is_empty()));
    let is_player =
        |word, side: usize| usual_name(word).is_some_and(|it| PLAYERS[side].contains(&it));
    matches!(words[..], [south, north] | [_, south, north] if is_player(south, 0) && is_player(north, 1))
}

/// The first title names the event, unless a tag does. The others are a comment on the game.
pub fn titles<'a>(draft: &Draft<'a>) -> (Option<&'a str>, String) {
    let has_event = draft.tag("Event").is_some_and(|it| !["", "?"].contains(&it));
    match &draft.titles[..] {
        [first, rest @ ..] if !has_event && first.len() < LONGEST / 2 => {
            (Some(first), rest.join(" "))
        }
        all => (None, all.join(" ")),
    }
}

/// Each under its usual name, and with its value as PGN writes it. Those that say what the game
/// itself holds are left out.
pub fn kept(draft: &Draft, ruleset: Ruleset, notes: &mut Vec<String>) -> Result<Tags> {
    // Otherwise the day of the import would pass for the day of the game.
    let mut tags = Tags::from([("Date".into(), UNKNOWN_DATE.into())]);
    for (name, value) in &draft.tags {
        let mut held = set_up_tags().into_iter().chain(COMMENTS).chain([STUDY_NAME]);
        if held.any(|held| held.eq_ignore_ascii_case(name)) {
            continue;
        }
        ensure!(name.len() + value.len() <= LONGEST, "the {name:.20} tag is longer than 1 KiB");
        let name = usual_name(name).unwrap_or(name);
        let side = PLAYERS.iter().position(|names| names.contains(&name));
        let name = side.map_or(name, |side| describe(ruleset.variant()).record.players[side]);
        let value = match name {
            "Date" => date::normalized(value).unwrap_or_else(|why| {
                notes.push(format!("the date \"{value:.30}\" is not used: {why}"));
                value.clone()
            }),
            _ => value.clone(),
        };
        if let (Some(_), Some(other)) = (side, tags.get(name)) {
            ensure!(*other == value, "two tags name one player, as {other:.30} and as {value:.30}");
        }
        tags.insert(name.into(), text::printable(&value));
    }
    if let (Some(event), _) = titles(draft) {
        tags.insert("Event".into(), text::printable(event));
    }
    if let Some(result) = draft.result
        && draft.tag(RESULT).is_none_or(|tag| tag == "*")
    {
        tags.insert(RESULT.into(), result.into());
    }
    Ok(tags)
}

/// For a tree whose main line is no longer this finished game. The result stays with the game's
/// last move, unless that was dropped.
pub fn move_ending_to_a_comment(finished: &SavedGame, tags: &mut Tags, tree: &mut MoveTree) {
    let result = tags.remove(RESULT).unwrap_or(Claim(finished.outcome()).word().into());
    let termination = tags.remove(TERMINATION).map(|it| format!(" by {it}")).unwrap_or_default();
    if let Some(last) = tree.find(finished.moves()) {
        tree.go_to(last);
        let comment = &mut tree.annotation_mut().after;
        *comment = tidy_comment(&format!("{comment} Result: {result}{termination}"));
    }
}
