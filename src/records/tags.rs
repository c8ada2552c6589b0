//! The names of tags, and which of a record's tags are kept with its game.

use anyhow::{Result, ensure};
use mancala_tui::engine::Side;

use super::date;
use super::draft::Draft;
use super::setup::SET_UP_TAGS;
use crate::game::{Ruleset, Tags};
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
    let known = [&LEADING[..], PLAYERS.as_flattened(), &[RESULT, TERMINATION, "Variant"]];
    known.into_iter().flatten().copied().find(|known| known.eq_ignore_ascii_case(name))
}

pub fn player<'a>(draft: &'a Draft, side: Side) -> Option<&'a str> {
    PLAYERS[side as usize].iter().find_map(|tag| draft.tag(tag).filter(|name| *name != "?"))
}

/// Each under its usual name, and with its value as PGN writes it. Those that say what the game
/// itself holds are left out.
pub fn kept(draft: &Draft, ruleset: Ruleset, notes: &mut Vec<String>) -> Result<Tags> {
    // Otherwise the day of the import would pass for the day of the game.
    let mut tags = Tags::from([("Date".into(), UNKNOWN_DATE.into())]);
    for (name, value) in &draft.tags {
        let mut held = SET_UP_TAGS.iter().chain(&COMMENTS).chain(&[STUDY_NAME]);
        if held.any(|held| held.eq_ignore_ascii_case(name)) {
            continue;
        }
        ensure!(name.len() + value.len() <= LONGEST, "the {name:.20} tag is longer than 1 KiB");
        let name = usual_name(name).unwrap_or(name);
        let side = PLAYERS.iter().position(|names| names.contains(&name));
        let name = side.map_or(name, |side| ruleset.description().record.players[side]);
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
    if let Some(result) = draft.result
        && draft.tag(RESULT).is_none_or(|tag| tag == "*")
    {
        tags.insert(RESULT.into(), result.into());
    }
    Ok(tags)
}

/// For a game whose moves are no longer those of its record.
pub fn forget_ending(tags: &mut Tags) {
    tags.remove(RESULT);
    tags.remove(TERMINATION);
}
