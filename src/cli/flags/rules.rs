//! The flags that choose the game, its rules and its start.

use std::ffi::OsStr;

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command};
use mancala_tui::engine::{Game, Position, Preset, Side, Variant};

use super::named;
use crate::game::starts::WHERE_FAIR;
use crate::game::{Chosen, GameSetup, SavedGame, Switch, Switches, describe};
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
    #[command(flatten)]
    switches: SwitchFlags,
    /// Stones in each pit at the start, 1 to 10
    #[arg(long, value_name = "N", value_parser = stones, allow_negative_numbers = true)]
    stones: Option<u8>,
}

/// A flag for each row of the table of switches. It holds those that were given.
#[derive(Clone, Default, PartialEq)]
struct SwitchFlags(Vec<Chosen>);

impl clap::Args for SwitchFlags {
    fn augment_args(command: Command) -> Command {
        command.args(Switch::all().map(|switch| {
            let row = switch.row();
            let flag = Arg::new(row.key).long(row.flag).help(row.summary).value_name("VALUE");
            flag.value_parser(PossibleValuesParser::new(switch.names())).ignore_case(true)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SwitchFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |it: Switch| it.choice_named(matches.get_one::<String>(it.row().key)?);
        Ok(Self(Switch::all().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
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
    fn first_given(&self) -> Option<&'static str> {
        if self.shuffled {
            Some("shuffled")
        } else if self.fair {
            Some("fair")
        } else {
            None
        }
    }
}

impl RuleFlags {
    /// `base` with these flags.
    pub fn over(&self, base: GameSetup, start: &StartFlags) -> Result<GameSetup> {
        let no_fair_start = format!("there is no fair start under these rules. {WHERE_FAIR}");
        ensure!(!start.fair || self.game_without_switches().is_none(), no_fair_start);
        // A fair start would overrule these flags, so they turn it off.
        let asks_for_other_start = start.shuffled || self.stones.is_some();
        let setup = GameSetup {
            game: self.game_over(base.game, start)?,
            switches: self.switches_over(base.switches),
            stones: self.stones.unwrap_or(base.stones),
            shuffled: start.shuffled || base.shuffled,
            fair: start.fair || (base.fair && !asks_for_other_start),
        };
        if start.fair {
            ensure!(setup.has_fair_starts(), no_fair_start);
            ensure!(
                self.stones.is_none_or(|stones| stones == 4),
                "there is no fair start with other than 48 stones, so leave out --stones"
            );
        }
        Ok(setup)
    }

    /// Only the default game has switches and a choice of start, so a flag for one of those asks
    /// for that game, whatever `base` is.
    fn game_over(&self, base: Variant, start: &StartFlags) -> Result<Variant> {
        let Some(flag) = self.first_switch_given().or(start.first_given()) else {
            return Ok(self.game.unwrap_or(base));
        };
        if let Some(other) = self.game_without_switches() {
            let title = describe(Variant::default()).title;
            bail!("--{flag} is for {title} only, and cannot go with --game {}", other.name());
        }
        Ok(Variant::default())
    }

    /// The game that `--game` names, if it has no switches.
    fn game_without_switches(&self) -> Option<Variant> {
        self.game.filter(|&game| !describe(game).has_switches)
    }

    fn switches_over(&self, base: Switches) -> Switches {
        let base = self.rules.map_or(base, |preset| preset.rules().into());
        self.switches.0.iter().copied().fold(base, Switches::with)
    }

    /// With no flag, a position's own form may tell its game.
    pub fn beside(&self, position: Option<&str>) -> Self {
        if *self != Self::default() {
            return self.clone();
        }
        Self { game: position.and_then(records::game_of_position), ..Self::default() }
    }

    /// Whether a game was begun as these flags ask.
    pub fn allow(&self, saved: &SavedGame) -> bool {
        let base = Settings::default().rules.under(saved.ruleset);
        let Ok(asked) = self.over(base, &StartFlags::default()) else { return false };
        let began_with = |stones: u8| {
            let in_a_row = stones * saved.start.pits().count() as u8;
            Side::ALL.iter().any(|&side| saved.start.row_total(side) == in_a_row)
        };
        asked.ruleset() == saved.ruleset && self.stones.is_none_or(began_with)
    }

    fn first_switch_given(&self) -> Option<&'static str> {
        let switch = self.switches.0.first().map(|chosen| chosen.switch().row().flag);
        self.rules.and(Some("rules")).or(switch).or(self.stones.and(Some("stones")))
    }

    /// The game at its start, for a command that ignores the user's settings.
    pub fn standard(&self) -> Result<Game> {
        let setup = self.over(Settings::default().rules, &StartFlags::default())?;
        Ok(setup.ruleset().game(setup.start(0)))
    }
}

/// Parses a preset, and sends the name of another game to `--game`.
#[derive(Clone)]
struct PresetParser;

impl TypedValueParser for PresetParser {
    type Value = Preset;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Preset, clap::Error> {
        named().parse_ref(command, argument, value).map_err(|error| {
            let Some(game) = value.to_str().and_then(Variant::from_name) else { return error };
            let title = describe(Variant::default()).title;
            let advice = format!("--rules takes a preset of {title}; use --game {}\n", game.name());
            clap::Error::raw(ErrorKind::InvalidValue, advice).with_cmd(command)
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Preset::names().into_iter().map(PossibleValue::new)))
    }
}

fn stones(text: &str) -> Result<u8, String> {
    let stones = text.parse().map_err(|_| "expected a number of stones from 1 to 10")?;
    Position::start(stones).map_err(|error| error.to_string())?;
    Ok(stones)
}
