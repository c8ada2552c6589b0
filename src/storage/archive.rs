//! The folders of saved games, deleted games, notes of progress and lessons done.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use mancala_tui::engine::Variant;

use super::disk::{self, Reservation, Writer};
use crate::game::friend_link::Role;
use crate::game::{AdaptiveLevel, Origin, SavedGame};
use crate::progress::Note;
use crate::text::toml_text;

/// Where one game is kept, and what this program last saw there.
#[derive(Clone, Debug, Default)]
pub struct GameFile {
    path: PathBuf,
    text: String,
}

impl GameFile {
    #[cfg(test)]
    pub fn at(path: String) -> Self {
        Self { path: path.into(), text: String::new() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives the game its place in the list, if the system lets it.
    pub fn set_time(&self, time: SystemTime) {
        let _ =
            fs::File::options().write(true).open(&self.path).and_then(|it| it.set_modified(time));
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub saved: SavedGame,
    /// In the user's time zone.
    pub started: DateTime,
    pub file: GameFile,
}

/// Every game, from the one played last. One that cannot be opened is its file and the cause.
pub type Listing = Vec<Result<Entry, String>>;

impl Entry {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            let text = disk::read(path).map_err(|error| anyhow!("{error}"))?;
            let (saved, started) = SavedGame::parse(&text)?;
            let file = GameFile { path: path.to_owned(), text };
            // A record's day is the same in every time zone.
            let started = saved
                .recorded_day()
                .map_or_else(|| TimeZone::system().to_datetime(started), DateTime::from);
            Ok(Self { saved, started, file })
        };
        open().with_context(|| path.display().to_string())
    }
}

/// The first game of the player's own that can be continued, and what is wrong with the files
/// before it. Of a match, only the latest game counts.
pub fn first_unfinished(
    entries: impl Iterator<Item = Result<Entry, String>>,
) -> (Option<Entry>, Vec<String>) {
    let mut problems = Vec::new();
    let mut series_seen = HashSet::new();
    for entry in entries {
        match entry {
            Ok(entry) => {
                let saved = &entry.saved;
                let is_latest = saved.series.is_none_or(|it| !series_seen.contains(&it.id));
                if is_latest && saved.origin == Origin::Played && saved.can_continue() {
                    return (Some(entry), problems);
                }
                series_seen.extend(saved.series.map(|series| series.id));
            }
            Err(problem) => problems.push(problem),
        }
    }
    (None, problems)
}

/// The games with a friend who is somewhere else.
pub fn with_friends(entries: impl Iterator<Item = Result<Entry, String>>) -> Vec<Entry> {
    entries.flatten().filter(|entry| entry.saved.seats.friend_link().is_some()).collect()
}

/// A folder's files, or else why it cannot be read.
fn files_in(folder: &Path) -> (Vec<fs::DirEntry>, Option<String>) {
    match disk::toml_files(folder) {
        Ok(files) => (files, None),
        Err(error) => (Vec::new(), Some(format!("{}: {error}", folder.display()))),
    }
}

fn new_name(now: Timestamp, infix: &str) -> String {
    format!("{}-{infix}{:08x}.toml", now.strftime("%Y-%m-%d-%H%M%S"), rand::random::<u32>())
}

/// A folder of saved games, which has a list of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shelf {
    #[default]
    Games,
    Studies,
    Phone,
}

impl Shelf {
    pub fn of(saved: &SavedGame) -> Self {
        match saved.origin {
            Origin::Played | Origin::Imported { .. } => Self::Games,
            Origin::Study { .. } => Self::Studies,
            Origin::Copied { .. } => Self::Phone,
        }
    }
}

#[derive(Clone)]
pub struct Archive {
    games: PathBuf,
    studies: PathBuf,
    phone: PathBuf,
    deleted: PathBuf,
    notes: PathBuf,
    lessons: PathBuf,
    adaptive_levels: PathBuf,
}

impl Archive {
    pub fn new(data: &Path) -> Self {
        Self {
            games: data.join("games"),
            studies: data.join("studies"),
            phone: data.join("phone"),
            deleted: data.join("deleted"),
            notes: data.join("progress"),
            lessons: data.join("lessons"),
            adaptive_levels: data.join("adaptive"),
        }
    }

    pub fn folder(&self, shelf: Shelf) -> &Path {
        match shelf {
            Shelf::Games => &self.games,
            Shelf::Studies => &self.studies,
            Shelf::Phone => &self.phone,
        }
    }

    /// Opens the games one by one, from the one played last, passing over any whose moves were all
    /// undone.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry, String>> + use<> {
        self.entries_on(Shelf::Games)
    }

    pub fn entries_on(&self, shelf: Shelf) -> impl Iterator<Item = Result<Entry, String>> + use<> {
        let (files, failure) = files_in(self.folder(shelf));
        let dated =
            |file: fs::DirEntry| (file.metadata().and_then(|m| m.modified()).ok(), file.path());
        let mut files: Vec<_> = files.into_iter().map(dated).map(Reverse).collect();
        files.sort_unstable();
        let open = |Reverse((_, path)): Reverse<(_, PathBuf)>| {
            Entry::open(&path).map_err(|error| format!("{error:#}"))
        };
        let is_blank =
            |entry: &Result<Entry, _>| entry.as_ref().is_ok_and(|it| it.saved.is_blank());
        failure
            .map(Err)
            .into_iter()
            .chain(files.into_iter().map(open).filter(move |it| !is_blank(it)))
    }

    pub fn latest(&self) -> Option<Result<Entry, String>> {
        self.entries().next()
    }

    /// The latest game under way, and what is wrong with any later file that cannot be opened.
    pub fn latest_unfinished(&self) -> (Option<Entry>, Vec<String>) {
        first_unfinished(self.entries())
    }

    /// Saves a game in its file. If it has none, or something else has put other play in that
    /// file, it gets a new one. Only a move or an ending changes a game's place in the list.
    pub fn save(&self, file: Option<&GameFile>, saved: &SavedGame) -> Result<GameFile> {
        if let Some(known) = file
            && let Some(file) = Self::save_over(known, saved)?
        {
            return Ok(file);
        }
        let now = Timestamp::now();
        let path = self.folder(Shelf::of(saved)).join(new_name(now, ""));
        let file = GameFile { path, text: saved.to_text(now)? };
        Writer::lock(&file.path)?.replace(&file.text)?;
        Ok(file)
    }

    /// `None` if the file no longer holds this game.
    fn save_over(known: &GameFile, saved: &SavedGame) -> Result<Option<GameFile>> {
        let writer = Writer::lock(&known.path)?;
        let Ok(text) = disk::read(&known.path) else { return Ok(None) };
        let Ok((old, _)) = SavedGame::parse(&text) else { return Ok(None) };
        if text != known.text && !saved.catches_up_with(&old) {
            return Ok(None);
        }
        let time = fs::metadata(&known.path)?.modified()?;
        let file = GameFile { path: known.path.clone(), text: saved.update(&text)? };
        writer.replace(&file.text)?;
        if old != *saved && old.has_play_of(saved) && Shelf::of(saved) == Shelf::Games {
            file.set_time(time);
        }
        Ok(Some(file))
    }

    /// `None` if another copy of the program has that player's live game open.
    pub fn reserve_sitting(&self, code: &str, role: Role) -> Option<Reservation> {
        // The code is a secret, and a friend's line could have any letters in it.
        let name = format!("{:08x}-{}.lock", crc32fast::hash(code.as_bytes()), role as u8);
        Reservation::take(&self.games.with_file_name(name))
    }

    /// Saves one of many games. Its `place` among them orders those written at the same instant.
    pub fn add_imported(&self, saved: &SavedGame, started: Timestamp, place: u32) -> Result<()> {
        let name = new_name(Timestamp::now(), &format!("{place:06}-"));
        Ok(disk::create_unsynced(self.folder(Shelf::of(saved)), &name, &saved.to_text(started)?)?)
    }

    /// Moves a game out of the list. Its file keeps its time, and so its place if it comes back.
    pub fn delete(&self, file: &GameFile) -> Result<()> {
        fs::create_dir_all(&self.deleted)?;
        Ok(disk::rename(&file.path, &self.when_deleted(file))?)
    }

    pub fn restore(&self, file: &GameFile) -> Result<()> {
        Ok(disk::rename(&self.when_deleted(file), &file.path)?)
    }

    fn when_deleted(&self, file: &GameFile) -> PathBuf {
        self.deleted.join(file.path.file_name().unwrap_or_default())
    }

    pub fn add_note(&self, note: &Note) -> Result<()> {
        let now = Timestamp::now();
        let name = new_name(now, &format!("{:09}-", now.subsec_nanosecond()));
        Ok(Writer::lock(&self.notes.join(name))?.replace(&note.to_text()?)?)
    }

    /// From the earliest. One that cannot be opened is its file and the cause.
    pub fn notes(&self) -> impl Iterator<Item = Result<Note, String>> + use<> {
        let (mut files, failure) = files_in(&self.notes);
        files.sort_by_cached_key(fs::DirEntry::file_name);
        let open = |file: fs::DirEntry| {
            let note = disk::read(&file.path()).map_err(Into::into).and_then(|it| Note::parse(&it));
            note.map_err(|error| format!("{}: {error}", file.path().display()))
        };
        failure.map(Err).into_iter().chain(files.into_iter().map(open))
    }

    /// A lesson that is done is an empty file, so two copies of the program cannot disagree.
    pub fn mark_lesson_done(&self, id: &str) -> Result<()> {
        fs::create_dir_all(&self.lessons)?;
        Ok(fs::write(self.lessons.join(id), "")?)
    }

    pub fn lessons_done(&self) -> Vec<String> {
        let files = fs::read_dir(&self.lessons).into_iter().flatten().flatten();
        files.filter_map(|file| file.file_name().into_string().ok()).collect()
    }

    fn adaptive_file(&self, variant: Variant) -> PathBuf {
        self.adaptive_levels.join(format!("{}.toml", variant.name()))
    }

    pub fn save_adaptive_level(&self, variant: Variant, level: &AdaptiveLevel) -> Result<()> {
        Ok(Writer::lock(&self.adaptive_file(variant))?
            .replace(&format!("version = 1\n{}", toml::to_string(level)?))?)
    }

    /// Where the adaptive level stands in a game, if it has played it.
    pub fn adaptive_level(&self, variant: Variant) -> Result<Option<AdaptiveLevel>> {
        let path = self.adaptive_file(variant);
        let read = || disk::read_if_present(&path)?.map(|text| toml_text::read(&text)).transpose();
        read().with_context(|| path.display().to_string())
    }

    pub fn is_unused(&self) -> bool {
        !self.games.exists() && !self.lessons.exists() && !self.notes.exists()
    }
}
