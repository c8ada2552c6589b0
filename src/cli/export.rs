//! `mancala export`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use jiff::civil::Date;
use mancala_tui::engine::Variant;

use super::flags::named;
use super::output::{note, print};
use crate::game::{SavedGame, describe};
use crate::records;
use crate::storage::transfer::{self, GamesFile, LARGEST_MEBIBYTES, Messages, local_day};
use crate::storage::{Archive, Entry, Folders, Shelf};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// Saved games or records [default: all your past games]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write only the games of this kind
    #[arg(long, value_parser = named::<Variant>(), ignore_case = true)]
    #[arg(conflicts_with = "files")]
    game: Option<Variant>,
    /// Write your studies, and not your past games
    #[arg(long, conflicts_with = "files")]
    studies: bool,
    /// Write each game to a file of its own in this folder, for programs that read one game a file
    #[arg(long, value_name = "FOLDER")]
    folder: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut games = Vec::new();
    let mut messages = Messages::default();
    for path in &arguments.files {
        messages.read(&GamesFile::read(path)?, |saved, started| {
            games.push((saved, started.map(local_day)));
            Ok(())
        })?;
    }
    if arguments.files.is_empty() {
        let shelf = if arguments.studies { Shelf::Studies } else { Shelf::Games };
        for entry in Archive::new(&Folders::of_user()?.data).entries_on(shelf) {
            match entry {
                Ok(Entry { saved, started, .. }) => games.push((saved, Some(started.date()))),
                Err(problem) => {
                    note(&format!("cannot open {problem}"));
                    messages.refused += 1;
                }
            }
        }
        games.retain(|(saved, _)| arguments.game.is_none_or(|it| it == saved.start.variant()));
        games.reverse();
    }
    for line in messages.all() {
        note(&line);
    }
    match &arguments.folder {
        Some(folder) => write_each(&games, folder)?,
        None => print_all(&games)?,
    }
    ensure!(messages.refused == 0, "{} could not be read", counted(messages.refused, "game"));
    ensure!(!games.is_empty(), "there is no game to export");
    Ok(())
}

fn print_all(games: &[(SavedGame, Option<Date>)]) -> Result<()> {
    if games.iter().any(|(saved, _)| saved.start.variant() != games[0].0.start.variant()) {
        note("this mixes several games; for another program, choose one with --game");
    }
    let mut bytes = 0;
    for (saved, day) in games {
        let record = records::write(saved, *day);
        bytes += record.len() as u64 + 1;
        print(record)?;
    }
    if bytes > LARGEST_MEBIBYTES << 20 {
        note("this is more than `import` takes in one file; --folder writes a file for each game");
    }
    Ok(())
}

/// The files are numbered on from any that are there.
fn write_each(games: &[(SavedGame, Option<Date>)], folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    let mut numbers = 1..;
    for (saved, day) in games {
        let game = describe(saved.ruleset.variant());
        let name = |number| {
            format!("{}-{number:04}.{}", game.variant.name(), game.record.format.extension())
        };
        let unused =
            numbers.by_ref().map(|number| folder.join(name(number))).find(|it| !it.exists());
        transfer::export(&unused.expect("the numbers have no end"), &records::write(saved, *day))?;
    }
    print(format!("Wrote {} to {}.", counted(games.len() as u32, "game"), folder.display()))
}
