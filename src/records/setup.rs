//! Which game a record is of, its rules and its start.

use anyhow::{Context, Result, bail, ensure};
use mancala_tui::engine::{
    Game, LastStones, Place, Position, Preset, Rules, Ruleset, Side, Variant,
};

use super::draft::Draft;
use super::rule_tags::{self, NAMING, PITS, STONES};
use super::tokens::Kind;
use crate::game::{Chosen, RecordFormat, SavedGame, Switch, Switches, describe};
use crate::text::either;
use crate::text::named::Named;
use crate::words::{self, club_notation};

/// The tags that say what the game and its start already say, but for Kalah's switches.
pub const START_TAGS: [&str; 4] = ["Variant", "SetUp", "FEN", "Position"];

pub fn set_up_tags() -> Vec<&'static str> {
    START_TAGS.into_iter().chain(Switch::all().map(|switch| switch.row().tag)).collect()
}

/// Before its first move. `likely` is what an untagged record is taken for, if its moves allow it.
pub fn game(draft: &Draft, likely: Option<Ruleset>, notes: &mut Vec<String>) -> Result<Game> {
    let mut obeyed = Vec::new();
    let usual = named_game(draft, likely, &mut obeyed)?;
    let variant = usual.start().variant();
    let mut switches = Switches::of(usual.ruleset());
    if let Some(preset) = usual.ruleset().switches() {
        for switch in Switch::all() {
            switches = switches.with(choice(draft, switch)?.unwrap_or(switches.chosen(switch)));
        }
        if preset != Rules::default()
            && switches.rules().with_last_stones(LastStones::Owner) != preset
        {
            // The switches have overruled the preset.
            obeyed.clear();
        }
        obeyed.extend(set_up_tags());
    }
    let ruleset = switches.ruleset(variant);
    let start = match start_tag(draft) {
        Some((name, text)) => {
            obeyed.extend(STONES.iter().chain(&PITS));
            ruleset.parse(text).with_context(|| format!("the {name} tag"))?
        }
        None => counted_start(draft, *usual.start(), &mut obeyed)?,
    };
    notes.extend(rule_tags::unheeded(draft, &obeyed, &words::rules_in_a_sentence(ruleset)));
    Ok(ruleset.game(start))
}

/// The game that the tags name between them, or else the one that the moves suggest.
fn named_game(draft: &Draft, likely: Option<Ruleset>, obeyed: &mut Vec<&str>) -> Result<Game> {
    let variant = draft.tag("Variant").filter(|it| !["", "?"].contains(it));
    let mut named = Vec::from_iter(variant.map(game_called).transpose()?);
    for tag in NAMING {
        if let Some(Ok(game)) = draft.tag(tag).map(game_called) {
            named.push(game);
            obeyed.push(tag);
        }
    }
    let Some(first) = named.first() else {
        let variant = guessed_variant(draft, likely.map(Ruleset::variant))?;
        return Ok(likely.unwrap_or_default().game(variant.start()));
    };
    let variant = first.start().variant();
    let rules = named.iter().map(Game::rules);
    let starts = named.iter().map(|game| *game.start());
    let is_one_game = starts.clone().all(|start| start.variant() == variant);
    let game = agreed(rules, Rules::default()).zip(agreed(starts, variant.start()));
    let (rules, start) = game.filter(|_| is_one_game).context("its tags name different games")?;
    Ok(Game::new(rules, start))
}

/// The one value that is not the usual one, if there is any. `None` if there are several.
fn agreed<T: PartialEq + Copy>(values: impl Iterator<Item = T>, usual: T) -> Option<T> {
    let mut unusual = values.filter(|&it| it != usual);
    let first = unusual.next().unwrap_or(usual);
    unusual.all(|it| it == first).then_some(first)
}

/// By the name of a preset, or of a game.
fn game_called(name: &str) -> Result<Game> {
    Ok(match Preset::from_name(&name.replace(' ', "-")) {
        Some(preset) => Ruleset::Kalah(preset.rules()).new_game(),
        None => Game::new(Rules::default(), named_start(name)?),
    })
}

/// The start with the numbers that tags such as `Stones` give.
fn counted_start(draft: &Draft, named: Position, obeyed: &mut Vec<&str>) -> Result<Position> {
    let mut number = |tags: &[&'static str]| {
        let (tag, number) = tags.iter().find_map(|&it| Some((it, draft.tag(it)?.parse().ok()?)))?;
        obeyed.push(tag);
        Some(number)
    };
    let variant = named.variant();
    let pits = number(&PITS);
    let stones = number(&STONES);
    let start = sized_start(variant, pits, stones).context("its tags give another board")?;
    let has_two_sizes = stones.is_some() && named != variant.start() && named != start;
    ensure!(!has_two_sizes, "two tags give different numbers of stones");
    Ok(if stones.is_some() { start } else { named })
}

/// With so many pits a side and stones a pit, where they are given.
fn sized_start(variant: Variant, pits: Option<u8>, stones: Option<u8>) -> Result<Position> {
    let game = describe(variant);
    let usual = variant.start();
    let usual_pits = variant.pits().len() as u8;
    let usual_stones = usual.row_total(Side::South) / usual_pits;
    ensure!(pits.is_none_or(|it| it == usual_pits), "{} has {usual_pits} pits a side", game.title);
    match stones {
        Some(stones) if game.has_switches => Ok(Position::start(stones)?),
        Some(stones) if stones != usual_stones => {
            bail!("{} has {usual_stones} stones a pit", game.title)
        }
        _ => Ok(usual),
    }
}

fn start_tag<'a>(draft: &'a Draft) -> Option<(&'static str, &'a str)> {
    ["FEN", "Position"]
        .into_iter()
        .find_map(|name| Some((name, draft.tag(name).filter(|it| !["", "?"].contains(it))?)))
}

fn choice(draft: &Draft, switch: Switch) -> Result<Option<Chosen>> {
    let tag = switch.row().tag;
    let refusal = || format!("the {tag} tag takes {}", either(&switch.names()));
    draft.tag(tag).map(|name| switch.choice_named(name).with_context(refusal)).transpose()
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

/// The start that a game's name gives. `Kalah(6,4)` has six pits a side, and four stones a pit.
fn named_start(name: &str) -> Result<Position> {
    let variant = named_variant(name)?;
    let figures = name.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let figures = Vec::from_iter(figures.map(|it| it.parse().unwrap_or(u8::MAX)));
    let (pits, stones) = match figures[..] {
        [] => (None, None),
        [pits] if name.to_lowercase().contains("pits") => (Some(pits), None),
        [stones] => (None, Some(stones)),
        [pits, stones] => (Some(pits), Some(stones)),
        _ => bail!("its variant is {name:.40}, and not a name with the pits and then the stones"),
    };
    sized_start(variant, pits, stones).with_context(|| format!("its variant is {name:.40}"))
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
pub fn tags(saved: &SavedGame) -> Vec<(&'static str, String)> {
    let SavedGame { ruleset, start, .. } = saved;
    let game = describe(ruleset.variant());
    let mut tags = Vec::new();
    if let Some(switches) = ruleset.switches().map(Switches::from) {
        tags.extend(switches.written().map(|it| (it.row().tag, switches.get(it).name.into())));
    }
    let name = if game.record.format == RecordFormat::Ogn { "FEN" } else { "Position" };
    // The start overrules any count among the tags that the game came with.
    let is_a_count = |name: &String| rule_tags::is_one_of(name, &[&STONES[..], &PITS].concat());
    let has_a_count = saved.tags().is_some_and(|tags| tags.keys().any(is_a_count));
    tags.extend((*start != game.variant.start() || has_a_count).then(|| (name, position(start))));
    tags
}

/// In any game.
pub fn is_position(text: &str) -> bool {
    Variant::ALL.iter().any(|it| it.parse(text).is_ok())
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
        return position.notation();
    }
    let places = variant
        .places()
        .filter(|place| matches!(place, Place::Pit(..)))
        .chain(Side::ALL.map(Place::Store));
    String::from_iter(places.map(|place| format!("{}-", position.stones(place))))
        + if position.mover() == Some(Side::North) { "N" } else { "S" }
}
