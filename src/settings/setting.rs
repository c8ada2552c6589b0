//! What the panel and the file do with a setting, by its row of the table.

use mancala_tui::engine::Side;
use toml::Value;

use super::document::unquoted;
use super::table::Setting;
use super::theme::Themes;
use super::values::Settings;
use crate::game::{ClubNotation, Switch, describe};
use crate::text::named::Named;

impl Setting {
    pub fn label(self) -> &'static str {
        self.row().label
    }

    /// Whether it changes [`Settings::rules`].
    pub fn is_rule(self) -> bool {
        self.row().section == "rules"
    }

    /// Whether it makes any difference in the chosen game, as the other settings stand.
    pub fn has_effect(self, settings: &Settings) -> bool {
        let rules = settings.rules;
        match self {
            Self::Game => true,
            _ if self.is_rule() && !rules.has_switches() => false,
            Self::Rule(switch) => rules.switches.heed(switch),
            Self::Stones => !rules.starts_fair(),
            Self::Notation => describe(rules.game).notation != ClubNotation::Columns,
            _ => true,
        }
    }

    /// Whose name it is, if it is one. A name is typed.
    pub fn name_of(self) -> Option<Side> {
        match self {
            Self::BottomName => Some(Side::South),
            Self::TopName => Some(Side::North),
            _ => None,
        }
    }

    /// The state of a switch.
    pub fn switch(self, settings: &Settings) -> Option<bool> {
        self.row().switch(settings)
    }

    /// As the panel shows it. Two players are called by their names, as neither is "you".
    pub fn value(self, settings: &Settings, two_players: bool) -> String {
        if two_players
            && self == Self::First
            && let Some(name) = settings.game.starter()
        {
            return name.into();
        }
        match (self.row().shown, self.name_of(), self.written(settings)) {
            (Some(shown), ..) => shown(settings),
            (_, Some(side), _) => settings.game.names[side as usize].clone(),
            (.., Some(Value::Boolean(is_on))) => is_on.name().into(),
            (.., value) => value.as_ref().map(unquoted).unwrap_or_default(),
        }
    }

    /// What it does at its present value.
    pub fn about(self, settings: &Settings, two_players: bool) -> String {
        if !two_players || self != Self::First {
            return (self.row().about)(settings);
        }
        let [bottom, top] = &settings.game.names;
        match settings.game.starter() {
            Some(name) => format!("{name} moves first. Going first helps."),
            None => format!("{bottom} and {top} take turns to start a game."),
        }
    }

    /// Takes the next or the previous value.
    pub fn step(self, step: isize, settings: &mut Settings, themes: &Themes) {
        match self.row().step {
            Some(own_step) => own_step(settings, step),
            None => self.row().field.step(step, settings, themes),
        }
    }

    pub(super) fn in_file() -> impl Iterator<Item = Self> {
        Self::all().filter(|setting| !setting.row().key.is_empty())
    }

    /// The settings whose keys hold a change to this one.
    pub(super) fn saved_as(self) -> Vec<Self> {
        match self {
            Self::HarderCpu | Self::Level => vec![Self::HarderCpu, Self::Level, Self::LevelBefore],
            Self::Child => {
                let display = vec![Self::Warnings, Self::ShortWords, Self::Speed];
                let adult = vec![Self::AdultLevel, Self::AdultSpeed, Self::AdultWarnings];
                [Self::Level.saved_as(), display, adult].concat()
            }
            Self::Game => {
                vec![self, Self::Rule(Switch::SimpleMode), Self::Rule(Switch::CaptureMode)]
            }
            Self::Start => vec![Self::Shuffled, Self::Fair],
            Self::Preset => Switch::all().map(Self::Rule).collect(),
            _ => vec![self],
        }
    }

    /// Takes a value from the file or, if it is not allowed, says what is.
    pub(super) fn read(
        self,
        value: &Value,
        all: &mut Settings,
        themes: &Themes,
    ) -> Result<(), String> {
        self.row().field.read(value, all, themes)
    }

    /// As the file holds it, unless it is unset.
    pub(super) fn written(self, settings: &Settings) -> Option<Value> {
        self.row().field.written(settings)
    }
}
