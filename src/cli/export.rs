//! `mancala export`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use mancala_tui::engine::Variant;

use super::flags::named;
use super::output::{note, print};
use crate::formats::records;
use crate::storage::{Archive, Entry, Folders};
use crate::text::counted;

const FORMATS: &str = "only Oware and Toguz Kumalak have a record format";

#[derive(clap::Args)]
pub struct Arguments {
    /// Saved games [default: all your past games]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write only the games of this kind, oware or toguz
    #[arg(long, value_parser = named::<Variant>(), ignore_case = true, hide_possible_values = true)]
    #[arg(conflicts_with = "files")]
    game: Option<Variant>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let named = |path: &PathBuf| {
        record(&Entry::open(path)?).with_context(|| format!("{}: {FORMATS}", path.display()))
    };
    let records = match &*arguments.files {
        [] => past_games(arguments.game)?,
        files => files.iter().map(named).collect::<Result<_>>()?,
    };
    for record in records {
        print(record)?;
    }
    Ok(())
}

fn record(entry: &Entry) -> Option<String> {
    records::write(&entry.saved, entry.started.date())
}

/// From the one played first.
fn past_games(only: Option<Variant>) -> Result<Vec<String>> {
    let (mut records, mut kinds, mut left_out) = (Vec::new(), Vec::new(), 0);
    for entry in Archive::new(&Folders::of_user()?.data).entries() {
        match entry {
            Err(problem) => note(&format!("cannot open {problem}")),
            Ok(entry) if only.is_some_and(|game| game != entry.saved.start.variant()) => {}
            Ok(entry) => match record(&entry) {
                Some(text) => {
                    records.push(text);
                    kinds.push(entry.saved.start.variant());
                }
                None => left_out += 1,
            },
        }
    }
    ensure!(!records.is_empty(), "there is no game to export; {FORMATS}");
    if left_out > 0 {
        note(&format!("left out {}: {FORMATS}", counted(left_out, "game")));
    }
    if kinds.iter().any(|&kind| kind != kinds[0]) {
        note("this mixes OGN and PGN; for another program, add --game oware or --game toguz");
    }
    records.reverse();
    Ok(records)
}
