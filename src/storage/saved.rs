//! The format of a saved game. docs/commands.md describes it for readers.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use mancala_tui::cpu::Level;
use mancala_tui::engine::{CaptureStyle, Game, Pit, Position, Rules, Side, Variant};
use serde::{Deserialize, Serialize};

use super::document::{self, Editor};
use super::{Players, Seat};
use crate::named::Named;
use crate::outcome::{EarlyEnd, Outcome, over_half};
use crate::{named, text};

/// Version 2 adds `game`, `ended` and `tags`. A game that needs none of them is written as version 1.
const VERSIONS: RangeInclusive<i64> = 1..=2;

/// What an imported record said about its game, such as the event and the players' full names.
pub type Tags = BTreeMap<String, String>;

/// A game whose moves are known to be legal. Unlike a [`Game`], thousands fit in little memory.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedGame {
    pub players: Players,
    pub rules: Rules,
    pub start: Position,
    pub position: Position,
    pub early_end: Option<EarlyEnd>,
    pub tags: Arc<Tags>,
    moves: Box<[Pit]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: i64,
    started: toml::Value,
    /// Kalah if left out.
    #[serde(default, with = "named::optional")]
    game: Option<Variant>,
    start: String,
    moves: String,
    #[serde(default, with = "named::optional")]
    ended: Option<EarlyEnd>,
    rules: FileRules,
    players: FilePlayers,
    #[serde(default, skip_serializing_if = "Tags::is_empty")]
    tags: Tags,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FilePlayers {
    south: String,
    north: String,
    /// Present when North is the CPU.
    #[serde(default, with = "named::optional")]
    level: Option<Level>,
}

impl From<&Players> for FilePlayers {
    fn from(Players { names, opponent }: &Players) -> Self {
        let [south, north] = names.clone();
        let level = if let Seat::Cpu(level) = *opponent { Some(level) } else { None };
        Self { south, north, level }
    }
}

impl From<FilePlayers> for Players {
    fn from(FilePlayers { south, north, level }: FilePlayers) -> Self {
        let names = [(south, Side::South), (north, Side::North)]
            .map(|(name, side)| text::name(&name).unwrap_or_else(|| format!("{side:?}")));
        Self { names, opponent: level.map_or(Seat::Person, Seat::Cpu) }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FileRules {
    simple_mode: bool,
    capture_mode: bool,
    #[serde(with = "named")]
    capture_style: CaptureStyle,
    both_stores: bool,
}

impl SavedGame {
    pub fn new(game: &Game, players: Players, early_end: Option<EarlyEnd>) -> Self {
        let moves = game.sowings().iter().map(|sowing| sowing.pit).collect();
        Self {
            players,
            rules: game.rules(),
            start: *game.start(),
            position: *game.position(),
            early_end,
            tags: Arc::default(),
            moves,
        }
    }

    pub fn game(&self) -> Game {
        let mut game = Game::new(self.rules, self.start);
        game.play_all(&self.moves).expect("the moves came from a game");
        game
    }

    pub fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    /// Whether the stores began empty and the rows alike, as in any game dealt from the settings.
    pub fn has_even_start(&self) -> bool {
        let counts: Vec<_> =
            self.start.variant().places().map(|place| self.start.stones(place)).collect();
        let (south, north) = counts.split_at(counts.len() / 2);
        south == north && self.start.store(Side::South) == 0
    }

    pub fn is_under_way(&self) -> bool {
        self.has_moves() && self.outcome().is_none()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::of(&self.position, self.early_end)
    }

    fn game_unless_kalah(&self) -> Option<Variant> {
        Some(self.start.variant()).filter(|&variant| variant != Variant::Kalah)
    }

    fn version(&self) -> i64 {
        if self.early_end.is_some() || self.game_unless_kalah().is_some() || !self.tags.is_empty() {
            2
        } else {
            1
        }
    }

    /// Reads a file's text and checks every move. Also returns when the game was started.
    pub fn parse(text: &str) -> Result<(Self, Timestamp)> {
        let file = document::read::<File>(text);
        if !file.as_ref().is_ok_and(|file| VERSIONS.contains(&file.version)) {
            check_spaces(text)?;
            check_version(text)?;
        }
        let File { started, game, start, moves, ended, rules, players, tags, .. } = file?;
        let variant = game.unwrap_or_default();
        let rules = Rules::default()
            .with_simple_mode(rules.simple_mode)
            .with_capture(rules.capture_mode.then_some(rules.capture_style))
            .with_both_stores(rules.both_stores);
        let rules = if variant == Variant::Kalah { rules } else { Rules::default() };
        let mut game = Game::new(rules, variant.parse(&start).context("`start`")?);
        game.play_all(&variant.parse_moves(&moves).context("`moves`")?)?;
        ensure!(
            ended != Some(EarlyEnd::Decided) || over_half(game.position()).is_some(),
            "`ended` says that the game was decided, but no store holds more than half the stones"
        );
        let started =
            moment(&started).context("`started` is not a time like 2026-01-31T18:30:00Z")?;
        Ok((Self { tags: tags.into(), ..Self::new(&game, players.into(), ended) }, started))
    }

    pub fn to_text(&self, started: Timestamp) -> Result<String> {
        Ok(toml::to_string(&File {
            version: self.version(),
            started: format!("{started:.0}").into(),
            game: self.game_unless_kalah(),
            start: self.start.to_string(),
            moves: self.game().notation(),
            ended: self.early_end,
            rules: FileRules {
                simple_mode: self.rules.simple_mode(),
                capture_mode: self.rules.capture().is_some(),
                capture_style: self.rules.capture().unwrap_or(CaptureStyle::Standard),
                both_stores: self.rules.both_stores(),
            },
            players: (&self.players).into(),
            tags: Tags::clone(&self.tags),
        })?)
    }

    /// The text of an earlier state of this game, brought up to date. Comments in it stay.
    pub fn update(&self, text: &str) -> Result<String> {
        let mut editor = Editor::new(text)?;
        editor.set(None, "version", self.version())?;
        match self.early_end {
            Some(end) => editor.set(None, "ended", end.name())?,
            None => editor.remove("ended"),
        }
        editor.set(None, "moves", self.game().notation())?;
        editor.set(Some("players"), "south", self.players.name(Side::South))?;
        editor.set(Some("players"), "north", self.players.name(Side::North))?;
        if let Seat::Cpu(level) = self.players.opponent {
            editor.set(Some("players"), "level", level.name())?;
        }
        Ok(editor.finish())
    }
}

/// A date or a time, with or without quotes. One with no offset is in the user's time zone.
fn moment(value: &toml::Value) -> Option<Timestamp> {
    let text = match value {
        toml::Value::Datetime(bare) => bare.to_string(),
        other => other.as_str()?.trim().to_owned(),
    };
    let local = || TimeZone::system().to_timestamp(text.parse::<DateTime>().ok()?).ok();
    text.parse().ok().or_else(local)
}

/// Text copied from a web page has spaces that look right, and that TOML's own message hides.
fn check_spaces(text: &str) -> Result<()> {
    let Some(span) = text.parse::<toml::Table>().err().and_then(|error| error.span()) else {
        return Ok(());
    };
    let row = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
    ensure!(
        !text.lines().nth(row).is_some_and(|line| line.contains('\u{a0}')),
        "line {}: it has a no-break space; use an ordinary one",
        row + 1
    );
    Ok(())
}

/// A file from a later release should say so, not stumble over a field that this one lacks.
fn check_version(text: &str) -> Result<()> {
    #[derive(Deserialize)]
    struct Header {
        version: Option<toml::Value>,
    }
    let newest = *VERSIONS.end();
    match document::read::<Header>(text)?.version {
        Some(toml::Value::Integer(version)) if VERSIONS.contains(&version) => Ok(()),
        Some(toml::Value::Integer(version)) if version > newest => bail!(
            "it is a version {version} file, from a newer Mancala; this one reads up to version {newest}"
        ),
        Some(toml::Value::String(_)) => bail!("`version` takes a number, without quotes"),
        _ => bail!("it is not a saved game: it lacks `version = 1`"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn started(value: &str) -> Result<Timestamp> {
        let text = include_str!("../../tests/data/version-1.toml");
        Ok(SavedGame::parse(&text.replace("\"2026-01-31T18:30:00Z\"", value))?.1)
    }

    #[test]
    fn each_game_of_the_first_release_is_read_whole_and_written_back_the_same() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release-1/data/mancala/games");
        let files: Vec<_> = std::fs::read_dir(folder).unwrap().flatten().collect();
        assert_eq!(files.len(), 6);
        for file in files {
            let text = std::fs::read_to_string(file.path()).unwrap();
            let (saved, started) = SavedGame::parse(&text).unwrap();
            assert!(saved.to_text(started).unwrap().lines().eq(text.lines()), "{text}");
        }
    }

    #[test]
    fn every_game_but_kalah_is_saved_as_version_2_and_opens_again() {
        for &variant in Variant::ALL {
            let mut game = Game::new(Rules::default(), variant.start());
            game.play(variant.pits().next_back().unwrap()).unwrap();
            let players = Players { names: ["A".into(), "B".into()], opponent: Seat::Person };
            let saved = SavedGame::new(&game, players, None);
            let text = saved.to_text(Timestamp::UNIX_EPOCH).unwrap();
            assert_eq!(text.starts_with("version = 2"), variant != Variant::Kalah);
            assert_eq!(SavedGame::parse(&text).unwrap().0, saved);
            assert!(saved.has_even_start());
        }
    }

    #[test]
    fn started_is_a_date_or_a_time_with_or_without_quotes() {
        let exact: Timestamp = "2026-01-31T18:30:00Z".parse().unwrap();
        let local = |hour, minute| {
            TimeZone::system().to_timestamp(jiff::civil::date(2026, 1, 31).at(hour, minute, 0, 0))
        };
        for (value, expected) in [
            ("2026-01-31T18:30:00Z", exact),
            ("2026-01-31 19:30:00+01:00", exact),
            ("2026-01-31T18:30:00", local(18, 30).unwrap()),
            ("2026-01-31", local(0, 0).unwrap()),
        ] {
            assert_eq!(started(value).unwrap(), expected, "{value}");
            assert_eq!(started(&format!("'{value}'")).unwrap(), expected, "{value}");
        }
        for value in ["18:30:00", "2026", "'01/02/2026'"] {
            assert!(started(value).unwrap_err().to_string().contains("`started`"), "{value}");
        }
    }
}
