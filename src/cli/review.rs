//! `mancala review`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use mancala_tui::cpu::{Cpu, Limit};
use mancala_tui::engine::{Game, Side, Sowing};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::flags::{self, RuleFlags};
use super::output::{note, print};
use super::positions;
use super::progress_bar::Watch;
use crate::coach::{Judgement, judgement, verdict};
use crate::game::{Origin, Outcome, SavedGame};
use crate::storage::transfer::GamesFile;
use crate::storage::{Archive, Folders};
use crate::text::named::Named;
use crate::words::{self, Names, Notation};

/// The share of the time that goes to the grades. The rest goes to the lines that explain them.
const GRADING: f64 = 0.9;

#[derive(clap::Args)]
pub struct Arguments {
    /// A saved game, or a record in OGN or PGN [default: the latest game]
    file: Option<PathBuf>,
    /// Which game of a record file to grade [default: 1]
    #[arg(long, value_name = "N", requires = "file", conflicts_with = "moves")]
    number: Option<NonZeroUsize>,
    /// Grade these moves from the start instead, like "3-6 5"
    #[arg(long, value_name = "MOVES", conflicts_with = "file")]
    moves: Option<String>,
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds, default_value = "9")]
    #[arg(allow_negative_numbers = true)]
    time: Duration,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct Report {
    moves: Vec<GradedMove>,
    turning_point: Option<usize>,
}

#[derive(Serialize)]
struct GradedMove {
    side: &'static str,
    pit: u8,
    best: u8,
    loss: i32,
    proven: bool,
    grade: &'static str,
    #[serde(flatten)]
    why: Option<Why>,
}

/// For a move that lost something.
#[derive(Serialize)]
struct Why {
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    idea: Option<&'static str>,
    reply: String,
    better: String,
}

pub fn run(arguments: &Arguments, notation: Option<Notation>) -> Result<()> {
    let (game, names, outcome) = chosen_game(arguments, notation)?;
    let names = if arguments.json { names.in_notation(Notation::Columns) } else { names };
    let mut cpu = Cpu::default();
    let limit = Limit::none();
    let judgements = Watch::new()?.over(
        &limit,
        false,
        || {},
        || {
            let grades =
                cpu.review(&game, &limit.within(arguments.time.mul_f64(GRADING)), |_, _| {});
            let mut judgements = Judgement::of_all(&game, grades);
            let rest = arguments.time.mul_f64(1.0 - GRADING);
            judgement::lengthen(&mut cpu, &game, &mut judgements, rest, &|time| {
                limit.within(time)
            })?;
            anyhow::Ok(judgements)
        },
    )?;
    let grades = Vec::from_iter(judgements.iter().map(|it| &it.grade).enumerate());
    if arguments.json {
        let moves = judgements.iter().map(|it| GradedMove::new(it, &names)).collect();
        let turning_point = verdict::turning_point(&grades, outcome).map(|(index, _)| index + 1);
        return print(serde_json::to_string(&Report { moves, turning_point })?);
    }
    let summary = |side| verdict::summary(&game, &grades, outcome, side, &names).join(" ");
    print(format!("{}\n{}", table(&game, &judgements, &names), Side::ALL.map(summary).join("\n")))
}

impl GradedMove {
    fn new(judgement: &Judgement, names: &Names) -> Self {
        let Judgement { grade, reason, better, played } = judgement;
        let written = |line: &[Sowing]| words::moves(line, |it| it.pit.to_string());
        let why = (grade.loss > 0).then(|| Why {
            reason: judgement.why(names),
            idea: reason.as_ref().map(|it| it.idea.name()),
            reply: written(&Judgement::within_sight(played)[1..]),
            better: written(Judgement::within_sight(better)),
        });
        Self {
            side: grade.side.name(),
            pit: grade.pit.number(),
            best: grade.solution.best.number(),
            loss: grade.loss,
            proven: grade.proven,
            grade: grade.verdict().name(),
            why,
        }
    }
}

fn chosen_game(
    arguments: &Arguments,
    notation: Option<Notation>,
) -> Result<(Game, Names, Option<Outcome>)> {
    if let Some(moves) = &arguments.moves {
        let usual = arguments.rules.standard()?;
        let variant = usual.start().variant();
        let game = positions::played(usual, moves, notation)?;
        let notation = notation.unwrap_or(Notation::Columns);
        let outcome = Outcome::of(game.position(), None);
        return Ok((game, Names::compass(variant).in_notation(notation), outcome));
    }
    ensure!(
        arguments.rules == RuleFlags::default(),
        "a saved game has its own rules; rule flags go with --moves"
    );
    let saved = match &arguments.file {
        Some(path) => recorded_game(path, arguments.number)?,
        None => {
            let latest = Archive::new(&Folders::of_user()?.data).latest();
            latest
                .context("there is no saved game yet; play one, or use --moves")?
                .map_err(anyhow::Error::msg)?
                .saved
        }
    };
    ensure!(
        !saved.bars_help() && !is_copy_of_friends_game(&saved.game()),
        "that game with a friend is not over, and you have not both allowed hints in it"
    );
    let usual = if saved.origin == Origin::Played { Notation::Columns } else { Notation::Club };
    let names = Names::in_game(&saved).seen_from(Side::South);
    Ok((saved.game(), names.in_notation(notation.unwrap_or(usual)), saved.outcome()))
}

fn is_copy_of_friends_game(game: &Game) -> bool {
    let Ok(folders) = Folders::of_user() else { return false };
    Archive::new(&folders.data).entries().flatten().any(|entry| entry.saved.bars_help_with(game))
}

fn recorded_game(path: &Path, asked: Option<NonZeroUsize>) -> Result<SavedGame> {
    let games = GamesFile::read(path)?;
    let file = path.display();
    let count = games.games().count();
    let number = asked.map_or(1, NonZeroUsize::get);
    if asked.is_none() && count > 1 {
        note(&format!("{file}: this is game 1 of {count}; --number chooses another"));
    }
    let read = games
        .games()
        .nth(number - 1)
        .with_context(|| format!("{file}: there is no game {number}; it holds {count}"))?;
    let (record, _) = read().with_context(|| {
        if count > 1 { format!("{file}: game {number}") } else { file.to_string() }
    })?;
    for warning in &record.warnings {
        note(&format!("{file}: game {number}: {warning}"));
    }
    Ok(record.saved)
}

fn table(game: &Game, judgements: &[Judgement], names: &Names) -> String {
    let widest = Side::ALL.map(|side| names.name(side).width()).into_iter().fold(6, usize::max);
    let padded = |name: &str| format!("{name}{}", " ".repeat(widest - name.width()));
    let mut lines = vec![format!("Move  {}  Pit  Grade    Loss  Best", padded("Player"))];
    for (index, judgement) in judgements.iter().enumerate() {
        let grade = &judgement.grade;
        let mut line = format!(
            "{:>4}  {}  {:>3}  {:<7}  {:>4}  {:>4}",
            names.number(game.sowings(), index),
            padded(names.name(grade.side)),
            names.written(&game.sowings()[index]),
            grade.verdict().name(),
            grade.loss,
            names.pit(grade.side, grade.solution.best)
        );
        if !grade.proven {
            line += "  (unproven)";
        }
        if judgement.is_fault() {
            line += &format!("  {} {}", judgement.why(names), judgement.better_move(names));
        }
        lines.push(line);
    }
    lines.push("\nLoss is in stones of the final margin.".into());

    lines.join("\n")
}
