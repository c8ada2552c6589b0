//! The format of a saved game. docs/commands.md describes it for readers.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use mancala_tui::cpu::Level;
use mancala_tui::engine::{Pit, Side, Variant};
use serde::{Deserialize, Serialize};

use crate::game::{
    Aid, Assistance, Clocks, EarlyEnd, Remote, Ruleset, SavedGame, Seat, Seats, Strength, Switches,
    Tags, Variations, over_half,
};
use crate::text;
use crate::text::named::{self, Named};
use crate::text::toml_text::{self, Editor};

/// Version 2 adds the fields that may be left out, and version 3 clocks, friends, variations and
/// the CPU as South or adaptive. A game is
/// written in the earliest version that can hold it.
const VERSIONS: RangeInclusive<i64> = 1..=3;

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
    /// The weakest level that played, unless that is the one in `players`.
    #[serde(default, with = "named::optional")]
    counts_as: Option<Level>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    helped: Vec<Aid>,
    /// Each holds all its moves from the start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<String>,
    rules: Switches,
    players: FilePlayers,
    clock: Option<Clocks>,
    friend: Option<Box<Remote>>,
    #[serde(default, skip_serializing_if = "Tags::is_empty")]
    tags: Tags,
    /// By the moves up to each.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    comments: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FilePlayers {
    south: String,
    north: String,
    /// Present when the CPU plays.
    #[serde(default, with = "named::optional")]
    level: Option<Level>,
    /// The CPU's side, which is North if left out.
    #[serde(default, with = "named::optional")]
    cpu: Option<Side>,
    /// Present when the CPU is adaptive.
    adaptive: Option<Strength>,
    /// The side of a friend who is somewhere else.
    #[serde(default, with = "named::optional")]
    friend: Option<Side>,
}

impl From<&Seats> for FilePlayers {
    fn from(seats: &Seats) -> Self {
        let [south, north] = seats.names();
        let cpu =
            Some(Side::South).filter(|&side| !seats.is_person(side) && seats.level().is_some());
        Self {
            south,
            north,
            level: seats.level(),
            cpu,
            adaptive: seats.strength(),
            friend: seats.friend(),
        }
    }
}

impl TryFrom<FilePlayers> for Seats {
    type Error = anyhow::Error;

    fn try_from(
        FilePlayers { south, north, level, cpu, adaptive, friend }: FilePlayers,
    ) -> Result<Self> {
        ensure!(cpu.is_none() || level.is_some(), "`cpu` needs a `level` beside it");
        let name = |(name, side): (String, Side)| text::name(&name).unwrap_or(format!("{side:?}"));
        Ok(match level {
            Some(level) => Self::against_cpu(
                !cpu.unwrap_or(Side::North),
                adaptive.map_or(Seat::Cpu(level), Seat::AdaptiveCpu),
            ),
            None => {
                let mut seats =
                    Self::people([(south, Side::South), (north, Side::North)].map(name));
                if let Some(side) = friend {
                    seats[side] = Seat::Friend(seats.name(side).into());
                }
                seats
            }
        })
    }
}

impl SavedGame {
    fn counts_as(&self) -> Option<Level> {
        self.level().filter(|&level| Some(level) != self.seats.level())
    }

    fn game_unless_kalah(&self) -> Option<Variant> {
        Some(self.start.variant()).filter(|&variant| variant != Variant::default())
    }

    fn version(&self) -> i64 {
        let is_plain = self.early_end.is_none()
            && self.game_unless_kalah().is_none()
            && self.tags.is_empty()
            && self.counts_as().is_none()
            && !self.was_helped();
        let is_latest = !self.seats.is_person(Side::South)
            || self.seats.strength().is_some()
            || self.clocks.is_some()
            || self.remote.is_some()
            || !self.variations.is_empty()
            || matches!(self.early_end, Some(EarlyEnd::OutOfTime(_)));
        if is_latest { 3 } else { 2 - i64::from(is_plain) }
    }

    /// Reads a file's text and checks every move. Also returns when the game was started.
    pub fn parse(text: &str) -> Result<(Self, Timestamp)> {
        let file = toml_text::read::<File>(text);
        if !file.as_ref().is_ok_and(|file| VERSIONS.contains(&file.version)) {
            check_spaces(text)?;
            check_version(text)?;
        }
        let file = file?;
        let variant = file.game.unwrap_or_default();
        let start = variant.parse(&file.start).context("`start`")?;
        let mut game = Ruleset::new(variant, file.rules.rules()).game(start);
        game.play_all(&variant.parse_moves(&file.moves).context("`moves`")?)?;
        ensure!(
            file.ended != Some(EarlyEnd::Decided) || over_half(game.position()).is_some(),
            "`ended` says that the game was decided, but no store holds more than half the stones"
        );
        let started =
            moment(&file.started).context("`started` is not a time like 2026-01-31T18:30:00Z")?;
        let mut saved = Self::new(&game, file.players.try_into()?, file.ended);
        let weakest = file.counts_as.or(saved.assistance.weakest);
        (saved.assistance, saved.tags) =
            (Assistance { weakest, aids: file.helped }, file.tags.into());
        ensure!(
            file.friend.is_some() == saved.seats.friend().is_some(),
            "`[friend]` and `friend` in `[players]` go together"
        );
        (saved.clocks, saved.remote) = (file.clock, file.friend);
        let mut variations = Variations::default();
        for line in &file.variations {
            let moves = variant.parse_moves(line).context("`variations`")?;
            saved.ruleset.game(start).play_all(&moves).context("`variations`")?;
            variations.lines.push(moves);
        }
        for (moves, comment) in &file.comments {
            variations.comments.insert(
                variant.parse_moves(moves).context("`[comments]`")?,
                text::printable(comment),
            );
        }
        saved.variations = variations.into();
        Ok((saved, started))
    }

    pub fn to_text(&self, started: Timestamp) -> Result<String> {
        let digits = |moves: &Vec<Pit>| String::from_iter(moves.iter().map(Pit::to_string));
        Ok(toml::to_string(&File {
            version: self.version(),
            started: format!("{started:.0}").into(),
            game: self.game_unless_kalah(),
            start: self.start.to_string(),
            moves: self.game().notation(),
            ended: self.early_end,
            counts_as: self.counts_as(),
            helped: self.assistance.aids.clone(),
            rules: self.ruleset.rules().into(),
            players: (&self.seats).into(),
            clock: self.clocks,
            friend: self.remote.clone(),
            tags: Tags::clone(&self.tags),
            variations: self.variations.lines.iter().map(digits).collect(),
            comments: self
                .variations
                .comments
                .iter()
                .map(|(moves, it)| (digits(moves), it.clone()))
                .collect(),
        })?)
    }

    /// The text of an earlier state of this game, brought up to date. Comments in it stay.
    pub fn update(&self, text: &str) -> Result<String> {
        let mut editor = Editor::new(text)?;
        editor.set(None, "version", self.version())?;
        match self.early_end {
            Some(end) => editor.set(None, "ended", end.name())?,
            None => editor.remove(None, "ended"),
        }
        match self.counts_as() {
            Some(level) => editor.set(None, "counts_as", level.name())?,
            None => editor.remove(None, "counts_as"),
        }
        if self.was_helped() {
            editor.set(None, "helped", value_of(&self.assistance.aids)?)?;
        }
        match self.seats.strength() {
            Some(strength) => editor.set(Some("players"), "adaptive", value_of(&strength)?)?,
            None => editor.remove(Some("players"), "adaptive"),
        }
        editor.set_table("clock", self.clocks.as_ref())?;
        editor.set_table("friend", self.remote.as_ref())?;
        editor.set(None, "moves", self.game().notation())?;
        match self.seats.level() {
            Some(level) => editor.set(Some("players"), "level", level.name())?,
            None => {
                for side in Side::ALL {
                    editor.set(Some("players"), side.name(), self.seats.name(side))?;
                }
            }
        }
        Ok(editor.finish())
    }
}

fn value_of(value: &impl Serialize) -> Result<toml_edit::Value> {
    Ok(toml::Value::try_from(value)?.to_string().parse()?)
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
    match toml_text::read::<Header>(text)?.version {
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
    use mancala_tui::engine::{Game, Rules};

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
            let saved = SavedGame::new(&game, Seats::people(["A", "B"]), None);
            let text = saved.to_text(Timestamp::UNIX_EPOCH).unwrap();
            assert_eq!(text.starts_with("version = 2"), variant != Variant::Kalah);
            assert_eq!(SavedGame::parse(&text).unwrap().0, saved);
        }
    }

    #[test]
    fn the_cpu_as_south_is_saved_as_version_3_and_opens_again() {
        let game = Game::new(Rules::default(), Variant::Kalah.start());
        let saved =
            SavedGame::new(&game, Seats::against_cpu(Side::North, Seat::Cpu(Level::Hard)), None);
        let text = saved.to_text(Timestamp::UNIX_EPOCH).unwrap();
        assert!(text.starts_with("version = 3") && text.contains("cpu = \"south\""), "{text}");
        assert_eq!(SavedGame::parse(&text).unwrap().0, saved);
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
