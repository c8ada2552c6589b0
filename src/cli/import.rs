//! `mancala import`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::output::{note, print};
use crate::formats::records::{self, Record};
use crate::storage::{self, Archive, Folders};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// Records of Oware (.ogn) or Toguz Kumalak (.pgn)
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

struct Import {
    archive: Archive,
    /// The record of every game in the archive.
    known: HashSet<String>,
    added: u32,
    repeated: u32,
    refused: u32,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    // Every file is read first, so that a wrong name or a huge file changes nothing.
    let texts = arguments.files.iter().map(|path| {
        let text = storage::read_records(path)?;
        ensure!(records::games(&text).next().is_some(), "{}: it holds no games", path.display());
        Ok(text)
    });
    let texts = texts.collect::<Result<Vec<_>>>()?;

    let archive = Archive::new(&Folders::of_user()?.data);
    let entries = archive.entries().flatten();
    let known = entries.filter_map(|it| records::write(&it.saved, it.started.date())).collect();
    let mut import = Import { archive, known, added: 0, repeated: 0, refused: 0 };
    for (path, text) in arguments.files.iter().zip(&texts) {
        import.file(path, text)?;
    }

    let Import { added, repeated, refused, .. } = import;
    let repeated = if repeated > 0 { format!("; {repeated} already there") } else { String::new() };
    print(format!("Added {} to Past games{repeated}.", counted(added, "game")))?;
    ensure!(refused == 0, "{} could not be read", counted(refused, "game"));
    Ok(())
}

impl Import {
    fn file(&mut self, path: &Path, text: &str) -> Result<()> {
        for (number, record) in (1..).zip(records::games(text)) {
            let say = |what: &str| note(&format!("{}: game {number}: {what}", path.display()));
            match record {
                Ok(record) => {
                    for warning in &record.warnings {
                        say(warning);
                    }
                    self.add(&record)?;
                }
                Err(error) => {
                    say(&format!("{error:#}"));
                    self.refused += 1;
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, Record { saved, date, .. }: &Record) -> Result<()> {
        let zone = TimeZone::system();
        let dated = date.and_then(|date| zone.to_timestamp(date.at(0, 0, 0, 0)).ok());
        let started = dated.unwrap_or_else(Timestamp::now);
        let text = records::write(saved, zone.to_datetime(started).date());
        if text.is_some_and(|text| !self.known.insert(text)) {
            self.repeated += 1;
            return Ok(());
        }
        let failure = || format!("cannot save in {}", self.archive.games.display());
        self.archive.add_imported(saved, started, self.added).with_context(failure)?;
        self.added += 1;
        Ok(())
    }
}
