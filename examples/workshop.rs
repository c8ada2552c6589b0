//! Remakes the CPU's files in `assets/`. See "Remaking the book and the networks" in docs/cpu.md.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use mancala_tui::cpu::workshop;
use mancala_tui::engine::{CaptureStyle, Preset, Rules};

#[derive(Parser)]
enum Recipe {
    /// Solves the openings of four-stone Kalah
    Book { file: PathBuf },
    /// Trains the networks of one family of rule sets further
    Train {
        family: Family,
        file: PathBuf,
        #[arg(long, default_value_t = 3)]
        rounds: u64,
        /// The time spent gathering samples in each round
        #[arg(long, default_value_t = 150)]
        seconds: u64,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Family {
    Capture,
    EmptyCapture,
    NoCapture,
    Relay,
}

fn main() -> std::io::Result<()> {
    let report = |line: &str| eprintln!("{line}");
    match Recipe::parse() {
        Recipe::Book { file } => fs::write(file, workshop::book(report)),
        Recipe::Train { family, file, rounds, seconds } => {
            let rules = match family {
                Family::Capture => Preset::Kalah.rules(),
                Family::EmptyCapture => Rules::default().with_capture(Some(CaptureStyle::Empty)),
                Family::NoCapture => Preset::NoCapture.rules(),
                Family::Relay => Preset::Avalanche.rules(),
            };
            fs::write(file, workshop::train(rules, rounds, Duration::from_secs(seconds), report))
        }
    }
}
