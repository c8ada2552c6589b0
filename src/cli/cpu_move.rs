//! `mancala move`

use anyhow::Result;
use chacha20::ChaCha12Rng;
use mancala_tui::cpu::{Cpu, Level, Limit};
use mancala_tui::engine::{Error, Game, Pit};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::flags::{MasterFlags, RuleFlags, named};
use super::output::print;
use super::positions::Positions;
use crate::game::{AdaptiveLevel, CpuLevel};
use crate::text::named::Named;
use crate::words::{Names, Notation};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    positions: Positions,
    /// Who chooses [default: easy]
    #[arg(long, value_parser = named::<Chooser>(), ignore_case = true)]
    level: Option<Chooser>,
    /// Make the choice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    master: MasterFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

/// A level of the CPU, or blind chance to measure the levels against.
#[derive(Clone, Copy, PartialEq)]
pub enum Chooser {
    Random,
    Level(Level),
    Adaptive(AdaptiveLevel),
}

impl Named for Chooser {
    fn all() -> Vec<Self> {
        let mut all: Vec<_> = Level::all().into_iter().map(Self::Level).collect();
        all.extend([Self::Adaptive(AdaptiveLevel::default()), Self::Random]);
        all
    }

    fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Adaptive(_) => CpuLevel::Adaptive.name(),
            Self::Level(level) => level.name(),
        }
    }
}

impl Chooser {
    pub fn choose(self, cpu: &mut Cpu, game: &Game, rng: &mut ChaCha12Rng) -> Result<Pit, Error> {
        match self {
            Self::Random => game.position().legal_pits().choose(rng).ok_or(Error::GameOver),
            Self::Level(level) => cpu.choose_in(level, game, rng.random(), &Limit::none()),
            Self::Adaptive(adaptive) => {
                adaptive.strength.choose(cpu, game, rng.random(), &Limit::none())
            }
        }
    }
}

pub fn run(arguments: &Arguments, notation: Option<Notation>) -> Result<()> {
    let usual = arguments.rules.beside(arguments.positions.position.as_deref()).standard()?;
    let chooser = arguments.level.unwrap_or(Chooser::Level(Level::Easy));
    let mut rng = ChaCha12Rng::seed_from_u64(arguments.seed.unwrap_or_else(rand::random));
    let mut cpu = arguments.master.cpu();
    let names =
        Names::compass(usual.start().variant()).in_notation(notation.unwrap_or(Notation::Columns));
    arguments.positions.each(&usual, notation, |game| {
        let pit = chooser.choose(&mut cpu, game, &mut rng)?;
        print(names.written(&game.preview(pit)?))
    })
}
