//! `mancala import`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::output::{note, print};
use crate::storage::transfer::{GamesFile, Messages};
use crate::storage::{Archive, Folders};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// Records in OGN or PGN, or saved games
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    // Every file is read first, so that a wrong name or a huge file changes nothing.
    let files =
        arguments.files.iter().map(|path| GamesFile::read(path)).collect::<Result<Vec<_>>>()?;
    let mut messages = Messages::default();
    let summary = Archive::new(&Folders::of_user()?.data).import(&files, &mut messages);
    for line in messages.all() {
        note(&line);
    }
    print(summary?)?;
    ensure!(messages.refused == 0, "{} could not be read", counted(messages.refused, "game"));
    Ok(())
}
