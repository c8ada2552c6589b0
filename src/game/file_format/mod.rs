//! The format of a saved game. docs/files.md describes it for readers.

mod version_3;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use mancala_tui::cpu::Level;
use mancala_tui::engine::{Game, Pit, Side, Variant};
use serde::{Deserialize, Serialize};

use super::{
    Aid, Annotation, Clocks, EarlyEnd, FriendLink, MoveTree, Origin, SavedGame, Seat, Seats,
    Series, Strength, Switches, Tags, over_half, tidy_comment, tidy_marks,
};
use crate::text::{self, named, toml_text};

/// A game is written in the earliest version that can hold it.
const VERSIONS: RangeInclusive<i64> = 1..=5;
/// The levels that versions before 5 have.
const FIRST_LEVELS: [Level; 5] =
    [Level::Beginner, Level::Easy, Level::Medium, Level::Hard, Level::Master];
/// A larger file would not be opened again.
const LARGEST: usize = 1 << 20;

/// Texts about moves, each under the moves up to its own.
type ByMoves = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: i64,
    started: toml::Value,
    /// The title, if it is a study.
    study: Option<String>,
    /// The friend's name, if it follows a game on a phone.
    copied: Option<String>,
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
    players: Players,
    clock: Option<Clocks>,
    #[serde(rename = "match")]
    series: Option<Series>,
    /// This table's form depends on the version.
    friend: Option<toml::Value>,
    #[serde(default, skip_serializing_if = "Tags::is_empty")]
    tags: Tags,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    comments: ByMoves,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    comments_before: ByMoves,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    marks: ByMoves,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Players {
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

impl Players {
    fn of(seats: &Seats) -> Self {
        let [south, north] = seats.names();
        let opponent = !seats.viewer();
        let is_cpu_south = seats.level().is_some() && opponent == Side::South;
        Self {
            south,
            north,
            level: seats.strength().map(Strength::whole_level).or(seats.level()),
            cpu: is_cpu_south.then_some(Side::South),
            adaptive: seats.strength(),
            friend: seats.friend_link().and(Some(opponent)),
        }
    }

    fn seats(&self) -> Result<Seats> {
        if let Some(level) = self.level {
            let cpu = self.adaptive.map_or(Seat::Cpu(level), Seat::AdaptiveCpu);
            return Ok(Seats::against_cpu(!self.cpu.unwrap_or(Side::North), cpu));
        }
        ensure!(self.cpu.is_none(), "`cpu` needs a `level` beside it");
        let south = text::name(&self.south).unwrap_or("South".into());
        let north = text::name(&self.north).unwrap_or("North".into());
        Ok(Seats::people([south, north]))
    }
}

impl File {
    fn of(saved: &SavedGame, started: toml::Value) -> Result<Self> {
        let variant = saved.start.variant();
        let mut file = Self {
            version: *VERSIONS.end(),
            started,
            study: saved.title().map(String::from),
            copied: if let Origin::Copied { friend } = &saved.origin {
                Some(friend.clone())
            } else {
                None
            },
            game: (variant != Variant::default()).then_some(variant),
            start: saved.start.notation(),
            moves: saved.game().notation(),
            ended: saved.early_end,
            counts_as: saved.weakest_level().filter(|&level| Some(level) != saved.seats.level()),
            helped: saved.assistance.aids.clone(),
            variations: Vec::new(),
            rules: Switches::of(saved.ruleset),
            players: Players::of(&saved.seats),
            clock: saved.clocks.clone(),
            series: saved.series,
            friend: saved.seats.friend_link().map(toml::Value::try_from).transpose()?,
            tags: saved.tags().cloned().unwrap_or_default(),
            comments: ByMoves::new(),
            comments_before: ByMoves::new(),
            marks: ByMoves::new(),
        };
        if let Some(tree) = saved.annotations() {
            file.write_tree(tree, saved.moves());
        }
        file.version = file.earliest_version(saved);
        Ok(file)
    }

    fn write_tree(&mut self, tree: &MoveTree, game: &[Pit]) {
        let digits = |node| String::from_iter(tree.moves_to(node).iter().map(Pit::to_string));
        let end_of_game = tree.find(game);
        let other_ends = tree.line_ends().into_iter().filter(|&end| Some(end) != end_of_game);
        self.variations = other_ends.map(digits).collect();
        for node in tree.walk() {
            let Annotation { before, marks, after } = tree.annotation(node);
            let tables = [&mut self.comments_before, &mut self.marks, &mut self.comments];
            for (table, text) in tables.into_iter().zip([before, marks, after]) {
                if !text.is_empty() {
                    table.insert(digits(node), text.clone());
                }
            }
        }
    }

    fn earliest_version(&self, saved: &SavedGame) -> i64 {
        let is_live = matches!(saved.seats.friend_link(), Some(FriendLink::Live(_)));
        let needs_4 = is_live
            || self.clock.is_some()
            || self.series.is_some()
            || self.study.is_some()
            || self.copied.is_some()
            || !self.comments_before.is_empty()
            || !self.marks.is_empty();
        let needs_3 = self.players.cpu.is_some()
            || self.players.adaptive.is_some()
            || self.friend.is_some()
            || saved.annotations().is_some()
            || matches!(self.ended, Some(EarlyEnd::OutOfTime(_)));
        let needs_2 = self.ended.is_some()
            || self.game.is_some()
            || self.counts_as.is_some()
            || !self.helped.is_empty()
            || !self.tags.is_empty();
        let version = match (needs_4, needs_3, needs_2) {
            (true, _, _) => 4,
            (_, true, _) => 3,
            (_, _, true) => 2,
            _ => 1,
        };
        let is_new = |level| !FIRST_LEVELS.contains(&level);
        let needs_5 = [self.players.level, self.counts_as].into_iter().flatten().any(is_new)
            || self.helped.iter().any(|aid| matches!(aid, Aid::Guide | Aid::Child));
        if needs_5 { 5 } else { version.max(self.rules.version()) }
    }

    /// Checks every move.
    fn into_game(self) -> Result<SavedGame> {
        let variant = self.game.unwrap_or_default();
        let ruleset = self.rules.ruleset(variant);
        let mut game = ruleset.game(ruleset.parse(&self.start).context("`start`")?);
        game.play_all(&variant.parse_moves(&self.moves).context("`moves`")?)?;
        ensure!(
            self.ended != Some(EarlyEnd::Decided) || over_half(game.position()).is_some(),
            "`ended` says that the game was decided, but no store holds more than half the stones"
        );
        let mut saved = SavedGame::new(&game, self.seats(&game)?, self.ended);
        let tables = [&self.comments_before, &self.marks, &self.comments];
        if !self.variations.is_empty() || tables.iter().any(|table| !table.is_empty()) {
            saved.annotate(self.read_tree(&game)?);
        }
        saved.origin = match (self.study, self.copied) {
            (Some(title), _) => {
                Origin::Study { title: tidy_comment(&title), tags: self.tags.into() }
            }
            (_, Some(friend)) => Origin::Copied { friend: text::name(&friend).unwrap_or_default() },
            _ if self.tags.is_empty() => Origin::Played,
            _ => Origin::Imported { tags: self.tags.into() },
        };
        saved.assistance.weakest = self.counts_as.or(saved.assistance.weakest);
        saved.assistance.aids = self.helped;
        saved.clocks = self.clock.map(|clocks| clocks.with_history_of(&game));
        saved.series = self.series;
        Ok(saved)
    }

    fn seats(&self, game: &Game) -> Result<Seats> {
        let mut seats = self.players.seats()?;
        let (side, written) = match (self.players.friend, &self.friend) {
            (None, None) => return Ok(seats),
            (Some(side), Some(written)) if self.players.level.is_none() => (side, written.clone()),
            _ => bail!("`[friend]` and `friend` in `[players]` go together"),
        };
        let link = if self.version < 4 {
            let link: version_3::Link = written.try_into().context("`[friend]`")?;
            link.upgraded(game, self.ended, self.clock.as_ref(), !side)
        } else {
            written.try_into().context("`[friend]`")?
        };
        seats[side] = Seat::Friend { name: seats.name(side).into(), link };
        Ok(seats)
    }

    fn read_tree(&self, game: &Game) -> Result<MoveTree> {
        let variant = game.start().variant();
        let mut tree = MoveTree::of(game);
        let go_along = |tree: &mut MoveTree, moves| tree.go_along(&variant.parse_moves(moves)?);
        for line in &self.variations {
            go_along(&mut tree, line).context("`variations`")?;
        }
        for (moves, comment) in &self.comments {
            go_along(&mut tree, moves).context("`[comments]`")?;
            tree.annotation_mut().after = text::printable(comment);
        }
        for (moves, comment) in &self.comments_before {
            go_along(&mut tree, moves).context("`[comments_before]`")?;
            tree.annotation_mut().before = text::printable(comment);
        }
        for (moves, marks) in &self.marks {
            go_along(&mut tree, moves).context("`[marks]`")?;
            tree.annotation_mut().marks = tidy_marks(marks).context("`[marks]`")?;
        }
        Ok(tree)
    }
}

impl SavedGame {
    /// Reads a file's text and checks every move. Also returns when the game was started.
    pub fn parse(text: &str) -> Result<(Self, Timestamp)> {
        let file = toml_text::read::<File>(text);
        if !file.as_ref().is_ok_and(|file| VERSIONS.contains(&file.version)) {
            check_spaces(text)?;
            check_version(text)?;
        }
        let file = file?;
        let started = moment(&file.started);
        let saved = file.into_game()?;
        Ok((saved, started.context("`started` is not a time like 2026-01-31T18:30:00Z")?))
    }

    pub fn to_text(&self, started: Timestamp) -> Result<String> {
        small_enough(toml::to_string(&File::of(self, format!("{started:.0}").into())?)?)
    }

    /// Refuses a game that could not be saved.
    pub fn check_size(&self) -> Result<()> {
        if self.annotations().is_some() {
            self.to_text(Timestamp::UNIX_EPOCH)?;
        }
        Ok(())
    }

    /// The text of an earlier state of this game, brought up to date. Comments in it stay.
    pub fn update(&self, text: &str) -> Result<String> {
        let old: File = toml_text::read(text)?;
        small_enough(toml_text::changed(text, &old, &File::of(self, old.started.clone())?)?)
    }
}

fn small_enough(text: String) -> Result<String> {
    ensure!(text.len() <= LARGEST, "it has more than 1 MiB of comments and variations");
    Ok(text)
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
            "it is a version {version} file, from a newer Mancala; this one reads up to version \
                {newest}"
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
        let text = include_str!("../../../tests/data/version-1.toml");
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
