//! Which game a record is of, its rules and its start.

use anyhow::{Context, Result, bail};
use mancala_tui::engine::{CaptureStyle, Game, Place, Position, Side, Variant};

use super::splitting::Draft;
use super::tokens::Token;
use crate::game::{ClubNotation, Ruleset, Switches, describe};
use crate::text::either;
use crate::text::named::Named;
use crate::words::club_notation;

/// The tags that say what the game and its start already say.
pub const SET_UP_TAGS: [&str; 8] = [
    "Variant",
    "SetUp",
    "FEN",
    "Position",
    "SimpleMode",
    "CaptureMode",
    "CaptureStyle",
    "BothStores",
];

/// Before its first move. `likely` is what an untagged record is taken for, if its moves allow it.
pub fn game(draft: &Draft, likely: Option<Ruleset>) -> Result<Game> {
    let variant = variant(draft, likely.map(Ruleset::variant))?;
    let usual = Switches::from(
        likely.filter(|_| draft.tag("Variant").is_none()).map(Ruleset::rules).unwrap_or_default(),
    );
    let switches = Switches {
        simple_mode: choice(draft, "SimpleMode", usual.simple_mode)?,
        capture_mode: choice(draft, "CaptureMode", usual.capture_mode)?,
        capture_style: choice::<CaptureStyle>(draft, "CaptureStyle", usual.capture_style)?,
        both_stores: choice(draft, "BothStores", usual.both_stores)?,
    };
    let start = match start_tag(draft) {
        Some((name, text)) => variant.parse(text).with_context(|| format!("the {name} tag"))?,
        None => variant.start(),
    };
    Ok(Ruleset::new(variant, switches.rules()).game(start))
}

fn start_tag<'a>(draft: &'a Draft) -> Option<(&'static str, &'a str)> {
    ["FEN", "Position"]
        .into_iter()
        .find_map(|name| Some((name, draft.tag(name).filter(|it| !["", "?"].contains(it))?)))
}

fn choice<T: Named>(draft: &Draft, tag: &str, usual: T) -> Result<T> {
    draft
        .tag(tag)
        .map_or(Some(usual), T::from_name)
        .with_context(|| format!("the {tag} tag takes {}", either(&T::names())))
}

/// Without a `Variant` tag, the start, the first move and the players' tags tell.
fn variant(draft: &Draft, likely: Option<Variant>) -> Result<Variant> {
    if let Some(named) = draft.tag("Variant").filter(|it| !["", "?"].contains(it)) {
        let lower = named.to_lowercase();
        let words = || lower.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty());
        let is_it = |&it: &Variant| {
            words().next().is_some()
                && words().all(|word| {
                    describe(it).record.known_as.iter().any(|name| word.starts_with(name))
                })
        };
        let titles = Vec::from_iter(Variant::ALL.iter().map(|&it| describe(it).title));
        return Variant::ALL
            .iter()
            .copied()
            .find(is_it)
            .with_context(|| format!("its variant is {named:.40}, and not {}", either(&titles)));
    }
    let first = draft
        .body
        .iter()
        .find_map(|it| if let Token::Word(word) = it.token { Some(word) } else { None });
    // Only our own records are of the other games, and they have the tag.
    let foreign = Variant::ALL.iter().copied().filter(|&it| {
        matches!(describe(it).notation, ClubNotation::Letters | ClubNotation::SownAndReached)
    });
    let candidates: Vec<_> = likely.into_iter().chain(foreign).collect();
    let fits = |&it: &Variant| {
        let start = start_tag(draft).map_or(Some(it.start()), |(_, text)| it.parse(text).ok());
        let moves = first.map(|word| club_notation::split(it, word));
        let is_legal = |start, text: &str| {
            club_notation::read(&Game::new(Default::default(), start), text).is_ok()
        };
        let has_players = describe(it).record.players.iter().any(|tag| draft.tag(tag).is_some());
        let plays = start
            .zip(moves.clone().flatten())
            .is_some_and(|(start, moves)| is_legal(start, &moves[0]));
        (
            moves.is_none_or(|it| it.is_some()),
            start.is_some(),
            plays,
            has_players && likely.is_none(),
        )
    };
    match (candidates.into_iter().rev().max_by_key(fits), first) {
        (Some(best), _) if fits(&best).0 => Ok(best),
        (_, word) => bail!(
            "\"{:.20}\" is no move of Oware, like A, or of Toguz Kumalak, like 76",
            word.unwrap_or_default()
        ),
    }
}

/// The tags for rules and a start other than the usual ones.
pub fn tags(ruleset: Ruleset, start: &Position) -> Vec<(&'static str, String)> {
    let game = ruleset.description();
    let mut tags = Vec::new();
    if game.has_switches {
        let Switches { simple_mode, capture_mode, capture_style, both_stores } =
            ruleset.rules().into();
        let values =
            [simple_mode.name(), capture_mode.name(), capture_style.name(), both_stores.name()];
        tags.extend(SET_UP_TAGS[4..].iter().copied().zip(values.map(String::from)));
    }
    let name = if game.notation == ClubNotation::Letters { "FEN" } else { "Position" };
    tags.extend((*start != game.variant.start()).then(|| (name, position(start))));
    tags
}

/// The game that a position is of, if only that game's programs write one so.
pub fn game_of_position(text: &str) -> Option<Variant> {
    let is_written_so = |it: &Variant| {
        describe(*it).notation == ClubNotation::Letters
            && !text.contains(['/', ','])
            && text.contains('-')
            && it.parse(text).is_ok()
    };
    Variant::ALL.iter().copied().find(is_written_so)
}

/// In the form that the game's own programs read, where they have agreed on one.
pub fn position(position: &Position) -> String {
    let variant = position.variant();
    if describe(variant).notation != ClubNotation::Letters || position.mover().is_none() {
        return position.to_string();
    }
    let places = variant
        .places()
        .filter(|place| matches!(place, Place::Pit(..)))
        .chain(Side::ALL.map(Place::Store));
    String::from_iter(places.map(|place| format!("{}-", position.stones(place))))
        + if position.mover() == Some(Side::North) { "N" } else { "S" }
}
