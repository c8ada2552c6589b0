//! From a record's words to a game whose every move has been checked.

use anyhow::{Result, bail, ensure};
use mancala_tui::engine::{Game, Side};

use super::date;
use super::ending::Claim;
use super::movetext::Movetext;
use super::setup::{self, SET_UP_TAGS};
use super::splitting::{Draft, Drafts};
use super::writing::{ENDING_TAG, LEADING_TAGS, UNKNOWN_DATE};
use crate::game::{
    EarlyEnd, MoveTree, Origin, Outcome, Ruleset, SavedGame, Seats, Tags, over_half,
};
use crate::text;
use crate::text::named::Named;
use crate::words::club_notation;

/// These keep a saved game below the size at which it would no longer open.
const LONGEST_TAG: usize = 1024;
const MOST_WORDS: usize = 20_000;
/// The tags that may name South, and North.
const PLAYER_TAGS: [[&str; 3]; 2] = [["South", "White", "P1"], ["North", "Black", "P2"]];

pub struct Record {
    pub saved: SavedGame,
    /// What was left out, and where the record and our rules disagree.
    pub warnings: Vec<String>,
}

/// Every game in a text, in order, each read only when it is called. `likely` is what an untagged
/// one is taken for.
pub fn games(
    text: &str,
    likely: Option<Ruleset>,
) -> impl Iterator<Item = impl FnOnce() -> Result<Record>> {
    Drafts::new(text).map(move |draft| move || read(&draft, likely))
}

/// The first game in a text, with a warning if there are more.
pub fn first_game(text: &str, likely: Ruleset) -> Option<Result<Record>> {
    let mut games = games(text, Some(likely));
    let mut first = games.next()?();
    if let (Ok(record), Some(_)) = (&mut first, games.next()) {
        record.warnings.push("this is the first game of several; import them in Past games".into());
    }
    Some(first)
}

/// Plays a list of moves in club notation.
pub fn play(game: &mut Game, text: &str) -> Result<()> {
    let mut movetext = Movetext::default();
    for draft in Drafts::new(text) {
        if let Some((_, fault)) = draft.fault {
            bail!(fault);
        }
        movetext.play(game, &draft.body, 0)?;
    }
    ensure!(movetext.surplus == 0, "the game is over before its last move");
    ensure!(
        !game.sowings().is_empty() || !text.contains(char::is_alphanumeric),
        club_notation::form(game.start().variant())
    );
    Ok(())
}

fn read(draft: &Draft, likely: Option<Ruleset>) -> Result<Record> {
    if let Some((line, fault)) = &draft.fault {
        bail!("line {line}: {fault}");
    }
    ensure!(
        !draft.tags.is_empty() || !draft.body.is_empty(),
        "line {}: it has no tags and no moves",
        draft.line
    );
    ensure!(
        draft.body.len() <= MOST_WORDS,
        "line {}: it has more than {MOST_WORDS} words",
        draft.line
    );
    let mut game = setup::game(draft, likely)?;
    let mut movetext = Movetext::default();
    ensure!(game.position().mover().is_some(), "the game is over before its first move");
    if let Err(error) = movetext.play(&mut game, &draft.body, 0) {
        // An earlier warning is often the cause.
        bail!(
            Vec::from_iter(movetext.warnings.into_iter().take(1).chain([format!("{error:#}")]))
                .join("; ")
        );
    }
    let Movetext { variations, mut warnings, surplus, .. } = movetext;
    if surplus > 0 {
        let played = game.sowings().len();
        let written = game.sowings().len() + surplus;
        warnings.push(format!(
            "by our rules the game ends after {played} of its {written} moves, \
            and is kept up to there"
        ));
    }
    let early_end = early_end(draft, &game, &mut warnings)?;
    let players = Side::ALL.map(|side| {
        PLAYER_TAGS[side as usize].iter().find_map(|tag| draft.tag(tag).filter(|name| *name != "?"))
    });
    let names = Side::ALL.map(|side| {
        players[side as usize].and_then(text::name).unwrap_or_else(|| format!("{side:?}"))
    });
    let mut saved = SavedGame::new(&game, Seats::people(names), early_end);
    let mut tree = MoveTree::of(&game);
    for line in &variations.lines {
        tree.go_along(line)?;
    }
    for (moves, comment) in variations.comments {
        tree.go_along(&moves)?;
        tree.annotation_mut().after = comment;
    }
    saved.annotate(tree);
    saved.origin = Origin::Imported { tags: kept_tags(draft, &saved, &mut warnings)?.into() };
    Ok(Record { saved, warnings })
}

fn early_end(draft: &Draft, game: &Game, warnings: &mut Vec<String>) -> Result<Option<EarlyEnd>> {
    let [tag, last] = [draft.tag("Result"), draft.result].map(Option::unwrap_or_default);
    if Claim::in_tag(tag).is_none() {
        warnings.push(format!("the Result tag, \"{tag:.20}\", is not a result like 1-0"));
    }
    let claimed = match [tag, last].map(|it| Claim::in_tag(it)?.0) {
        [Some(one), Some(other)] if one != other => {
            bail!("the Result tag says {tag}, but the moves end with {last}")
        }
        [one, other] => one.or(other),
    };
    let is_possible = |&end: &EarlyEnd| {
        Outcome::of(game.position(), Some(end)) == claimed
            && (end != EarlyEnd::Decided || over_half(game.position()).is_some())
    };
    let named = draft.tag(ENDING_TAG).and_then(EarlyEnd::from_name).filter(is_possible);
    Ok(match (Outcome::of(game.position(), None), claimed) {
        (None, Some(Outcome::Won(side))) => named.or(Some(EarlyEnd::Resigned(!side))),
        (None, Some(Outcome::Drawn)) => Some(EarlyEnd::DrawAgreed),
        (Some(ours), Some(theirs)) if ours != theirs => {
            let [ours, theirs] = [ours, theirs].map(|outcome| Claim(Some(outcome)).word());
            warnings.push(format!("the record's result is {theirs}, but its moves give {ours}"));
            None
        }
        _ => None,
    })
}

/// Each under its usual name, and with its value as PGN writes it.
fn kept_tags(draft: &Draft, saved: &SavedGame, warnings: &mut Vec<String>) -> Result<Tags> {
    // Otherwise the day of the import would pass for the day of the game.
    let mut tags = Tags::from([("Date".into(), UNKNOWN_DATE.into())]);
    let result = draft
        .result
        .filter(|_| draft.tag("Result").is_none_or(|it| it == "*"))
        .map(|it| ("Result", it));
    for (name, value) in
        draft.tags.iter().map(|(name, value)| (*name, value.as_str())).chain(result)
    {
        ensure!(name.len() + value.len() <= LONGEST_TAG, "the {name:.20} tag is longer than 1 KiB");
        let is_it = |known: &&str| known.eq_ignore_ascii_case(name);
        let player = PLAYER_TAGS
            .iter()
            .position(|it| it.iter().any(is_it))
            .map(|it| saved.ruleset.description().record.players[it]);
        let name =
            player.or(LEADING_TAGS.into_iter().chain(["Result"]).find(is_it)).unwrap_or(name);
        let value = match name {
            "Date" => date::normalized(value).unwrap_or_else(|why| {
                warnings.push(format!("the date \"{value:.30}\" is not used: {why}"));
                value.into()
            }),
            _ => value.into(),
        };
        if !SET_UP_TAGS.iter().any(is_it) {
            tags.insert(name.into(), text::printable(&value));
        }
    }
    Ok(tags)
}
