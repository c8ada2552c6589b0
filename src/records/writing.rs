//! From a saved game to its record.

use jiff::civil::Date;
use mancala_tui::engine::{Game, Pit, Side, Sowing};

use super::ending::Claim;
use super::setup::{self, SET_UP_TAGS};
use super::tokens::is_of_a_tags_name;
use crate::game::{ClubNotation, EarlyEnd, SavedGame, describe};
use crate::text::named::Named;
use crate::text::printable;
use crate::words::club_notation;

/// The tags that come before the players, in their customary order.
pub const LEADING_TAGS: [&str; 4] = ["Event", "Site", "Date", "Round"];
pub const UNKNOWN_DATE: &str = "????.??.??";
/// Our own, for an ending that the result does not tell.
pub const ENDING_TAG: &str = "Termination";
const LONGEST_LINE: usize = 79;

/// Reading a record and writing it again gives the same text,
/// so the text also tells whether two games are one.
pub fn write(saved: &SavedGame, started: Option<Date>) -> String {
    let game = saved.ruleset.description();
    let mut others = saved.tags().cloned().unwrap_or_default();
    others.entry("Date".into()).or_insert_with(|| {
        started.map_or(UNKNOWN_DATE.into(), |it| it.strftime("%Y.%m.%d").to_string())
    });
    if let Some(end @ (EarlyEnd::Decided | EarlyEnd::OutOfTime(_))) = saved.early_end {
        others.insert(ENDING_TAG.into(), end.name().into());
    }
    let mut tags = Vec::from_iter(game.record.variant.map(|name| ("Variant", name.to_owned())));
    tags.extend(LEADING_TAGS.map(|name| (name, others.remove(name).unwrap_or("?".into()))));
    for (name, side) in game.record.players.into_iter().zip(Side::ALL) {
        tags.push((name, others.remove(name).unwrap_or_else(|| saved.seats.name(side).into())));
    }
    let result = result(saved, others.remove("Result"));
    tags.push(("Result", result.clone()));
    tags.extend(setup::tags(saved.ruleset, &saved.start));
    // A saved game can be edited by hand, and its keys must not break the record.
    others.retain(|name, _| {
        let is_word = name.chars().all(is_of_a_tags_name);
        is_word && !name.is_empty() && !SET_UP_TAGS.contains(&name.as_str())
    });
    tags.extend(others.iter().map(|(name, value)| (name.as_str(), value.clone())));

    let escaped = |value| printable(value).replace('\\', "\\\\").replace('"', "\\\"");
    let header: String =
        tags.iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value))).collect();
    let mut words = Vec::new();
    let tree = saved.tree();
    let all: Vec<_> = tree.line_ends().into_iter().map(|end| tree.moves_to(end)).collect();
    let lines: Vec<_> = [saved.moves()].into_iter().chain(all.iter().map(Vec::as_slice)).collect();
    words.extend(comment(saved, &[]));
    movetext(saved, saved.ruleset.game(saved.start), &lines, &mut words);
    words.push(result);
    format!("{header}\n{}\n", wrapped(words))
}

/// A score that a record came with is kept, since programs differ on the last stones. OGN
/// otherwise gives the final one.
fn result(saved: &SavedGame, imported: Option<String>) -> String {
    let claim = Claim(saved.outcome());
    let is_score = |word: &String| {
        word.len() > 3
            && word.bytes().all(|it| it.is_ascii_digit() || it == b'-')
            && Claim::parse(word) == Some(claim)
    };
    let has_score = saved.ruleset.description().notation == ClubNotation::Letters
        && saved.position.mover().is_none();
    let score = || Side::ALL.map(|side| saved.position.store(side).to_string()).join("-");
    imported
        .map(|it| it.replace(' ', "").replace([':', '–', '—'], "-"))
        .filter(is_score)
        .or(has_score.then(score))
        .unwrap_or(claim.word().into())
}

fn comment(saved: &SavedGame, moves: &[Pit]) -> Option<String> {
    let tree = saved.annotations()?;
    Some(format!(
        "{{{}}}",
        printable(Some(&tree.annotation(tree.find(moves)?).after).filter(|it| !it.is_empty())?)
            .replace('}', ")")
            .replace('{', "(")
    ))
}

/// The first of `lines` from where the game stands. The others become its variations.
fn movetext(saved: &SavedGame, mut game: Game, lines: &[&[Pit]], words: &mut Vec<String>) {
    let main = lines[0];
    let mut others = lines[1..].to_vec();
    let mut was_broken = true;
    for ply in game.sowings().len()..main.len() {
        others.retain(|line| line.len() > ply);
        let mut branches: Vec<_> = others.extract_if(.., |line| line[ply] != main[ply]).collect();
        let before = (!branches.is_empty()).then(|| game.clone());
        let number = club_notation::number(game.sowings());
        let goes_on = game.sowings().last().is_some_and(Sowing::goes_again);
        let sowing = game.play(main[ply]).expect("a line holds legal moves");
        match (words.last_mut(), sowing.side) {
            // A variation stands for the whole of the word before it.
            (Some(word), _) if goes_on && !was_broken && branches.is_empty() => {
                *word += &format!("-{}", written(sowing))
            }
            (_, Side::South) if !goes_on || was_broken => {
                words.push(format!("{number}. {}", written(sowing)))
            }
            (_, Side::North) if was_broken => {
                words.push(format!("{number}... {}", written(sowing)))
            }
            _ => words.push(written(sowing)),
        }
        let length = words.len();
        words.extend(comment(saved, &main[..=ply]));
        while let (Some(&first), Some(before)) = (branches.first(), &before) {
            let alike = Vec::from_iter(branches.extract_if(.., |line| line[ply] == first[ply]));
            let mut inner = Vec::new();
            movetext(saved, before.clone(), &alike, &mut inner);
            words.push(format!("({})", inner.join(" ")));
        }
        was_broken = words.len() > length;
    }
}

/// PlayOK gives a tuzdyk a capital, and the store after any other capture.
fn written(sowing: &Sowing) -> String {
    let word = club_notation::written(sowing);
    let side = sowing.side;
    match describe(sowing.before.variant()).notation {
        ClubNotation::SownAndReached if word.ends_with('x') => word.to_uppercase(),
        ClubNotation::SownAndReached if sowing.captured() > 0 => {
            format!("{word}({})", sowing.after.store(side) - sowing.swept(side))
        }
        _ => word,
    }
}

/// A line never breaks between a number and its move.
fn wrapped(words: Vec<String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < LONGEST_LINE) {
            Some(line) => line.extend([" ", &word]),
            None => lines.push(word),
        }
    }
    lines.join("\n")
}
