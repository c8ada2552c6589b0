//! Games that come in from other files, and go out to them.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::archive::{Archive, Entry, Shelf};
use super::disk;
use crate::game::SavedGame;
use crate::records::{self, Record};
use crate::text::counted;

pub const LARGEST_MEBIBYTES: u64 = 16;
/// After this many, the messages about a file are only counted.
const MOST_MESSAGES: usize = 10;

/// One of our saved games, or records of any number. Its text tells which, whatever its name.
pub struct GamesFile {
    pub path: PathBuf,
    text: String,
}

/// A game that is read when it is called, with its start if it is one of our own.
pub type Unread<'a> = Box<dyn FnOnce() -> Result<(Record, Option<Timestamp>)> + 'a>;

impl GamesFile {
    pub fn read(path: &Path) -> Result<Self> {
        let text = disk::read_up_to(path, LARGEST_MEBIBYTES)
            .map_err(|error| anyhow!("{}: {error}", path.display()))?;
        let file = Self { path: path.into(), text };
        ensure!(file.games().next().is_some(), "{}: it holds no games", path.display());
        Ok(file)
    }

    pub fn games(&self) -> Box<dyn Iterator<Item = Unread<'_>> + '_> {
        if is_a_saved_game(&self.text) {
            let read = || {
                ensure!(self.text.len() <= 1 << 20, "the file is larger than 1 MiB");
                SavedGame::parse(&self.text)
                    .map(|(saved, started)| (Record { saved, warnings: Vec::new() }, Some(started)))
            };
            return Box::new(std::iter::once(Box::new(read) as Unread));
        }
        Box::new(
            records::games(&self.text, None).map(|read| Box::new(|| Ok((read()?, None))) as Unread),
        )
    }
}

/// Whether one of our keys comes before any tag or comment of a record.
fn is_a_saved_game(text: &str) -> bool {
    let is_of_a_record =
        |line: &str| line.contains(['{', ';']) || line.starts_with('[') && line.contains('"');
    let is_our_key = |line: &str| {
        let key = line.split_once('=').map(|(key, _)| key.trim().trim_matches(['"', '\'']));
        matches!(key, Some("version" | "moves" | "started"))
    };
    let lines = text.lines().map(str::trim_start).filter(|line| !line.starts_with('#'));
    lines.take_while(|line| !is_of_a_record(line)).any(is_our_key)
}

pub fn local_day(moment: Timestamp) -> Date {
    TimeZone::system().to_datetime(moment).date()
}

/// What there is to say about some files' games, up to a limit.
#[derive(Default)]
pub struct Messages {
    pub lines: Vec<String>,
    untold: u32,
    pub refused: u32,
}

impl Messages {
    /// Calls `take` with each game that can be read.
    pub fn read(
        &mut self,
        file: &GamesFile,
        mut take: impl FnMut(SavedGame, Option<Timestamp>) -> Result<()>,
    ) -> Result<()> {
        for (number, game) in (1..).zip(file.games()) {
            let said = match game() {
                Ok((Record { saved, warnings }, started)) => {
                    take(saved, started).map(|()| warnings)?
                }
                Err(error) => {
                    self.refused += 1;
                    vec![format!("{error:#}")]
                }
            };
            for what in said {
                if self.lines.len() < MOST_MESSAGES {
                    self.lines.push(format!("{}: game {number}: {what}", file.path.display()));
                } else {
                    self.untold += 1;
                }
            }
        }
        Ok(())
    }

    pub fn all(&self) -> impl Iterator<Item = String> {
        self.lines
            .iter()
            .cloned()
            .chain((self.untold > 0).then(|| format!("and {} more like these", self.untold)))
    }
}

impl Archive {
    /// Adds the games and studies that are not there yet, and says how many.
    pub fn import(&self, files: &[GamesFile], messages: &mut Messages) -> Result<String> {
        let games = self.folder(Shelf::Games);
        let failure = || format!("cannot save in {}", games.display());
        fs::create_dir_all(games).with_context(failure)?;
        // A second import waits here, and then finds the first one's games.
        let lock = File::create(games.with_file_name("import.lock")).with_context(failure)?;
        let _ = lock.lock();
        let entries = self.entries().chain(self.entries_on(Shelf::Studies));
        let entries = entries.chain(self.entries_on(Shelf::Phone)).flatten();
        let identity = |it: Entry| records::identity(&it.saved, Some(it.started.date()));
        let mut known: HashSet<_> = entries.map(identity).collect();
        let mut counts = ImportCounts::default();
        for file in files {
            messages.read(file, |saved, started| {
                let noon = |day: Date| TimeZone::UTC.to_timestamp(day.at(12, 0, 0, 0)).ok();
                let started =
                    started.or(saved.recorded_day().and_then(noon)).unwrap_or_else(Timestamp::now);
                let saved = saved.without_friend(records::dated(local_day(started)));
                if !known.insert(records::identity(&saved, Some(local_day(started)))) {
                    counts.repeated += 1;
                    return Ok(());
                }
                match Shelf::of(&saved) {
                    Shelf::Games | Shelf::Phone => counts.games += 1,
                    Shelf::Studies => counts.studies += 1,
                }
                let place = counts.games + counts.studies;
                self.add_imported(&saved, started, place).with_context(failure)
            })?;
        }
        Ok(counts.summary())
    }
}

#[derive(Default)]
struct ImportCounts {
    games: u32,
    studies: u32,
    repeated: u32,
}

impl ImportCounts {
    fn summary(&self) -> String {
        let games = format!("{} to Past games", counted(self.games, "game"));
        let studies = format!("{} to Studies", counted(self.studies, "study"));
        let added = match (self.games, self.studies) {
            (_, 0) => games,
            (0, _) => studies,
            _ => format!("{games} and {studies}"),
        };
        match self.repeated {
            0 => format!("Added {added}."),
            repeated => format!("Added {added}; {repeated} already there."),
        }
    }
}

/// Never over a file that exists.
pub fn export(path: &Path, text: &str) -> Result<()> {
    let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.with_context(|| path.display().to_string())
}

/// A file's name as it is typed, or as a terminal pastes one that is dropped on it.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    text.strip_prefix("~/").zip(env::home_dir()).map_or(text.into(), |(rest, home)| home.join(rest))
}
