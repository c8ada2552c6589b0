//! `mancala export`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use mancala_tui::engine::Variant;

use super::flags::named;
use super::output::{note, print};
use crate::records;
use crate::storage::transfer::{GamesFile, Messages, local_day};
use crate::storage::{Archive, Entry, Folders};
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
        for entry in Archive::new(&Folders::of_user()?.data).entries() {
            match entry {
                Ok(Entry { saved, started, .. }) => games.push((saved, Some(started.date()))),
                Err(problem) => note(&format!("cannot open {problem}")),
            }
        }
        games.retain(|(saved, _)| arguments.game.is_none_or(|it| it == saved.start.variant()));
        games.reverse();
    }
    for line in messages.all() {
        note(&line);
    }
    if games.iter().any(|(saved, _)| saved.start.variant() != games[0].0.start.variant()) {
        note("this mixes several games; for another program, choose one with --game");
    }
    for (saved, day) in &games {
        print(records::write(saved, *day))?;
    }
    ensure!(messages.refused == 0, "{} could not be read", counted(messages.refused, "game"));
    ensure!(!games.is_empty(), "there is no game to export");
    Ok(())
}
