//! `mancala match`

use anyhow::Result;
use chacha20::ChaCha12Rng;
use mancala_tui::cpu::Cpu;
use mancala_tui::engine::{Game, Side};
use rand::SeedableRng;
use serde::Serialize;

use super::cpu_move::Chooser;
use super::flags::{MasterFlags, RuleFlags, named};
use super::output::print;
use super::progress_bar;
use crate::game::Outcome;
use crate::text::named::Named;

/// Each pair of games starts after this many random sowings.
const OPENING_SOWINGS: usize = 4;
/// Standard deviations in a 95% interval.
const Z: f64 = 1.96;

#[derive(clap::Args)]
pub struct Arguments {
    /// The level whose results are reported
    #[arg(value_name = "LEVEL", value_parser = named::<Chooser>(), ignore_case = true)]
    first: Chooser,
    /// The level that it plays against
    #[arg(value_name = "LEVEL", value_parser = named::<Chooser>(), ignore_case = true)]
    second: Chooser,
    /// Each random opening is played twice, once from each side
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Make the match repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    master: MasterFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

/// From the first level's side.
#[derive(Serialize)]
struct Report {
    games: u32,
    wins: u32,
    draws: u32,
    losses: u32,
    mean_margin: f64,
    /// A win counts 1 and a draw a half.
    score: f64,
    /// Where the true score lies, with 95% confidence.
    interval: [f64; 2],
}

impl Report {
    fn new(margins: &[i32]) -> Self {
        let games = margins.len() as u32;
        let with_sign =
            |sign| margins.iter().filter(|margin| margin.signum() == sign).count() as u32;
        let wins = with_sign(1);
        let draws = with_sign(0);
        let losses = with_sign(-1);
        let mean_margin = margins.iter().copied().map(f64::from).sum::<f64>() / f64::from(games);
        let score = (f64::from(wins) + f64::from(draws) / 2.0) / f64::from(games);
        let interval = wilson_interval(score, games.into());
        Self { games, wins, draws, losses, mean_margin, score, interval }
    }

    fn in_words(&self, first: &str, second: &str) -> String {
        let Self { wins, draws, losses, mean_margin, .. } = self;
        let score = 100.0 * self.score;
        let [low, high] = self.interval.map(|share| 100.0 * share);
        format!(
            "{first} against {second}: wins {wins}, draws {draws}, losses {losses}\n\
             Score {score:.1}% (95% confidence interval {low:.1}% to {high:.1}%), \
             mean margin {mean_margin:+.1}"
        )
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let report = Report::new(&play_games(arguments)?);
    if arguments.json {
        print(serde_json::to_string(&report)?)
    } else {
        print(report.in_words(arguments.first.name(), arguments.second.name()))
    }
}

/// The first level's margin in each game. It plays South and North by turns.
fn play_games(arguments: &Arguments) -> Result<Vec<i32>> {
    let Arguments { mut first, mut second, games, .. } = *arguments;
    let usual = arguments.rules.standard()?;
    let mut rng = ChaCha12Rng::seed_from_u64(arguments.seed.unwrap_or_else(rand::random));
    let mut cpu = arguments.master.cpu();
    let bar = progress_bar::bar(games.into(), "games");
    let mut margins = Vec::new();
    let mut opening = usual.clone();
    for side in Side::ALL.into_iter().cycle().take(games as usize) {
        if side == Side::South {
            opening = random_opening(&mut cpu, usual.clone(), &mut rng)?;
        }
        let mut game = opening.clone();
        while let Some(mover) = game.position().mover() {
            let chooser = if mover == side { first } else { second };
            game.play(chooser.choose(&mut cpu, &game, &mut rng)?)?;
        }
        margins.push(game.position().margin(side));
        if let Some(outcome) = Outcome::of(game.position(), None) {
            adapt(&mut first, outcome, !side);
            adapt(&mut second, outcome, side);
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(margins)
}

/// The adaptive level follows its opponent's results.
fn adapt(chooser: &mut Chooser, outcome: Outcome, opponent: Side) {
    if let Chooser::Adaptive(adaptive) = chooser {
        *adaptive = adaptive.after(outcome, opponent);
    }
}

fn random_opening(cpu: &mut Cpu, mut game: Game, rng: &mut ChaCha12Rng) -> Result<Game> {
    for _ in 0..OPENING_SOWINGS {
        let pit = Chooser::Random.choose(cpu, &game, rng)?;
        let sowing = game.play(pit)?;
        // The levels must be left a game to play.
        if sowing.ending.is_some() {
            game.undo();
        }
    }
    Ok(game)
}

/// Unlike the usual interval, Wilson's holds for scores near 0 and 1.
fn wilson_interval(score: f64, games: f64) -> [f64; 2] {
    let pull = Z * Z / games;
    let spread = Z * ((score * (1.0 - score) + pull / 4.0) / games).sqrt();
    [-spread, spread].map(|spread| ((score + pull / 2.0 + spread) / (1.0 + pull)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_interval_is_wilsons() {
        let in_thousandths =
            |score| super::wilson_interval(score, 100.0).map(|x| (x * 1000.0).round());
        assert_eq!(in_thousandths(0.5), [404.0, 596.0]);
        assert_eq!(in_thousandths(1.0), [963.0, 1000.0]);
    }
}
