//! `mancala import`

use std::collections::HashSet;
use std::path::PathBuf;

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
    let mut known: HashSet<_> =
        entries.filter_map(|it| records::write(&it.saved, it.started.date())).collect();
    let (zone, mut added, mut repeated, mut refused) = (TimeZone::system(), 0, 0, 0);
    for (path, text) in arguments.files.iter().zip(&texts) {
        for (number, record) in (1..).zip(records::games(text)) {
            let say = |what: &str| note(&format!("{}: game {number}: {what}", path.display()));
            let Record { saved, date, warnings, .. } = match record {
                Ok(record) => record,
                Err(error) => {
                    say(&format!("{error:#}"));
                    refused += 1;
                    continue;
                }
            };
            for warning in &warnings {
                say(warning);
            }
            let dated = date.and_then(|date| zone.to_timestamp(date.at(0, 0, 0, 0)).ok());
            let started = dated.unwrap_or_else(Timestamp::now);
            let text = records::write(&saved, zone.to_datetime(started).date());
            if text.is_some_and(|text| !known.insert(text)) {
                repeated += 1;
                continue;
            }
            let failure = || format!("cannot save in {}", archive.games.display());
            archive.add_imported(&saved, started, added).with_context(failure)?;
            added += 1;
        }
    }

    let repeated = if repeated > 0 { format!("; {repeated} already there") } else { String::new() };
    print(format!("Added {} to Past games{repeated}.", counted(added, "game")))?;
    ensure!(refused == 0, "{} could not be read", counted(refused, "game"));
    Ok(())
}
