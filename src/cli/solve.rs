//! `mancala solve`

use std::path::PathBuf;
use std::process;
use std::time::{Duration, Instant};

use anyhow::Result;
use mancala_tui::cpu::{Checkpoint, Cpu, Limit, Score, Solution};
use mancala_tui::engine::{Error, Game, Pit, Place, Position, Side};
use serde::Serialize;

use super::checkpoint_file::CheckpointFile;
use super::flags::{RuleFlags, ThreadFlag, seconds};
use super::output::{note, print};
use super::positions::Positions;
use super::progress_bar::Watch;
use crate::coach::{self, Scores};
use crate::ui::diagram;
use crate::words::{self, Names, Notation};

/// With everything else, the program then stays within 512 MiB.
const TABLE_MEBIBYTES: u16 = 484;
/// As a shell reports a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;
const CUT_SHORT: &str = "cut short by the time limit";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    positions: Positions,
    /// Score every pit
    #[arg(long)]
    all: bool,
    /// Prove only whether the mover gets this margin or more
    #[arg(long, value_name = "MARGIN", conflicts_with = "all", allow_negative_numbers = true)]
    target: Option<i16>,
    /// Keep what is proved in this file, and go on from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Stop after this long, with the best so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    #[command(flatten)]
    threads: ThreadFlag,
    /// The room for its tables. A long proof is much quicker with more
    #[arg(long, value_name = "MIB", default_value_t = TABLE_MEBIBYTES)]
    #[arg(value_parser = clap::value_parser!(u16).range(4..))]
    memory: u16,
    /// Search even for an opening that is already solved
    #[arg(long)]
    no_book: bool,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct Report {
    best: u8,
    margin: i32,
    /// Whether every margin in the report is exact.
    proven: bool,
    /// Whether `margin`, though not exact, is a proved floor.
    at_least: bool,
    /// The least and the most that `margin` is proved to be.
    bounds: [i32; 2],
    line: String,
    /// Whether time ran out before a proven line reached the end of the game.
    line_cut: bool,
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    margins: Option<Vec<Option<i32>>>,
    /// Which of `margins` are exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    margins_proven: Option<Vec<Option<bool>>>,
    /// With `--target`.
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<Target>,
}

/// What is proved of the margin that was asked for.
#[derive(Clone, Copy, Serialize)]
#[serde(into = "&str")]
enum Target {
    Reached,
    Missed,
    Open,
}

impl Target {
    fn new(margin: i16, [least, most]: [i32; 2]) -> Self {
        match i32::from(margin) {
            margin if least >= margin => Self::Reached,
            margin if most < margin => Self::Missed,
            _ => Self::Open,
        }
    }
}

impl From<Target> for &str {
    fn from(target: Target) -> Self {
        match target {
            Target::Reached => "reached",
            Target::Missed => "missed",
            Target::Open => "open",
        }
    }
}

/// What a search found.
struct Findings {
    solution: Solution,
    /// With `--all`.
    scores: Option<Scores>,
    /// With `--target`.
    target: Option<Target>,
}

pub fn run(arguments: &Arguments, notation: Option<Notation>) -> Result<()> {
    let positions = &arguments.positions;
    let usual = arguments.rules.beside(positions.position.as_deref()).standard()?;
    let cpu = arguments.threads.cpu();
    let mut cpu = cpu.with_memory(arguments.memory).with_book(!arguments.no_book);
    let mut file = None;
    if let Some(path) = &arguments.checkpoint {
        let checkpoint = Checkpoint::new(usual.start().variant(), usual.rules())?;
        file = Some(CheckpointFile::open(path, checkpoint.clone())?);
        cpu = cpu.with_checkpoint(checkpoint);
    }
    let watch = Watch::new()?;
    let written_in = notation.filter(|_| !arguments.json).unwrap_or(Notation::Columns);
    let names = Names::compass(usual.start().variant()).in_notation(written_in);
    positions.each(&usual, notation, |game| {
        let started = Instant::now();
        let limit = Limit::none();
        let keep_saving = || file.iter_mut().for_each(CheckpointFile::save_if_due);
        let search = || search(&mut cpu, game, arguments, &limit);
        let findings = watch.over(&limit, !arguments.all, keep_saving, search)?;
        // Neither a closed pipe nor a full disk may cost both the file and the answer.
        let saved = file.as_mut().map_or(Ok(()), CheckpointFile::save);
        let report = Report::new(game, &findings, &names, limit.nodes(), started.elapsed());
        let best = names.written(&game.preview(findings.solution.best)?);

        if arguments.json {
            print(serde_json::to_string(&report)?)?;
        } else if positions.are_piped() {
            if report.line_cut {
                note(&format!("the line from {} is {CUT_SHORT}", game.position().notation()));
            }
            print(in_one_line(&report, &best))?;
        } else {
            print(in_full(game.position(), &names, &best, &report, &findings))?;
        }
        saved?;
        if watch.was_interrupted() && positions.are_piped() {
            note("stopped by Ctrl-C, so any later positions have no answer");
            process::exit(INTERRUPTED);
        }
        Ok(())
    })
}

fn search(
    cpu: &mut Cpu,
    game: &Game,
    arguments: &Arguments,
    limit: &Limit,
) -> Result<Findings, Error> {
    let share_of_time = |share| match arguments.time {
        Some(time) => limit.within(time.mul_f64(share)),
        None => limit.clone(),
    };
    // Both are counted from now.
    let half = share_of_time(0.5);
    let whole = share_of_time(1.0);
    if let Some(margin) = arguments.target {
        let solution = cpu.decide_in(game, margin, &whole)?;
        let target = Some(Target::new(margin, solution.bounds));
        return Ok(Findings { solution, scores: None, target });
    }
    if !arguments.all {
        return Ok(Findings { solution: cpu.solve_in(game, &whole)?, scores: None, target: None });
    }
    let mut solution = cpu.solve_in(game, &half)?;
    let mut scores = cpu.analyze_in(game, &whole, |_| {})?;
    if !solution.score.proven && are_proven(&scores) {
        solution = cpu.solve_in(game, &whole)?;
    }
    if solution.score.proven {
        cap_at_proven_best(&mut scores, &solution);
    } else {
        take_best_scored(&mut solution, &scores, game.position());
    }
    Ok(Findings { solution, scores: Some(scores), target: None })
}

fn are_proven(scores: &Scores) -> bool {
    scores.iter().flatten().all(|score| score.proven)
}

/// An estimate for another pit must not seem to beat the proven best.
fn cap_at_proven_best(scores: &mut Scores, solution: &Solution) {
    for score in scores.iter_mut().flatten() {
        score.margin = score.margin.min(solution.score.margin);
    }
    scores[solution.best.index()] = Some(solution.score);
}

/// Makes an unproven solution agree with the scores. It keeps its own pit in a tie.
fn take_best_scored(solution: &mut Solution, scores: &Scores, position: &Position) {
    let scored = position.pits().filter_map(|pit| Some((pit, scores[pit.index()]?)));
    let highest = scored.max_by_key(|&(pit, score)| (score.margin, pit == solution.best));
    let Some((best, score)) = highest else { return };
    if best != solution.best {
        solution.best = best;
        solution.line = vec![best];
    }
    solution.score = score;
    solution.score.proven = are_proven(scores);
}

impl Report {
    fn new(game: &Game, findings: &Findings, names: &Names, nodes: u64, time: Duration) -> Self {
        let Findings { solution, scores, target } = findings;
        let score = solution.score;
        let played = coach::sown(game, &solution.line);
        let margins = |scores: &Scores| {
            game.position().pits().map(|pit| Some(scores[pit.index()]?.margin)).collect()
        };
        let are_exact = |scores: &Scores| {
            game.position().pits().map(|pit| Some(scores[pit.index()]?.proven)).collect()
        };
        Self {
            best: solution.best.number(),
            margin: score.margin,
            proven: score.proven && scores.as_ref().is_none_or(are_proven),
            at_least: score.at_least,
            bounds: if score.proven { [score.margin; 2] } else { solution.bounds },
            line: words::moves(&played, |sowing| names.written(sowing)),
            line_cut: score.proven && played.last().is_none_or(|last| last.ending.is_none()),
            nodes,
            seconds: time.as_micros() as f64 / 1e6,
            margins: scores.as_ref().map(margins),
            margins_proven: scores.as_ref().map(are_exact),
            target: *target,
        }
    }
}

fn certainty(proven: bool) -> &'static str {
    if proven { "proven" } else { "unproven" }
}

fn in_one_line(report: &Report, best: &str) -> String {
    let Report { margin, proven, line, .. } = report;
    let mut text = format!("{best}\t{margin:+}\t{}\t{line}", certainty(*proven));
    if let Some(margins) = &report.margins {
        let cell = |margin: &Option<i32>| margin.map_or("-".into(), |margin| format!("{margin:+}"));
        let cells: Vec<_> = margins.iter().map(cell).collect();
        text += &format!("\t{}", cells.join(","));
    }
    if let Some(target) = report.target {
        text += &format!("\t{}", <&str>::from(target));
    }
    text
}

fn in_full(
    position: &Position,
    names: &Names,
    best: &str,
    report: &Report,
    findings: &Findings,
) -> String {
    let Report { margin, bounds: [least, most], line, nodes, seconds, .. } = report;
    let score = findings.solution.score;
    let mover = position.mover().expect("a position with a best pit has a mover");
    let mut lines = vec![
        diagram(position, names),
        String::new(),
        format!("To move   {mover:?}"),
        format!("Best pit  {best}"),
        format!("Margin    {margin:+}, {}: {}", certainty(score.proven), coach::outlook(score)),
    ];
    if !score.proven {
        lines.push(format!("Proved    from {least:+} to {most:+}"));
    }
    if let Some(target) = report.target {
        lines.push(format!("Target    {}", <&str>::from(target)));
    }
    if report.line_cut {
        lines.push(format!("Line      {line} ({CUT_SHORT})"));
    } else {
        lines.push(format!("Line      {line}"));
    }
    lines.push(format!("Searched  {nodes} positions in {seconds:.2} s"));
    if let Some(scores) = findings.scores {
        lines.push("\nPit  Margin".into());
        for (pit, score) in position.pits().zip(scores) {
            lines.push(pit_row(position, names, mover, pit, score));
        }
    }
    lines.join("\n")
}

fn pit_row(
    position: &Position,
    names: &Names,
    mover: Side,
    pit: Pit,
    score: Option<Score>,
) -> String {
    let label = names.pit(mover, pit);
    let has_stones = position.stones(Place::Pit(mover, pit)) > 0;
    match score {
        Some(Score { margin, proven, .. }) => {
            format!("{label:>3}  {margin:>+6}  {}", certainty(proven))
        }
        None if has_stones => format!("{label:>3}  does not reach the empty row"),
        None => format!("{label:>3}   empty"),
    }
}
