//! `mancala review`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use mancala_tui::cpu::ideas::Moment;
use mancala_tui::cpu::{Cpu, Limit};
use mancala_tui::engine::{Game, Pit, Side, Sowing};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::flags::{self, RuleFlags};
use super::output::{note, print};
use super::positions;
use super::progress_bar::Watch;
use crate::coach::{self, Judgement, idea_words, judgement, sentences, verdict};
use crate::game::{Origin, Outcome, SavedGame};
use crate::storage::transfer::GamesFile;
use crate::storage::{Archive, Folders};
use crate::text::named::Named;
use crate::words::{self, Names, Notation};

/// The most moves of `reply` and `better`.
const LONGEST_LINE: usize = 6;
/// Without `--time`. Longer thought seldom changes a moment.
const USUAL_TIME: &str = "3";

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
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds, default_value = USUAL_TIME)]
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
    moments: Vec<ReportedMoment>,
}

#[derive(Serialize)]
struct ReportedMoment {
    #[serde(rename = "move")]
    number: usize,
    idea: &'static str,
    played: String,
    better: String,
    stones: i32,
    text: String,
}

#[derive(Serialize)]
struct GradedMove {
    side: &'static str,
    pit: u8,
    best: u8,
    loss: i32,
    proven: bool,
    grade: &'static str,
    position: String,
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
    let Chosen { game, names, outcome, people } = chosen_game(arguments, notation)?;
    let names = if arguments.json { names.in_notation(Notation::Columns) } else { names };
    let mut cpu = Cpu::default();
    let limit = Limit::none();
    let judge = || judgement::of_game(&mut cpu, &game, arguments.time, &|time| limit.within(time));
    let judgements = Watch::new()?.over(&limit, false, || {}, judge);
    let moments = judgement::chief_moments(&judgements, |side| people.contains(&side));
    if arguments.json {
        let moves = game.sowings().iter().zip(&judgements);
        return print(serde_json::to_string(&Report {
            moves: moves.map(|(sowing, it)| GradedMove::new(&game, sowing, it, &names)).collect(),
            turning_point: verdict::turning_point(&judgements, outcome).map(|at| at + 1),
            moments: moments.into_iter().map(|it| ReportedMoment::new(it, &names)).collect(),
        })?);
    }
    let summary = |side| verdict::summary(&game, &judgements, outcome, side, &names).join(" ");
    let parts = [in_words(&game, &moments, &names), table(&game, &judgements, &names)];
    let lines = parts.into_iter().chain(Side::ALL.map(summary)).filter(|it| !it.is_empty());
    print(Vec::from_iter(lines).join("\n"))
}

fn in_columns(line: &[Sowing]) -> String {
    words::moves(line, |it| it.pit.to_string())
}

impl GradedMove {
    fn new(game: &Game, sowing: &Sowing, judgement: &Judgement, names: &Names) -> Self {
        let Judgement { grade, moment } = judgement;
        let before = game.ruleset().game(sowing.before);
        let [played, other] = judgement.lines();
        let best = if other[0] == grade.solution.best { &other } else { &grade.solution.line };
        let sown = |pits: &[Pit]| coach::sown(&before, &pits[..pits.len().min(LONGEST_LINE)]);
        let why = (grade.loss > 0).then(|| Why {
            reason: judgement.why(sowing, names),
            idea: moment.as_ref().map(|it| it.idea.name()),
            reply: in_columns(&sown(&played)[1..]),
            better: in_columns(&sown(best)),
        });
        Self {
            side: grade.side.name(),
            position: sowing.before.notation(),
            pit: grade.pit.number(),
            best: grade.solution.best.number(),
            loss: grade.loss,
            proven: grade.proven,
            grade: grade.verdict().name(),
            why,
        }
    }
}

impl ReportedMoment {
    fn new(moment: &Moment, names: &Names) -> Self {
        Self {
            number: moment.at + 1,
            idea: moment.idea.name(),
            played: in_columns(&moment.played),
            better: in_columns(&moment.better),
            stones: moment.stones(),
            text: sentences::text(moment, names),
        }
    }
}

fn in_words(game: &Game, moments: &[&Moment], names: &Names) -> String {
    if moments.is_empty() {
        return "Well played: no move missed stones that could be counted.\n".into();
    }
    let line = |moment: &&Moment| {
        let number = names.number(game.sowings(), moment.at);
        let [who, idea] = [names.name(moment.mover()), idea_words::title(moment.idea)];
        format!("Move {number}, {who}. {idea}. {}\n", sentences::text(moment, names))
    };
    moments.iter().map(line).collect()
}

/// The game to review, with the sides whose moments matter.
struct Chosen {
    game: Game,
    names: Names,
    outcome: Option<Outcome>,
    people: Vec<Side>,
}

fn chosen_game(arguments: &Arguments, notation: Option<Notation>) -> Result<Chosen> {
    if let Some(moves) = &arguments.moves {
        let usual = arguments.rules.standard()?;
        let variant = usual.start().variant();
        let game = positions::played(usual, moves, notation)?;
        let notation = notation.unwrap_or(Notation::Columns);
        let outcome = Outcome::of(game.position(), None);
        let names = Names::compass(variant).in_notation(notation);
        return Ok(Chosen { game, names, outcome, people: Side::ALL.into() });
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
    let names = names.in_notation(notation.unwrap_or(usual));
    let people = Side::ALL.into_iter().filter(|&side| saved.seats.is_person(side)).collect();
    Ok(Chosen { game: saved.game(), names, outcome: saved.outcome(), people })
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
            judgement.word(),
            grade.loss,
            names.pit(grade.side, grade.solution.best)
        );
        if !grade.proven {
            line += "  (unproven)";
        }
        if let Some(moment) = &judgement.moment {
            line += &format!("  {}", sentences::text(moment, names));
        }
        lines.push(line);
    }
    lines.push(
        "\nLoss is in stones of the final margin. A deep loss is one that nobody could count."
            .into(),
    );

    lines.join("\n")
}
