//! From a record's words to a game whose every move has been checked.

use anyhow::{Context, Result, bail, ensure};
use jiff::civil::Date;
use mancala_tui::engine::{Game, Rules, Side};

use super::format::SET_UP_TAGS;
use super::result::Claim;
use super::syntax::{Draft, Drafts};
use super::writing::{LEADING_TAGS, UNKNOWN_DATE};

use crate::model::{EarlyEnd, Outcome, RecordFormat, SavedGame, Seats, Tags};
use crate::text;

/// Keeps a saved game far below the size at which it would no longer open.
const LONGEST_TAG: usize = 1024;

pub struct Record {
    pub saved: SavedGame,
    pub date: Option<Date>,
    /// Where the record and our rules disagree about the end.
    pub warnings: Vec<String>,
}

/// Every game in a file's text, in order. One that is refused does not stop the others.
pub fn games(text: &str) -> impl Iterator<Item = Result<Record>> {
    Drafts(text).map(|draft| read(&draft))
}

/// One of [`games`], without playing through those before it.
pub fn game(text: &str, index: usize) -> Option<Result<Record>> {
    Drafts(text).nth(index).map(|draft| read(&draft))
}

pub fn count(text: &str) -> usize {
    Drafts(text).count()
}

fn read(draft: &Draft) -> Result<Record> {
    if let Some(fault) = draft.fault {
        bail!(fault);
    }
    ensure!(!draft.moves.is_empty(), "it has no moves");
    let format = RecordFormat::of(draft)?;
    let game = replay(draft, format)?;
    let (played, written) = (game.sowings().len(), draft.moves.len());
    let mut warnings = Vec::new();
    if played < written {
        warnings.push(format!(
            "by our rules the game ends after {played} of its {written} moves, and is kept up to there"
        ));
    }
    let early_end = match (Outcome::of(game.position(), None), claimed(draft)?) {
        (None, Some(Outcome::Won(side))) => Some(EarlyEnd::Resigned(!side)),
        (None, Some(Outcome::Drawn)) => Some(EarlyEnd::DrawAgreed),
        (Some(ours), Some(theirs)) if ours != theirs => {
            let [ours, theirs] = [ours, theirs].map(|outcome| Claim(Some(outcome)).word());
            warnings.push(format!("the record's result is {theirs}, but its moves give {ours}"));
            None
        }
        _ => None,
    };
    let names = Side::ALL.map(|side| {
        let name = draft.tag(format.player_tags()[side as usize]).filter(|name| *name != "?");
        name.and_then(text::name).unwrap_or_else(|| format!("{side:?}"))
    });
    let mut saved = SavedGame::new(&game, Seats::people(names), early_end);
    saved.tags = kept_tags(draft, format)?.into();
    Ok(Record { saved, date: draft.tag("Date").and_then(date), warnings })
}

/// Plays the moves, as far as the game goes.
fn replay(draft: &Draft, format: RecordFormat) -> Result<Game> {
    let mut game = Game::new(Rules::default(), format.read_start(draft)?);
    let starter = game.start().mover().context("the game is over before its first move")?;
    for (index, word) in draft.moves.iter().enumerate() {
        let Some(mover) = game.position().mover() else { break };
        let number = (index + starter as usize) / 2 + 1;
        let name = || format!("move {number}, {mover:?}'s \"{word:.20}\"");
        format.play(&mut game, mover, word).with_context(name)?;
    }
    Ok(game)
}

fn claimed(draft: &Draft) -> Result<Option<Outcome>> {
    let outcome = |word: &str| Claim::parse(&word.replace(' ', ""))?.0;
    let [tag, last] = [draft.tag("Result"), draft.result].map(Option::unwrap_or_default);
    match (outcome(tag), outcome(last)) {
        (Some(one), Some(other)) if one != other => {
            bail!("the Result tag says {tag}, but the moves end with {last}")
        }
        (one, other) => Ok(one.or(other)),
    }
}

fn kept_tags(draft: &Draft, format: RecordFormat) -> Result<Tags> {
    // Otherwise the day of the import would pass for the day of the game.
    let mut tags = Tags::from([("Date".into(), UNKNOWN_DATE.into())]);
    for (name, value) in &draft.tags {
        ensure!(name.len() + value.len() <= LONGEST_TAG, "the {name:.20} tag is longer than 1 KiB");
        let is_it = |known: &&str| known.eq_ignore_ascii_case(name);
        if !SET_UP_TAGS.iter().any(is_it) {
            let mut known = LEADING_TAGS.into_iter().chain(format.player_tags()).chain(["Result"]);
            tags.insert(known.find(is_it).unwrap_or(name).into(), text::printable(value));
        }
    }
    Ok(tags)
}

/// Reads `2026.01.31`. A month or a day that is unknown is the first.
fn date(text: &str) -> Option<Date> {
    let mut parts = text.trim().split(['.', '-', '/']);
    let year = parts.next().filter(|year| year.len() == 4)?.parse().ok()?;
    let [month, day] = [(); 2].map(|()| parts.next().and_then(|it| it.parse().ok()).unwrap_or(1));
    Date::new(year, month, day).ok()
}
