//! Flags that several commands share.

mod rules;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mancala_tui::cpu::Cpu;

pub use self::rules::{RuleFlags, StartFlags};
use crate::settings::Pictures;
use crate::text;
use crate::text::named::Named;
use crate::words::Notation;

/// Only the menu and the games have these.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Screen")]
pub struct ScreenFlags {
    /// Read and save settings in this file instead of your own
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
    /// Draw the board as a true picture, where the terminal can
    #[arg(long, value_name = "WHEN", value_parser = named::<Pictures>(), ignore_case = true)]
    pub pictures: Option<Pictures>,
    /// From the flag that every command has.
    #[arg(skip)]
    pub notation: Option<Notation>,
}

impl ScreenFlags {
    /// These flags, from after the command, over those that stood before it.
    pub fn or(&self, earlier: Self) -> Self {
        Self {
            config: self.config.clone().or(earlier.config),
            ascii: self.ascii || earlier.ascii,
            pictures: self.pictures.or(earlier.pictures),
            notation: earlier.notation,
        }
    }
}

#[derive(clap::Args)]
pub struct ThreadFlag {
    /// Search on up to this many threads [default and most: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl ThreadFlag {
    pub fn cpu(&self) -> Cpu {
        match self.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
            Some(threads) => Cpu::default().with_threads(threads),
            None => Cpu::default(),
        }
    }
}

#[derive(clap::Args)]
pub struct MasterFlags {
    /// How long master may think about a move [default: 0.85]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    #[command(flatten)]
    threads: ThreadFlag,
}

impl MasterFlags {
    pub fn cpu(&self) -> Cpu {
        let cpu = self.threads.cpu();
        match self.time {
            Some(time) => cpu.with_thinking_time(time),
            None => cpu,
        }
    }
}

/// Parses a choice by its name, and lists the names in the help.
pub fn named<T: Named>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::names()).try_map(|name| T::from_name(&name).ok_or("unknown name"))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, like 2.5")
}

pub fn name(text: &str) -> Result<String, &'static str> {
    text::name(text).ok_or("a name needs something to show")
}
