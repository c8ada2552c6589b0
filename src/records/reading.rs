//! From a record's words to a game whose every move has been checked.

use anyhow::{Result, bail, ensure};
use mancala_tui::engine::{Game, Ruleset, Side};

use super::draft::Draft;
use super::ending::{self, Claim};
use super::movetext::Movetext;
use super::splitting::Drafts;
use super::{setup, tags};
use crate::game::{
    EarlyEnd, MoveTree, NodeId, Origin, Outcome, SavedGame, Seats, over_half, tidy_comment,
};
use crate::text;
use crate::words::club_notation;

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
    Drafts::new(text).map(move |draft| move || read(draft, likely))
}

/// The first game in a text, with a warning if there are more. Without a tag or a numbered move
/// the text is no record, since a few stray keys could pass for moves.
pub fn pasted_game(text: &str, likely: Ruleset) -> Option<Result<Record>> {
    let mut drafts = Drafts::new(text);
    let is_record = |it: &Draft| !it.tags.is_empty() || it.number.is_some() && it.main_words > 1;
    let first = drafts.next().filter(is_record)?;
    let mut first = read(first, Some(likely));
    if let (Ok(record), Some(_)) = (&mut first, drafts.next()) {
        record.warnings.push("this is the first game of several; import them in Past games".into());
    }
    Some(first)
}

/// Plays a list of moves in club notation.
pub fn play(game: &mut Game, text: &str) -> Result<()> {
    let mut movetext = Movetext::new(game);
    for draft in Drafts::new(text) {
        if let Some(fault) = draft.fault {
            bail!(fault);
        }
        movetext.play(&draft.body)?;
    }
    ensure!(movetext.surplus == 0, "the game is over before its last move");
    if let Some(doubt) = movetext.notes.pop() {
        // A list of moves has no place to keep a comment, or to show a note.
        bail!("{}: {doubt}", club_notation::form(game.start().variant()));
    }
    game.clone_from(movetext.tree.game());
    ensure!(
        !game.sowings().is_empty() || !text.contains(char::is_alphanumeric),
        club_notation::form(game.start().variant())
    );
    Ok(())
}

fn read(mut draft: Draft, likely: Option<Ruleset>) -> Result<Record> {
    if let Some(fault) = draft.fault {
        bail!(fault);
    }
    draft.take_last_word();
    let is_bare = draft.tags.is_empty() && draft.body.is_empty();
    ensure!(!is_bare, "line {}: it has no tags and no moves", draft.line);
    let (mut tree, mut warnings) = moves(&draft, likely)?;
    let game = tree.game().clone();
    let early_end = early_end(&draft, &game, &mut warnings)?;
    let name = |side| tags::player(&draft, side).and_then(text::name);
    let names = Side::ALL.map(|side| name(side).unwrap_or_else(|| format!("{side:?}")));
    let mut saved = SavedGame::new(&game, Seats::people(names), early_end);
    add_comments_from_tags(&draft, &mut tree);
    saved.annotate(tree);
    let tags = tags::kept(&draft, saved.ruleset, &mut warnings)?.into();
    saved.origin = match draft.tag(tags::STUDY_NAME) {
        Some(title) => Origin::Study { title: tidy_comment(title), tags },
        None => Origin::Imported { tags },
    };
    saved.check_size()?;
    Ok(Record { saved, warnings })
}

/// With the cursor at the end of the game, and the notes so far.
fn moves(draft: &Draft, likely: Option<Ruleset>) -> Result<(MoveTree, Vec<String>)> {
    let mut notes = Vec::new();
    let start = setup::game(draft, likely, &mut notes)?;
    ensure!(start.position().mover().is_some(), "the game is over before its first move");
    let mut movetext = Movetext::new(&start);
    movetext.notes.clone_from(&draft.notes);
    if let Err(error) = movetext.play(&draft.body) {
        // The last thing that was in doubt is often the cause.
        let doubt = movetext.notes.pop().map(|note| note + "; ");
        bail!("{}{error:#}", doubt.unwrap_or_default());
    }
    notes.append(&mut movetext.notes);
    let Movetext { tree, surplus, .. } = movetext;
    if surplus > 0 {
        let played = tree.game().sowings().len();
        notes.push(format!(
            "by our rules the game ends after {played} of its {} moves, and is kept up to there",
            played + surplus
        ));
    }
    Ok((tree, notes))
}

fn add_comments_from_tags(draft: &Draft, tree: &mut MoveTree) {
    let [of_game, of_first_move] = tags::COMMENTS.map(|name| draft.tag(name));
    let (_, titles) = tags::titles(draft);
    tree.go_to(NodeId::ROOT);
    let after = &mut tree.annotation_mut().after;
    *after = tidy_comment(&format!("{titles} {} {after}", of_game.unwrap_or_default()));
    if let Some(comment) = of_first_move {
        tree.go_to(tree.children(NodeId::ROOT).first().copied().unwrap_or(NodeId::ROOT));
        let before = &mut tree.annotation_mut().before;
        *before = tidy_comment(&format!("{comment} {before}"));
    }
}

/// What the tag, the last word and any words such as "White resigns" all say.
fn claimed_outcome(draft: &Draft, warnings: &mut Vec<String>) -> Result<Option<Outcome>> {
    let tag = draft.tag(tags::RESULT).unwrap_or_default();
    let last = draft.result.unwrap_or_default();
    if Claim::in_tag(tag).is_none() {
        warnings.push(format!("the Result tag, \"{tag:.20}\", is not a result like 1-0"));
    }
    let in_figures = match [tag, last].map(|it| Claim::in_tag(it)?.0) {
        [Some(one), Some(other)] if one != other => {
            bail!("the Result tag says {tag}, but the moves end with {last}")
        }
        [one, other] => one.or(other),
    };
    match [in_figures, draft.outcome_in_words] {
        [Some(one), Some(other)] if one != other => {
            let [one, other] = [one, other].map(|outcome| Claim(Some(outcome)).word());
            bail!("the result is {one}, but the words beside it mean {other}")
        }
        [one, other] => Ok(one.or(other)),
    }
}

fn early_end(draft: &Draft, game: &Game, warnings: &mut Vec<String>) -> Result<Option<EarlyEnd>> {
    Ok(match (Outcome::of(game.position(), None), claimed_outcome(draft, warnings)?) {
        (None, Some(Outcome::Won(winner))) => {
            let named = draft.tag(tags::TERMINATION).and_then(|it| ending::named_end(it, !winner));
            let is_possible = |&end: &EarlyEnd| {
                end != EarlyEnd::Decided || over_half(game.position()) == Some(winner)
            };
            named.filter(is_possible).or(Some(EarlyEnd::Resigned(!winner)))
        }
        (None, Some(Outcome::Drawn)) => Some(EarlyEnd::DrawAgreed),
        (Some(ours), Some(theirs)) if ours != theirs => {
            let [ours, theirs] = [ours, theirs].map(|outcome| Claim(Some(outcome)).word());
            warnings.push(format!("the record's result is {theirs}, but its moves give {ours}"));
            None
        }
        _ => None,
    })
}
