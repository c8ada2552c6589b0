//! `mancala solve`

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::Result;
use mancala_tui::cpu::{Cpu, Limit, Score, Solution};
use mancala_tui::engine::{Error, Game, Pit, Position};
use serde::Serialize;

use super::flags::{self, RuleFlags};
use super::positions::{self, STANDARD_INPUT};
use super::progress::Watch;
use crate::app::coach;
use crate::task::Scores;
use crate::ui::diagram;

/// With everything else, the program then stays within 512 MiB.
const TABLE_MEBIBYTES: u16 = 484;
const CUT_SHORT: &str = "cut short by the time limit";

#[derive(clap::Args)]
pub struct Arguments {
    /// The start if left out, or - to read one from each line
    position: Option<String>,
    /// Play these moves first, like "3-6 5"
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Score every pit
    #[arg(long)]
    all: bool,
    /// Stop after this long, with the best so far
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// Search on up to this many threads [default and most: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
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
    line: String,
    /// Whether time ran out before a proven line reached the end of the game.
    line_cut: bool,
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    margins: Option<[Option<i32>; 6]>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (rules, start) = arguments.rules.standard()?;
    let mut cpu = Cpu::new(rules).with_memory(TABLE_MEBIBYTES).with_book(!arguments.no_book);
    if let Some(threads) = arguments.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
        cpu = cpu.with_threads(threads);
    }
    let watch = Watch::new()?;
    positions::each(arguments.position.as_deref(), start, |position| {
        let moves = arguments.moves.as_deref().unwrap_or_default();
        let position = *positions::played(rules, position, moves)?.position();
        let (started, limit) = (Instant::now(), Limit::none());
        let (solution, scores) =
            watch.over(&limit, || search(&mut cpu, &position, arguments, &limit))?;

        let mut line = Game::new(rules, position);
        line.play_all(&solution.line)?;
        let report = Report {
            best: solution.best.number(),
            margin: solution.score.margin,
            proven: solution.score.proven
                && scores.iter().flatten().flatten().all(|score| score.proven),
            at_least: solution.score.at_least,
            line: line.notation(),
            line_cut: solution.score.proven && line.position().mover().is_some(),
            nodes: limit.nodes(),
            seconds: started.elapsed().as_micros() as f64 / 1e6,
            margins: scores.map(|scores| std::array::from_fn(|pit| Some(scores[pit]?.margin))),
        };
        if report.line_cut
            && !arguments.json
            && arguments.position.as_deref() == Some(STANDARD_INPUT)
        {
            eprintln!("mancala: the line from {position} is {CUT_SHORT}");
        }
        super::print(if arguments.json {
            serde_json::to_string(&report)?
        } else if arguments.position.as_deref() == Some(STANDARD_INPUT) {
            in_one_line(&report)
        } else {
            in_full(&position, &report, solution.score, scores)
        })?;
        if watch.was_interrupted() {
            std::process::exit(0);
        }
        Ok(())
    })
}

fn search(
    cpu: &mut Cpu,
    position: &Position,
    arguments: &Arguments,
    limit: &Limit,
) -> Result<(Solution, Option<Scores>), Error> {
    let within =
        |part| arguments.time.map_or(limit.clone(), |time| limit.within(time.mul_f64(part)));
    let (half, whole) = (within(0.5), within(1.0));
    if !arguments.all {
        return Ok((cpu.solve(position, &whole)?, None));
    }
    let mut solution = cpu.solve(position, &half)?;
    let mut scores = cpu.analyze_in(&Game::new(cpu.rules(), *position), &whole, |_| {})?;
    if !solution.score.proven && scores.iter().flatten().all(|score| score.proven) {
        solution = cpu.solve(position, &whole)?;
    }
    if solution.score.proven {
        // An estimate for another pit must not seem to beat the proven best.
        scores
            .iter_mut()
            .flatten()
            .for_each(|score| score.margin = score.margin.min(solution.score.margin));
        scores[solution.best.index()] = Some(solution.score);
        return Ok((solution, Some(scores)));
    }
    let scored = Pit::ALL.into_iter().zip(scores).filter_map(|(pit, score)| Some((pit, score?)));
    if let Some((best, score)) =
        scored.max_by_key(|&(pit, score)| (score.margin, pit == solution.best))
    {
        if best != solution.best {
            (solution.best, solution.line) = (best, vec![best]);
        }
        solution.score = score;
        solution.score.proven = scores.iter().flatten().all(|score| score.proven);
    }
    Ok((solution, Some(scores)))
}

fn certainty(proven: bool) -> &'static str {
    if proven { "proven" } else { "unproven" }
}

fn in_one_line(report: &Report) -> String {
    let Report { best, margin, proven, line, .. } = report;
    let cell = |margin: Option<i32>| margin.map_or("-".into(), |margin| format!("{margin:+}"));
    let margins = report.margins.map(|margins| format!("\t{}", margins.map(cell).join(",")));
    format!("{best}\t{margin:+}\t{}\t{line}{}", certainty(*proven), margins.unwrap_or_default())
}

fn in_full(position: &Position, report: &Report, score: Score, scores: Option<Scores>) -> String {
    let Report { best, margin, line, nodes, seconds, .. } = report;
    let mover = position.mover().map_or(String::new(), |side| format!("{side:?}"));
    let mut lines = vec![
        diagram(position, ["South", "North"]),
        String::new(),
        format!("To move   {mover}"),
        format!("Best pit  {best}"),
        format!("Margin    {margin:+}, {}: {}", certainty(score.proven), coach::outlook(score)),
        format!(
            "Line      {line}{}",
            if report.line_cut { format!(" ({CUT_SHORT})") } else { String::new() }
        ),
        format!("Searched  {nodes} positions in {seconds:.2} s"),
    ];
    if let Some(scores) = scores {
        lines.push("\nPit  Margin".into());
        lines.extend(Pit::ALL.into_iter().zip(scores).map(|(pit, score)| match score {
            Some(Score { margin, proven, .. }) => {
                format!("{pit:>3}  {margin:>+6}  {}", certainty(proven))
            }
            None => format!("{pit:>3}   empty"),
        }));
    }
    lines.join("\n")
}
