//! From a saved game to its record.

use jiff::civil::Date;
use mancala_tui::engine::{Game, Side};

use super::format::SET_UP_TAGS;
use super::result::Claim;

use crate::model::{RecordFormat, SavedGame, Tags};
use crate::text::printable;

/// The tags that come before the players, in their customary order.
pub const LEADING_TAGS: [&str; 4] = ["Event", "Site", "Date", "Round"];
pub const UNKNOWN_DATE: &str = "????.??.??";
const LONGEST_LINE: usize = 79;

/// The record of a game, if its kind has a format. Reading it and writing it again gives the same
/// text, so the text also tells whether two games are one.
pub fn write(saved: &SavedGame, started: Date) -> Option<String> {
    let format = saved.ruleset.description().record_format?;
    let mut others = Tags::clone(&saved.tags);
    others.entry("Date".into()).or_insert_with(|| started.strftime("%Y.%m.%d").to_string());
    let mut tags = Vec::new();
    if format == RecordFormat::Ogn {
        tags.push(("Variant", "Oware Abapa".to_owned()));
    }
    tags.extend(LEADING_TAGS.map(|name| (name, others.remove(name).unwrap_or("?".into()))));
    for (name, side) in format.player_tags().into_iter().zip(Side::ALL) {
        tags.push((name, others.remove(name).unwrap_or_else(|| saved.seats.name(side).into())));
    }
    let result = result(saved, format, others.remove("Result"));
    tags.push(("Result", result.clone()));
    tags.extend(format.start_tag(&saved.start));
    // A saved game can be edited by hand, and its keys must not break the record.
    others.retain(|name, _| {
        let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        is_word && !name.is_empty() && !SET_UP_TAGS.contains(&name.as_str())
    });
    tags.extend(others.iter().map(|(name, value)| (name.as_str(), value.clone())));

    let escaped = |value| printable(value).replace('\\', "\\\\").replace('"', "\\\"");
    let header: String =
        tags.iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value))).collect();
    Some(format!("{header}\n{}\n", wrapped(moves(&saved.game(), format).chain([result]))))
}

/// OGN gives the final score. A game that stopped early keeps the result that it came with.
fn result(saved: &SavedGame, format: RecordFormat, imported: Option<String>) -> String {
    let claim = Claim(saved.outcome());
    if format == RecordFormat::Ogn && saved.position.mover().is_none() {
        let [south, north] = Side::ALL.map(|side| saved.position.store(side));
        return format!("{south}-{north}");
    }
    imported.filter(|word| Claim::parse(word) == Some(claim)).unwrap_or(claim.word().into())
}

/// Each move, with its number where it has one.
fn moves(game: &Game, format: RecordFormat) -> impl Iterator<Item = String> {
    let skipped = usize::from(game.start().mover() == Some(Side::North));
    game.sowings().iter().enumerate().map(move |(index, sowing)| {
        let word = format.write_move(sowing);
        match sowing.side {
            Side::South => format!("{}. {word}", (index + skipped) / 2 + 1),
            Side::North if index == 0 => format!("1... {word}"),
            Side::North => word,
        }
    })
}

/// A line never breaks between a number and its move.
fn wrapped(words: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < LONGEST_LINE) {
            Some(line) => line.extend([" ", &word]),
            None => lines.push(word),
        }
    }
    lines.join("\n")
}
