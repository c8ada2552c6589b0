//! Which game a record is of, its rules and its start.

use anyhow::{Context, Result, bail, ensure};
use mancala_tui::engine::{CaptureStyle, Game, Place, Position, Side, Variant};

use super::draft::Draft;
use super::tokens::Kind;
use crate::game::{RecordFormat, Ruleset, Switches, describe};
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
    let name = draft.tag("Variant").filter(|it| !["", "?"].contains(it));
    let (usual_start, usual_rules) = match name {
        Some(name) => (named_start(name)?, Default::default()),
        None => {
            let variant = guessed_variant(draft, likely.map(Ruleset::variant))?;
            (variant.start(), likely.map(Ruleset::rules).unwrap_or_default())
        }
    };
    let variant = usual_start.variant();
    let usual = Switches::from(usual_rules);
    let switches = Switches {
        simple_mode: choice(draft, "SimpleMode", usual.simple_mode)?,
        capture_mode: choice(draft, "CaptureMode", usual.capture_mode)?,
        capture_style: choice::<CaptureStyle>(draft, "CaptureStyle", usual.capture_style)?,
        both_stores: choice(draft, "BothStores", usual.both_stores)?,
    };
    let start = match start_tag(draft) {
        Some((name, text)) => variant.parse(text).with_context(|| format!("the {name} tag"))?,
        None => usual_start,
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

fn named_variant(name: &str) -> Result<Variant> {
    let lower = name.to_lowercase();
    let is_of_the_name = |word: &&str| !["", "x", "pits", "stones", "seeds"].contains(word);
    let words = Vec::from_iter(lower.split(|it: char| !it.is_alphabetic()).filter(is_of_the_name));
    let is_named = |&variant: &Variant| {
        let names = describe(variant).record.known_as;
        !words.is_empty() && words.iter().all(|word| names.iter().any(|it| word.starts_with(it)))
    };
    Variant::ALL.iter().copied().find(is_named).with_context(|| {
        let titles = Vec::from_iter(Variant::ALL.iter().map(|&it| describe(it).title));
        format!("its variant is {name:.40}, and not {}", either(&titles))
    })
}

/// The start that a `Variant` tag gives. `Kalah(6,4)` has six pits a side, and four stones a pit.
fn named_start(name: &str) -> Result<Position> {
    let variant = named_variant(name)?;
    let game = describe(variant);
    let usual = variant.start();
    let usual_pits = variant.pits().len() as u8;
    let usual_stones = usual.row_total(Side::South) / usual_pits;
    let figures = name.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let figures = Vec::from_iter(figures.map(|it| it.parse().unwrap_or(u8::MAX)));
    let (pits, stones) = match figures[..] {
        [] => return Ok(usual),
        [pits] if name.to_lowercase().contains("pits") => (pits, usual_stones),
        [stones] => (usual_pits, stones),
        [pits, stones] => (pits, stones),
        _ => bail!("its variant is {name:.40}, and not a name with the pits and then the stones"),
    };
    let is_named = format!("its variant is {name:.40}");
    ensure!(pits == usual_pits, "{is_named}, and {} has {usual_pits} pits a side", game.title);
    if game.has_switches {
        return Position::start(stones).context(is_named);
    }
    ensure!(
        stones == usual_stones,
        "{is_named}, and {} has {usual_stones} stones a pit",
        game.title
    );
    Ok(usual)
}

/// How well an untagged record fits a game. The earlier fields count for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Evidence {
    has_its_notation: bool,
    has_its_start: bool,
    starts_legally: bool,
    has_its_players: bool,
}

/// Without a `Variant` tag, the start, the first move and the players' tags tell.
fn guessed_variant(draft: &Draft, likely: Option<Variant>) -> Result<Variant> {
    let words = || draft.body.iter().filter(|it| it.kind == Kind::Word).map(|it| it.text);
    // A score sheet starts with a number that has no full stop.
    let first = words().find(|&word| word != "1").or(words().next());
    let evidence = |&variant: &Variant| {
        let start = match start_tag(draft) {
            Some((_, text)) => variant.parse(text).ok(),
            None => Some(variant.start()),
        };
        let moves = first.and_then(|word| club_notation::split(variant, word));
        let is_legal = |(start, moves): (Position, &Vec<String>)| {
            club_notation::read(&Game::new(Default::default(), start), &moves[0]).is_ok()
        };
        let players = describe(variant).record.players;
        Evidence {
            has_its_notation: first.is_none() || moves.is_some(),
            has_its_start: start.is_some(),
            starts_legally: start.zip(moves.as_ref()).is_some_and(is_legal),
            has_its_players: likely.is_none() && players.iter().any(|it| draft.tag(it).is_some()),
        }
    };
    let widespread = Variant::ALL.iter().copied().filter(|&it| describe(it).record.is_widespread);
    // Of those that fit equally, the last is chosen.
    let best = widespread.rev().chain(likely).max_by_key(evidence);
    best.filter(|best| evidence(best).has_its_notation).with_context(|| {
        format!(
            "line {}: \"{:.20}\" is no move of Oware, like A, or of Toguz Kumalak, like 76, and \
             any other game needs a Variant tag of its own",
            draft.line,
            first.unwrap_or_default()
        )
    })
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
    let name = if game.record.format == RecordFormat::Ogn { "FEN" } else { "Position" };
    tags.extend((*start != game.variant.start()).then(|| (name, position(start))));
    tags
}

/// The game that a position is of, if only that game's programs write one so.
pub fn game_of_position(text: &str) -> Option<Variant> {
    let is_written_so = |it: &Variant| {
        describe(*it).record.format == RecordFormat::Ogn
            && !text.contains(['/', ','])
            && text.contains('-')
            && it.parse(text).is_ok()
    };
    Variant::ALL.iter().copied().find(is_written_so)
}

/// In the form that the game's own programs read, where they have agreed on one.
pub fn position(position: &Position) -> String {
    let variant = position.variant();
    if describe(variant).record.format != RecordFormat::Ogn || position.mover().is_none() {
        return position.to_string();
    }
    let places = variant
        .places()
        .filter(|place| matches!(place, Place::Pit(..)))
        .chain(Side::ALL.map(Place::Store));
    String::from_iter(places.map(|place| format!("{}-", position.stones(place))))
        + if position.mover() == Some(Side::North) { "N" } else { "S" }
}
