//! Every settings key, and the values that it allows.

use mancala_tui::cpu::Level;
use mancala_tui::engine::{CaptureStyle, Position, Variant};
use toml::Value;

use super::theme::Themes;
use super::values::{Colors, First, Speed};
use crate::model::starts::MOST_HEAD_START;
use crate::text::named::Named;
use crate::text::{self, either};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    pub section: &'static str,
    pub name: &'static str,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Switch,
    Game,
    Stones,
    Names,
    HeadStart,
    CaptureStyle,
    Level,
    First,
    Theme,
    Speed,
    Colors,
}

impl Setting {
    pub const GAME: Self = Self::new("rules", "game", Kind::Game);
    pub const SIMPLE_MODE: Self = Self::new("rules", "simple_mode", Kind::Switch);
    pub const CAPTURE_MODE: Self = Self::new("rules", "capture_mode", Kind::Switch);
    pub const CAPTURE_STYLE: Self = Self::new("rules", "capture_style", Kind::CaptureStyle);
    pub const BOTH_STORES: Self = Self::new("rules", "both_stores", Kind::Switch);
    pub const STONES: Self = Self::new("rules", "stones", Kind::Stones);
    pub const SHUFFLED: Self = Self::new("rules", "shuffled", Kind::Switch);
    pub const FAIR: Self = Self::new("rules", "fair", Kind::Switch);
    pub const HARDER_CPU: Self = Self::new("cpu", "harder_cpu", Kind::Switch);
    pub const LEVEL: Self = Self::new("cpu", "level", Kind::Level);
    pub const LEVEL_BEFORE: Self = Self::new("cpu", "level_before", Kind::Level);
    pub const FIRST: Self = Self::new("game", "first", Kind::First);
    pub const NAMES: Self = Self::new("game", "names", Kind::Names);
    pub const HEAD_START: Self = Self::new("game", "head_start", Kind::HeadStart);
    pub const THEME: Self = Self::new("display", "theme", Kind::Theme);
    pub const SPEED: Self = Self::new("display", "speed", Kind::Speed);
    pub const PREVIEW: Self = Self::new("display", "preview", Kind::Switch);
    pub const WARNINGS: Self = Self::new("display", "warnings", Kind::Switch);
    pub const COLORS: Self = Self::new("display", "colors", Kind::Colors);
    pub const ASCII: Self = Self::new("display", "ascii", Kind::Switch);
    pub const MOUSE: Self = Self::new("display", "mouse", Kind::Switch);

    /// The keys that hold the level between them.
    pub const CPU: &[Self] = &[Self::HARDER_CPU, Self::LEVEL, Self::LEVEL_BEFORE];

    pub(super) const ALL: &[Self] = &[
        Self::GAME,
        Self::SIMPLE_MODE,
        Self::CAPTURE_MODE,
        Self::CAPTURE_STYLE,
        Self::BOTH_STORES,
        Self::STONES,
        Self::SHUFFLED,
        Self::FAIR,
        Self::HARDER_CPU,
        Self::LEVEL,
        Self::LEVEL_BEFORE,
        Self::FIRST,
        Self::NAMES,
        Self::HEAD_START,
        Self::THEME,
        Self::SPEED,
        Self::PREVIEW,
        Self::WARNINGS,
        Self::COLORS,
        Self::ASCII,
        Self::MOUSE,
    ];

    const fn new(section: &'static str, name: &'static str, kind: Kind) -> Self {
        Self { section, name, kind }
    }

    /// The value in the form that the defaults use or, if it is not allowed, what is.
    pub(super) fn check(self, value: &Value, themes: &Themes) -> Result<Value, String> {
        let word = value.as_str().map_or_else(|| value.to_string(), String::from);
        let word = word.trim().to_lowercase();
        let one_of = |names: Vec<&str>| {
            names
                .contains(&word.as_str())
                .then(|| word.clone().into())
                .ok_or_else(|| either(&names))
        };
        match self.kind {
            Kind::Switch => {
                switch(&word).map(Value::from).ok_or(r#"true, false, "on" or "off""#.into())
            }
            Kind::Stones => {
                let (least, most) = Position::START_STONES.into_inner();
                number(&word, least.into(), most.into())
            }
            Kind::HeadStart => number(&word, (-MOST_HEAD_START).into(), MOST_HEAD_START.into()),
            Kind::Names => {
                let name = |value: &Value| text::name(value.as_str()?);
                let list = value.as_array().filter(|list| list.len() == 2);
                let names = list.and_then(|list| list.iter().map(name).collect::<Option<Vec<_>>>());
                names.map(Value::from).ok_or("two names".into())
            }
            Kind::CaptureStyle => one_of(CaptureStyle::names()),
            Kind::Game => one_of(Variant::names()),
            Kind::Level => one_of(Level::names()),
            Kind::First => one_of(First::names()),
            Kind::Theme => one_of(themes.names()),
            Kind::Speed => one_of(Speed::names()),
            Kind::Colors => one_of(Colors::names()),
        }
    }
}

fn number(word: &str, least: i64, most: i64) -> Result<Value, String> {
    let number = word.parse::<i64>().ok().filter(|number| (least..=most).contains(number));
    number.map(Value::from).ok_or_else(|| format!("a number from {least} to {most}"))
}

pub fn switch(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "true" | "on" | "yes" => Some(true),
        "false" | "off" | "no" => Some(false),
        _ => None,
    }
}
