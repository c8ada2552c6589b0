//! The flags that choose the game, its rules and its start.

use std::ffi::OsStr;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use mancala_tui::engine::{CaptureStyle, Position, Preset, Rules, Side, Variant};

use super::named;
use crate::game::starts::WHERE_FAIR;
use crate::game::{GameSetup, SavedGame, Switches, describe};
use crate::records;
use crate::settings::Settings;
use crate::text::named::Named;

#[derive(clap::Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// Which game to play. The other rule flags are Kalah's
    #[arg(long, value_parser = named::<Variant>(), ignore_case = true)]
    game: Option<Variant>,
    /// A named rule set. The flags below override it
    #[arg(long, value_name = "PRESET", value_parser = PresetParser, ignore_case = true)]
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

/// Only the menu and `play` have these.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Start")]
pub struct StartFlags {
    /// Spread the stones at random, alike for both players (Kalah only)
    #[arg(long)]
    shuffled: bool,
    /// Start from a random board that is a proven draw (Kalah and Avalanche)
    #[arg(long, conflicts_with = "shuffled")]
    fair: bool,
}

impl StartFlags {
    fn given(&self) -> Option<&'static str> {
        self.shuffled.then_some("--shuffled").or(self.fair.then_some("--fair"))
    }
}

impl RuleFlags {
    /// `base` with these flags. A flag of Kalah's asks for Kalah, whichever game `base` names.
    pub fn over(&self, mut base: GameSetup, start: &StartFlags) -> Result<GameSetup> {
        let StartFlags { shuffled, fair } = *start;
        base.game = self.game.unwrap_or(base.game);
        let no_fair_start = format!("there is no fair start under these rules. {WHERE_FAIR}");
        let allows_kalah = self.game.is_none_or(|game| describe(game).has_switches);
        ensure!(!fair || allows_kalah, no_fair_start);
        if let Some(flag) = self.kalah_flag().or(start.given()) {
            ensure!(
                allows_kalah,
                "{flag} is for Kalah only, and cannot go with --game {}",
                base.game.name()
            );
            base.game = Variant::Kalah;
        }
        if let Some(preset) = self.rules {
            base.switches = preset.rules().into();
        }
        let switches = Switches {
            simple_mode: self.simple_mode.unwrap_or(base.switches.simple_mode),
            capture_mode: self.capture_mode.unwrap_or(base.switches.capture_mode),
            capture_style: self.capture_style.unwrap_or(base.switches.capture_style),
            both_stores: self.both_stores.unwrap_or(base.switches.both_stores),
        };
        let settings = GameSetup {
            switches,
            stones: self.stones.unwrap_or(base.stones),
            shuffled: shuffled || base.shuffled,
            fair: fair || base.fair && !shuffled && self.stones.is_none(),
            ..base
        };
        ensure!(!fair || settings.has_fair_starts(), no_fair_start);
        ensure!(
            !fair || self.stones.is_none_or(|stones| stones == 4),
            "there is no fair start with other than 48 stones, so leave out --stones"
        );
        Ok(settings)
    }

    /// With no flag, a position's own form may tell its game.
    pub fn beside(&self, position: Option<&str>) -> Self {
        let told =
            position.and_then(records::game_of_position).filter(|_| *self == Self::default());
        Self { game: self.game.or(told), ..self.clone() }
    }

    /// Whether a game was begun as these flags ask.
    pub fn allow(&self, saved: &SavedGame) -> bool {
        let asked =
            self.over(Settings::default().rules.under(saved.ruleset), &StartFlags::default());
        let in_a_row = |each: u8| each * saved.start.pits().count() as u8;
        asked.is_ok_and(|it| it.ruleset() == saved.ruleset)
            && self.stones.is_none_or(|it| {
                Side::ALL.iter().any(|&side| saved.start.row_total(side) == in_a_row(it))
            })
    }

    fn kalah_flag(&self) -> Option<&'static str> {
        let flags = [
            self.rules.and(Some("--rules")),
            self.simple_mode.and(Some("--simple-mode")),
            self.capture_mode.and(Some("--capture-mode")),
            self.capture_style.and(Some("--capture-style")),
            self.both_stores.and(Some("--both-stores")),
            self.stones.and(Some("--stones")),
        ];
        flags.into_iter().flatten().next()
    }

    /// The rules and the start for a command that ignores the user's settings.
    pub fn standard(&self) -> Result<(Rules, Position)> {
        let settings = self.over(Settings::default().rules, &StartFlags::default())?;
        Ok((settings.ruleset().rules(), settings.start(0)))
    }
}

/// Parses a preset, and sends the name of another game to `--game`.
#[derive(Clone)]
struct PresetParser;

impl TypedValueParser for PresetParser {
    type Value = Preset;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Preset, clap::Error> {
        named().parse_ref(command, argument, value).map_err(|error| {
            let Some(game) = value.to_str().and_then(Variant::from_name) else { return error };
            let advice = format!("--rules takes a preset of Kalah; use --game {}\n", game.name());
            clap::Error::raw(ErrorKind::InvalidValue, advice).with_cmd(command)
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Preset::names().into_iter().map(PossibleValue::new)))
    }
}

fn stones(text: &str) -> Result<u8, String> {
    let stones = text.parse().map_err(|_| "expected a number of stones from 1 to 10")?;
    Position::start(stones).map(|_| stones).map_err(|error| error.to_string())
}
