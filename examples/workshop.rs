//! Remakes the computed files in `assets/`. See "Remaking the assets" in docs/cpu.md.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use mancala_tui::cpu::Limit;
use mancala_tui::cpu::workshop::{self, Scope, Training};
use mancala_tui::engine::{CaptureStyle, LastStones, Preset, Rules, Ruleset};

#[derive(Parser)]
enum Recipe {
    /// Solves the openings of four-stone Kalah
    Kalah { file: PathBuf },
    /// Solves the openings of Turkish Mangala
    Mangala { file: PathBuf },
    /// Solves the openings of four-stone Kalah without captures
    NoCapture { file: PathBuf },
    /// Solves the first turns of four-stone Avalanche
    Avalanche { file: PathBuf },
    /// Copies the best lines of six-stone Kalah from the checkpoints in a folder
    SixStones { file: PathBuf, proofs: PathBuf },
    /// Solves the first turn of each rule set
    Starts {
        file: PathBuf,
        /// The time for each start
        #[arg(long, default_value_t = 30)]
        seconds: u64,
        /// The most stones in a pit
        #[arg(long, default_value_t = 4)]
        stones: u8,
    },
    /// Makes the tables of endings for Oware and Toguz Kumalak
    Endings { folder: PathBuf },
    /// Finds starts that are proven draws
    Fair { file: PathBuf },
    /// Adds the puzzles that a file lacks, from games that the CPU plays against itself
    Puzzles {
        file: PathBuf,
        /// Find only those of this preset or game
        #[arg(long)]
        only: Option<String>,
    },
    /// Prints the spread that turns a game's margins into chances of winning
    Chances {
        family: Family,
        #[arg(long, default_value_t = 150)]
        games: u64,
    },
    /// Trains the network of one family of rule sets further
    Train {
        family: Family,
        file: PathBuf,
        #[arg(long, default_value_t = 3)]
        rounds: u64,
        /// The time spent gathering samples in each round
        #[arg(long, default_value_t = 150)]
        seconds: u64,
        /// The most stones in the table of endings
        #[arg(long, default_value_t = 26)]
        tabled: usize,
        /// Train the network that values boards, and not the one that orders moves
        #[arg(long)]
        values: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Family {
    Capture,
    EmptyCapture,
    NoCapture,
    Relay,
    Finisher,
    Nobody,
    NoCaptureFinisher,
    NoCaptureNobody,
    RelayFinisher,
    RelayNobody,
    Mangala,
    Oware,
    Toguz,
}

impl Family {
    /// The game that this family's network is mostly trained on.
    fn ruleset(self) -> Ruleset {
        let usual = Rules::default();
        let no_capture = Preset::NoCapture.rules();
        let relay = Preset::Avalanche.rules();
        match self {
            Self::Capture => Ruleset::Kalah(usual),
            Self::EmptyCapture => Ruleset::Kalah(usual.with_capture(Some(CaptureStyle::Empty))),
            Self::NoCapture => Ruleset::Kalah(no_capture),
            Self::Relay => Ruleset::Kalah(relay),
            Self::Finisher => Ruleset::Kalah(usual.with_last_stones(LastStones::Finisher)),
            Self::Nobody => Ruleset::Kalah(usual.with_last_stones(LastStones::Nobody)),
            Self::NoCaptureFinisher => {
                Ruleset::Kalah(no_capture.with_last_stones(LastStones::Finisher))
            }
            Self::NoCaptureNobody => {
                Ruleset::Kalah(no_capture.with_last_stones(LastStones::Nobody))
            }
            Self::RelayFinisher => Ruleset::Kalah(relay.with_last_stones(LastStones::Finisher)),
            Self::RelayNobody => Ruleset::Kalah(relay.with_last_stones(LastStones::Nobody)),
            Self::Mangala => Ruleset::Mangala,
            Self::Oware => Ruleset::Oware,
            Self::Toguz => Ruleset::Toguz,
        }
    }
}

fn main() -> io::Result<()> {
    let report = |line: &str| eprintln!("{line}");
    let scope = |stones| Scope { stones, limit: Limit::none(), report: &report };
    match Recipe::parse() {
        Recipe::Kalah { file } => fs::write(file, workshop::kalah_book(&scope(4))),
        Recipe::Mangala { file } => fs::write(file, workshop::mangala_book(&scope(4))),
        Recipe::NoCapture { file } => fs::write(file, workshop::no_capture_book(&scope(4))),
        Recipe::Avalanche { file } => fs::write(file, workshop::avalanche_book(&scope(4))),
        Recipe::SixStones { file, proofs } => {
            let standard = fs::read_to_string(proofs.join("six-stones-standard.tsv"))?;
            let empty = fs::read_to_string(proofs.join("six-stones-empty.tsv"))?;
            let book = workshop::six_stones_book(&standard, &empty, &scope(6));
            fs::write(file, book.map_err(io::Error::other)?)
        }
        Recipe::Starts { file, seconds, stones } => {
            fs::write(file, workshop::starts_book(Duration::from_secs(seconds), &scope(stones)))
        }
        Recipe::Endings { folder } => {
            let [oware, toguz] = workshop::endings();
            fs::write(folder.join("oware.bin"), oware)?;
            fs::write(folder.join("toguz.bin"), toguz)
        }
        Recipe::Fair { file } => fs::write(file, workshop::fair_starts(52, 4, &report)),
        Recipe::Puzzles { file, only } => {
            let old = fs::read_to_string(&file)?;
            fs::write(file, workshop::puzzles(&old, only.as_deref(), usize::MAX, &report))
        }
        Recipe::Chances { family, games } => {
            let variant = family.ruleset().variant();
            writeln!(io::stdout(), "{}", workshop::chances(variant, games))
        }
        Recipe::Train { family, file, rounds, seconds, tabled, values } => {
            let time = Duration::from_secs(seconds);
            let training = Training { rounds, time, most_tabled: tabled, values, report: &report };
            fs::write(file, workshop::train(family.ruleset(), &training))
        }
    }
}
