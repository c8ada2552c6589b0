//! Pits and moves as each game's clubs write them.

use anyhow::{Context, Result, bail, ensure};
use mancala_tui::engine::{Game, Pit, Place, Side, Sowing, Step, Variant};

use crate::game::{ClubNotation, describe};

/// A Kazakh or Russian keyboard gives the Cyrillic letter that looks like an x.
pub const TUZDYK_MARKS: [char; 4] = ['x', 'X', 'х', 'Х'];
pub const DASHES: [char; 8] =
    ['-', '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2015}', '\u{2212}'];
const LETTERS: [&str; 2] = ["ABCDEFGHI", "abcdefghi"];

pub fn pit(variant: Variant, side: Side, pit: Pit) -> String {
    let order = variant.sowing_order(side, pit);
    match describe(variant).notation {
        ClubNotation::Columns => pit.to_string(),
        ClubNotation::Letters => LETTERS[side as usize][order..=order].into(),
        ClubNotation::Numbers | ClubNotation::SownAndReached => (order + 1).to_string(),
    }
}

pub fn written(sowing: &Sowing) -> String {
    let variant = sowing.before.variant();
    let mark = match (describe(variant).notation, sowing.end) {
        (ClubNotation::Letters, _) if sowing.captured() > 0 => format!("+{}", sowing.captured()),
        (ClubNotation::SownAndReached, Place::Pit(side, end)) => {
            let is_tuzdyk = sowing.steps.iter().any(|step| matches!(step, Step::Tuzdyk(_)));
            pit(variant, side, end) + if is_tuzdyk { "x" } else { "" }
        }
        _ => String::new(),
    };
    pit(variant, sowing.side, sowing.pit) + &mark
}

/// The moves that one word holds, without their marks. `None` if it is no word of the notation.
pub fn split(variant: Variant, word: &str) -> Option<Vec<String>> {
    let bare = word.split('+').next()?.trim_end_matches(TUZDYK_MARKS);
    let letters: Vec<_> = bare.chars().filter(|it| *it != ' ' && !DASHES.contains(it)).collect();
    let length = match (describe(variant).notation, &letters[..]) {
        (_, ['a'..='i', '1' | '2', 'a'..='i', '1' | '2']) => 4,
        (ClubNotation::Letters, all)
            if all.iter().all(|it| matches!(it, 'A'..='F' | 'a'..='f')) =>
        {
            1
        }
        (ClubNotation::Letters, _) => return None,
        (_, all) if !all.iter().all(char::is_ascii_digit) => return None,
        (ClubNotation::SownAndReached, [_, _] | [_, _, _, _]) => 2,
        (ClubNotation::SownAndReached, _) => return None,
        _ => 1,
    };
    let count = word.split_once('+').map_or("0", |(_, count)| count);
    (!letters.is_empty() && count.parse::<u8>().is_ok())
        .then(|| letters.chunks(length).map(String::from_iter).collect())
}

pub fn form(variant: Variant) -> String {
    let game = describe(variant);
    let form = match game.notation {
        ClubNotation::Letters => "a letter, A to F or a to f",
        ClubNotation::SownAndReached => "the pit sown and the pit reached, like 76",
        ClubNotation::Columns | ClubNotation::Numbers => "the number of a pit, 1 to 6",
    };
    format!("a move of {} is {form}", game.title)
}

/// A place as PlayStrategy writes it: `d1`.
fn square(place: Place) -> String {
    match place {
        Place::Pit(side, pit) => {
            format!("{}{}", &LETTERS[1][pit.index()..=pit.index()], side as u8 + 1)
        }
        Place::Store(_) => "the store".into(),
    }
}

/// The pit of one move from [`split`], checked against the game.
pub fn read(game: &Game, text: &str) -> Result<Pit> {
    let variant = game.start().variant();
    let mover = game.position().mover().context("the game is over")?;
    let is_in_squares = text.len() == 4;
    let (from, to) = text.split_at(if is_in_squares { 2 } else { 1 });
    let name = |place| match place {
        Place::Pit(side, it) if !is_in_squares => pit(variant, side, it),
        _ => square(place),
    };
    let find = |side| variant.pits().find(|&it| name(Place::Pit(side, it)) == from);
    let Some(pit) = find(mover) else {
        ensure!(find(!mover).is_some(), "there is no such pit");
        bail!("that is {:?}'s pit, and it is {mover:?}'s turn", !mover);
    };
    // The engine would name the pit by its column.
    ensure!(game.position().stones(Place::Pit(mover, pit)) > 0, "that pit is empty");
    let end = name(game.preview(pit).ok().context("that pit does not reach the empty row")?.end);
    ensure!(to.is_empty() || to == end, "the last stone reaches pit {end}");
    Ok(pit)
}

/// Whether a list of moves has the form of this notation, where that differs from the columns',
/// and starts with a legal move in it.
pub fn is_meant(game: &Game, moves: &str) -> bool {
    let variant = game.start().variant();
    if !matches!(describe(variant).notation, ClubNotation::Letters | ClubNotation::SownAndReached) {
        return false;
    }
    let words = moves.split([' ', ',']).filter(|word| !word.is_empty() && !word.ends_with('.'));
    let words: Option<Vec<_>> = words.map(|word| split(variant, word)).collect();
    words.is_some_and(|words| words.first().is_some_and(|first| read(game, &first[0]).is_ok()))
}

/// In a game with extra turns, a dash between two digits says that the first earned one.
/// `sowings` has one for each digit.
pub fn check_dashes(text: &str, sowings: &[Sowing]) -> Result<()> {
    let after_each = text.split(|it: char| it.is_ascii_digit()).skip(1);
    for ((number, pair), gap) in (1..).zip(sowings.windows(2)).zip(after_each) {
        let has_extra_turns = describe(pair[0].before.variant()).sows_into_stores;
        ensure!(
            pair[0].goes_again() || !has_extra_turns || !gap.contains(DASHES),
            "a dash means an extra turn, and sowing {number} earns none; put a space between turns"
        );
    }
    Ok(())
}

/// The number of a move as clubs count: one for each turn of South's and the reply.
pub fn number(earlier: &[Sowing]) -> usize {
    1 + earlier.iter().filter(|it| it.side == Side::North && !it.goes_again()).count()
}
