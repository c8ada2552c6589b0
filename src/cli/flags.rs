//! Flags that several commands share.

use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mancala_tui::engine::{CaptureStyle, Position, Preset, Rules};

use crate::config::{RuleSettings, Settings};
use crate::named::Named;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// A named rule set. The flags below override it
    #[arg(long, value_name = "PRESET", value_parser = named::<Preset>(), ignore_case = true)]
    rules: Option<Preset>,
    /// Off is Avalanche: a last stone that lands on stones sows them on
    #[arg(long, value_name = "SWITCH", value_parser = named::<bool>(), ignore_case = true)]
    simple_mode: Option<bool>,
    /// A last stone in an empty pit of your own captures the stones opposite
    #[arg(long, value_name = "SWITCH", value_parser = named::<bool>(), ignore_case = true)]
    capture_mode: Option<bool>,
    /// What a capture banks, when capture mode is on
    #[arg(long, value_name = "STYLE", value_parser = named::<CaptureStyle>(), ignore_case = true)]
    capture_style: Option<CaptureStyle>,
    /// Sow into the opponent's store too
    #[arg(long, value_name = "SWITCH", value_parser = named::<bool>(), ignore_case = true)]
    both_stores: Option<bool>,
    /// Stones in each pit at the start, 1 to 10
    #[arg(long, value_name = "N", value_parser = stones, allow_negative_numbers = true)]
    stones: Option<u8>,
}

impl RuleFlags {
    pub fn over(&self, mut base: RuleSettings) -> RuleSettings {
        if let Some(preset) = self.rules {
            base.set_rules(preset.rules());
        }
        RuleSettings {
            simple_mode: self.simple_mode.unwrap_or(base.simple_mode),
            capture_mode: self.capture_mode.unwrap_or(base.capture_mode),
            capture_style: self.capture_style.unwrap_or(base.capture_style),
            both_stores: self.both_stores.unwrap_or(base.both_stores),
            stones: self.stones.unwrap_or(base.stones),
            ..base
        }
    }

    /// The rules and the start for a command that ignores the user's settings.
    pub fn standard(&self) -> Result<(Rules, Position)> {
        let settings = self.over(Settings::default().rules);
        Ok((settings.rules(), Position::start(settings.stones)?))
    }
}

/// Parses a choice by its name, and lists the names in the help.
pub fn named<T: Named>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::names()).try_map(|name| T::from_name(&name).ok_or("unknown name"))
}

fn stones(text: &str) -> Result<u8, String> {
    let stones = text.parse().map_err(|_| "expected a number of stones from 1 to 10")?;
    Position::start(stones).map(|_| stones).map_err(|error| error.to_string())
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, like 2.5")
}
