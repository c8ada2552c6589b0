//! What the panel and the file do with a setting, by its row of the table.

use mancala_tui::engine::Side;
use toml::Value;

use super::document::unquoted;
use super::repair::switch;
use super::row::Allowed;
use super::table::Setting;
use super::theme::Themes;
use super::values::Settings;
use crate::game::{ClubNotation, TimeControl, describe};
use crate::text;
use crate::text::named::{Named, cycled};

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
            Self::CaptureStyle => rules.switches.capture_mode,
            Self::Stones => !rules.starts_fair(),
            Self::Notation => describe(rules.game).notation != ClubNotation::Columns,
            _ => true,
        }
    }

    /// Whose name it is, if it is one. A name is typed.
    pub fn name_of(self) -> Option<Side> {
        if let Allowed::Name(side) = self.row().allowed { Some(side) } else { None }
    }

    /// The state of a switch.
    pub fn switch(self, settings: &Settings) -> Option<bool> {
        match self.row().allowed {
            Allowed::Switch => self.row().field.switch(settings),
            _ => None,
        }
    }

    /// As the panel shows it. Two players are called by their names, as neither is "you".
    pub fn value(self, settings: &Settings, two_players: bool) -> String {
        if two_players
            && self == Self::First
            && let Some(name) = settings.game.starter()
        {
            return name.into();
        }
        match self.row().shown {
            Some(shown) => shown(settings),
            None => self.word(settings),
        }
    }

    /// What it does at its present value.
    pub fn about(self, settings: &Settings, two_players: bool) -> String {
        if !two_players || self != Self::First {
            return (self.row().about)(settings).into();
        }
        let [bottom, top] = &settings.game.names;
        match settings.game.starter() {
            Some(name) => format!("{name} moves first. Going first helps."),
            None => format!("{bottom} and {top} take turns to start a game."),
        }
    }

    /// Takes the next or the previous value.
    pub fn step(self, step: isize, settings: &mut Settings, themes: &Themes) {
        let row = self.row();
        if let Some(own_step) = row.step {
            own_step(settings, step);
            return;
        }
        let words = row.allowed.words(themes);
        if !words.is_empty() {
            (row.field.set)(settings, &cycled(&words, &self.word(settings), step));
        }
    }

    pub(super) fn word(self, settings: &Settings) -> String {
        (self.row().field.get)(settings)
    }

    pub(super) fn in_file() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|setting| !setting.row().key.is_empty())
    }

    /// The settings whose keys hold a change to this one.
    pub(super) fn saved_as(self) -> Vec<Self> {
        match self {
            Self::HarderCpu | Self::Level => vec![Self::HarderCpu, Self::Level, Self::LevelBefore],
            Self::Child => {
                [Self::Level.saved_as(), vec![Self::Warnings, Self::ShortWords, Self::Speed]]
                    .concat()
            }
            Self::Start => vec![Self::Shuffled, Self::Fair],
            Self::Preset => {
                vec![Self::SimpleMode, Self::CaptureMode, Self::CaptureStyle, Self::BothStores]
            }
            _ => vec![self],
        }
    }

    /// Takes a value from the file or, if it is not allowed, says what is.
    pub(super) fn read(
        self,
        value: &Value,
        settings: &mut Settings,
        themes: &Themes,
    ) -> Result<(), String> {
        let row = self.row();
        let word = allowed_word(&row.allowed, value, themes)
            .ok_or_else(|| row.allowed.describe(themes))?;
        (row.field.set)(settings, &word);
        Ok(())
    }

    /// As the file holds it, unless it is unset.
    pub(super) fn written(self, settings: &Settings) -> Option<Value> {
        let word = self.word(settings);
        if word.is_empty() {
            return None;
        }
        Some(match self.row().allowed {
            Allowed::Switch => self.switch(settings)?.into(),
            Allowed::Numbers(_) => word.parse::<i64>().ok()?.into(),
            Allowed::OneOf(_) | Allowed::Theme | Allowed::Clock => word.into(),
            Allowed::Name(_) => settings.game.names.to_vec().into(),
        })
    }
}

/// The word that a value in the file stands for, if it is allowed.
fn allowed_word(allowed: &Allowed, value: &Value, themes: &Themes) -> Option<String> {
    let word = unquoted(value).trim().to_lowercase();
    let if_listed = |word: String| allowed.words(themes).contains(&word).then_some(word);
    match allowed {
        Allowed::Switch => Some(switch(&word)?.name().into()),
        Allowed::Numbers(_) => if_listed(word.parse::<i64>().ok()?.to_string()),
        Allowed::OneOf(_) | Allowed::Theme => if_listed(word),
        Allowed::Clock if switch(&word) == Some(false) => Some("off".into()),
        Allowed::Clock => Some(word.parse::<TimeControl>().ok()?.into()),
        Allowed::Name(side) => Some(two_names(value)?[*side as usize].clone()),
    }
}

fn two_names(value: &Value) -> Option<[String; 2]> {
    let [bottom, top] = value.as_array()?.as_slice() else { return None };
    Some([text::name(bottom.as_str()?)?, text::name(top.as_str()?)?])
}
