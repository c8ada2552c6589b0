//! `mancala solve`

use std::time::{Duration, Instant};

use anyhow::Result;
use mancala_tui::cpu::{Cpu, Limit, Score, Solution};
use mancala_tui::engine::{Error, Game, Place, Position, Side};
use serde::Serialize;

use super::flags::{self, RuleFlags, ThreadFlag};
use super::output::print;
use super::positions::Positions;
use super::progress_bar::Watch;
use crate::coach::{self, Line, Scores};
use crate::ui::diagram;
use crate::words::{self, Names, Notation};

/// With everything else, the program then stays within 512 MiB.
const TABLE_MEBIBYTES: u16 = 484;
const CUT_SHORT: &str = "cut short by the time limit";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    positions: Positions,
    /// Score every pit
    #[arg(long)]
    all: bool,
    /// Stop after this long, with the best so far
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    #[command(flatten)]
    threads: ThreadFlag,
    /// The room for its tables. A long proof is much quicker with more
    #[arg(long, value_name = "MIB", default_value_t = TABLE_MEBIBYTES, value_parser = clap::value_parser!(u16).range(4..))]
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
}

pub fn run(arguments: &Arguments, notation: Notation) -> Result<()> {
    let (rules, start) =
        arguments.rules.beside(arguments.positions.position.as_deref()).standard()?;
    let cpu = arguments.threads.cpu(rules);
    let mut cpu = cpu.with_memory(arguments.memory).with_book(!arguments.no_book);
    let watch = Watch::new()?;
    let names = &Names::compass(start.variant()).in_notation(if arguments.json {
        Notation::Columns
    } else {
        notation
    });
    arguments.positions.each(rules, start, notation, |game| {
        let position = *game.position();
        let (started, limit) = (Instant::now(), Limit::none());
        let (solution, scores) =
            watch.over(&limit, !arguments.all, || search(&mut cpu, game, arguments, &limit))?;

        let played = Line::new(game, &solution.line);
        let (line, is_over) =
            (words::moves(&played.sowings, |it| names.written(it)), played.is_over());
        let best = names.written(&played.sowings[0]);
        let report = Report {
            best: solution.best.number(),
            margin: solution.score.margin,
            proven: solution.score.proven
                && scores.iter().flatten().flatten().all(|score| score.proven),
            at_least: solution.score.at_least,
            bounds: if solution.score.proven {
                [solution.score.margin; 2]
            } else {
                solution.bounds
            },
            line,
            line_cut: solution.score.proven && !is_over,
            nodes: limit.nodes(),
            seconds: started.elapsed().as_micros() as f64 / 1e6,
            margins: scores.map(|scores| {
                position.pits().map(|pit| Some(scores[pit.index()]?.margin)).collect()
            }),
        };
        if report.line_cut && !arguments.json && arguments.positions.are_piped() {
            eprintln!("mancala: the line from {position} is {CUT_SHORT}");
        }
        print(if arguments.json {
            serde_json::to_string(&report)?
        } else if arguments.positions.are_piped() {
            in_one_line(&report, &best)
        } else {
            in_full(&position, names, &best, &report, solution.score, scores)
        })?;
        if watch.was_interrupted() {
            std::process::exit(0);
        }
        Ok(())
    })
}

fn search(
    cpu: &mut Cpu,
    game: &Game,
    arguments: &Arguments,
    limit: &Limit,
) -> Result<(Solution, Option<Scores>), Error> {
    let within =
        |part| arguments.time.map_or(limit.clone(), |time| limit.within(time.mul_f64(part)));
    let (half, whole) = (within(0.5), within(1.0));
    if !arguments.all {
        return Ok((cpu.solve_in(game, &whole)?, None));
    }
    let mut solution = cpu.solve_in(game, &half)?;
    let mut scores = cpu.analyze_in(game, &whole, |_| {})?;
    if !solution.score.proven && scores.iter().flatten().all(|score| score.proven) {
        solution = cpu.solve_in(game, &whole)?;
    }
    if solution.score.proven {
        // An estimate for another pit must not seem to beat the proven best.
        for score in scores.iter_mut().flatten() {
            score.margin = score.margin.min(solution.score.margin);
        }
        scores[solution.best.index()] = Some(solution.score);
        return Ok((solution, Some(scores)));
    }
    let scored = game.position().pits().zip(scores).filter_map(|(pit, score)| Some((pit, score?)));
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

fn in_one_line(report: &Report, best: &str) -> String {
    let Report { margin, proven, line, .. } = report;
    let cell = |margin: &Option<i32>| margin.map_or("-".into(), |margin| format!("{margin:+}"));
    let margins = report
        .margins
        .as_ref()
        .map(|margins| format!("\t{}", margins.iter().map(cell).collect::<Vec<_>>().join(",")));
    format!("{best}\t{margin:+}\t{}\t{line}{}", certainty(*proven), margins.unwrap_or_default())
}

fn in_full(
    position: &Position,
    names: &Names,
    best: &str,
    report: &Report,
    score: Score,
    scores: Option<Scores>,
) -> String {
    let Report { margin, line, nodes, seconds, .. } = report;
    let mover = position.mover().map_or(String::new(), |side| format!("{side:?}"));
    let mut lines = vec![
        diagram(position, names),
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
    if !score.proven {
        lines.insert(5, format!("Proved    from {:+} to {:+}", report.bounds[0], report.bounds[1]));
    }
    if let Some(scores) = scores {
        let has_stones =
            |pit| position.mover().is_some_and(|side| position.stones(Place::Pit(side, pit)) > 0);
        lines.push("\nPit  Margin".into());
        let label = |pit| names.pit(position.mover().unwrap_or(Side::South), pit);
        lines.extend(
            position
                .pits()
                .zip(scores)
                .map(|(pit, score)| (label(pit), has_stones(pit), score))
                .map(|(pit, has_stones, score)| match score {
                    Some(Score { margin, proven, .. }) => {
                        format!("{pit:>3}  {margin:>+6}  {}", certainty(proven))
                    }
                    None if has_stones => format!("{pit:>3}  does not reach the empty row"),
                    None => format!("{pit:>3}   empty"),
                }),
        );
    }
    lines.join("\n")
}
