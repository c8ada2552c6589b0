//! `mancala review`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use mancala_tui::cpu::{Cpu, Grade, Limit};
use mancala_tui::engine::{Game, Side};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::flags::RuleFlags;
use super::output::{note, print};
use super::positions;
use super::progress_bar::Watch;
use crate::coach::verdict::{self, Verdict};
use crate::formats::records;
use crate::model::SavedGame;
use crate::storage::{self, Archive, Entry, Folders};
use crate::text::named::Named;
use crate::words::Names;

/// Leaves room within ten seconds for the search to wind up.
const REVIEW_TIME: Duration = Duration::from_secs(9);

#[derive(clap::Args)]
pub struct Arguments {
    /// A saved game, or a record that ends in .ogn or .pgn [default: the latest game]
    file: Option<PathBuf>,
    /// Which game of a record file to grade [default: 1]
    #[arg(long, value_name = "N", requires = "file", conflicts_with = "moves")]
    number: Option<NonZeroUsize>,
    /// Grade these moves from the start instead, like "3-6 5"
    #[arg(long, value_name = "MOVES", conflicts_with = "file")]
    moves: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct Report {
    moves: Vec<GradedMove>,
}

#[derive(Serialize)]
struct GradedMove {
    side: &'static str,
    pit: u8,
    best: u8,
    loss: i32,
    proven: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (game, names) = chosen_game(arguments)?;
    let limit = Limit::none().within(REVIEW_TIME);
    let grades =
        Watch::new()?.over(&limit, || Cpu::new(game.rules()).review(&game, &limit, |_, _| {}));
    if !arguments.json {
        return print(table(&game, &grades, &names));
    }
    let graded = |grade: &Grade| GradedMove {
        side: grade.side.name(),
        pit: grade.pit.number(),
        best: grade.solution.best.number(),
        loss: grade.loss,
        proven: grade.proven,
    };
    print(serde_json::to_string(&Report { moves: grades.iter().map(graded).collect() })?)
}

fn chosen_game(arguments: &Arguments) -> Result<(Game, Names)> {
    if let Some(moves) = &arguments.moves {
        let (rules, start) = arguments.rules.standard()?;
        return Ok((positions::played(rules, start, moves)?, Names::compass(start.variant())));
    }
    ensure!(
        arguments.rules == RuleFlags::default(),
        "a saved game has its own rules; rule flags go with --moves"
    );
    let saved = match &arguments.file {
        Some(path) if records::is_record_file(path) => recorded_game(path, arguments.number)?,
        Some(path) => {
            ensure!(arguments.number.is_none(), "--number is for a file that ends in .ogn or .pgn");
            Entry::open(path)?.saved
        }
        None => {
            let latest = Archive::new(&Folders::of_user()?.data).latest();
            latest
                .context("there is no saved game yet; play one, or use --moves")?
                .map_err(anyhow::Error::msg)?
                .saved
        }
    };
    Ok((saved.game(), Names::in_game(&saved).seen_from(Side::South)))
}

fn recorded_game(path: &Path, asked: Option<NonZeroUsize>) -> Result<SavedGame> {
    let (text, file) = (storage::read_records(path)?, path.display());
    let (count, number) = (records::count(&text), asked.map_or(1, NonZeroUsize::get));
    if asked.is_none() && count > 1 {
        note(&format!("{file}: this is game 1 of {count}; --number chooses another"));
    }
    let record = records::game(&text, number - 1)
        .with_context(|| format!("{file}: there is no game {number}; it holds {count}"))?
        .with_context(|| format!("{file}: game {number}"))?;
    for warning in &record.warnings {
        note(&format!("{file}: game {number}: {warning}"));
    }
    Ok(record.saved)
}

fn table(game: &Game, grades: &[Grade], names: &Names) -> String {
    let widest = Side::ALL.map(|side| names.name(side).width()).into_iter().fold(6, usize::max);
    let padded = |name: &str| format!("{name}{}", " ".repeat(widest - name.width()));
    let mut lines = vec![format!("Move  {}  Pit  Grade    Loss  Best", padded("Player"))];
    for (index, (grade, sowing)) in grades.iter().zip(game.sowings()).enumerate() {
        let mut line = format!(
            "{:>4}  {}  {:>3}  {:<7}  {:>4}  {:>4}",
            index + 1,
            padded(names.name(grade.side)),
            grade.pit,
            Verdict::of(grade).name(),
            grade.loss,
            grade.solution.best
        );
        if !grade.proven {
            line += "  (unproven)";
        }
        if grade.loss > 0 {
            let [fault, better] = [verdict::fault, verdict::better_move]
                .map(|say| say(game.rules(), sowing, grade, names));
            line += &format!("  {fault} {better}");
        }
        lines.push(line);
    }
    lines.push("\nLoss is in stones of the final margin.".into());
    let numbered: Vec<_> = grades.iter().enumerate().collect();
    lines.extend(Side::ALL.map(|side| verdict::summary(&numbered, side, names).join(" ")));
    lines.join("\n")
}
