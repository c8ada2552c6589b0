//! What the settings hold.

use mancala_tui::cpu::Level;
use mancala_tui::engine::Side;
use serde::{Deserialize, Serialize};

use super::keymap::Keymap;
use super::schema::Setting;
use crate::model::Deal;
use crate::text::named::{self, Named};

pub const DEFAULTS: &str = include_str!("../../config.toml");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub rules: Deal,
    pub cpu: CpuSettings,
    pub game: GameSettings,
    pub display: DisplaySettings,
    #[serde(skip_serializing)]
    pub keys: Keymap,
}

impl Settings {
    /// Whether a strong CPU may start a game that the first turn can win.
    pub fn cpu_may_win_at_once(&self) -> bool {
        !self.rules.ruleset().rules().simple_mode()
            && !self.rules.starts_fair()
            && is_strong(self.cpu.level())
            && self.game.first != First::You
    }
}

impl Default for Settings {
    fn default() -> Self {
        toml::from_str(DEFAULTS).expect("the embedded defaults are complete")
    }
}

/// One value seen two ways. The fields are private so that the two are only ever set together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CpuSettings {
    harder_cpu: bool,
    #[serde(default, with = "named::optional")]
    level: Option<Level>,
    /// The level that the Harder CPU switch was last moved from.
    #[serde(default, with = "named::optional")]
    level_before: Option<Level>,
}

impl CpuSettings {
    pub fn at(level: Level) -> Self {
        Self { harder_cpu: is_strong(level), level: Some(level), level_before: None }
    }

    pub fn level(self) -> Level {
        self.level.unwrap_or(usual_level(self.harder_cpu))
    }

    /// With the Harder CPU switch moved, back to the level that it came from.
    pub fn switched(self) -> Self {
        let on = !is_strong(self.level());
        let level = self.level_before.filter(|&level| is_strong(level) == on);
        Self { level_before: Some(self.level()), ..Self::at(level.unwrap_or(usual_level(on))) }
    }

    /// Whether the Harder CPU switch alone says as much as this key. Without a level in the file,
    /// `harder_cpu` goes on working when it is edited by hand.
    pub(super) fn implies(self, key: Setting) -> bool {
        match key {
            Setting::LEVEL => self.level() == usual_level(self.harder_cpu),
            Setting::LEVEL_BEFORE => self.level_before == Some(usual_level(!self.harder_cpu)),
            _ => false,
        }
    }
}

fn usual_level(harder_cpu: bool) -> Level {
    if harder_cpu { Level::Hard } else { Level::Easy }
}

/// Whether Harder CPU shows as on.
pub fn is_strong(level: Level) -> bool {
    matches!(level, Level::Hard | Level::Master)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameSettings {
    #[serde(with = "named")]
    pub first: First,
    /// South's, then North's.
    pub names: [String; 2],
    /// For two players: South's extra stones or, below zero, North's.
    pub head_start: i8,
}

impl GameSettings {
    /// Who is given stones, and how many.
    pub fn head_start(&self) -> (Side, u8) {
        let side = if self.head_start < 0 { Side::North } else { Side::South };
        (side, self.head_start.unsigned_abs())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DisplaySettings {
    pub theme: String,
    #[serde(with = "named")]
    pub speed: Speed,
    pub preview: bool,
    pub warnings: bool,
    #[serde(with = "named")]
    pub colors: Colors,
    pub ascii: bool,
    pub mouse: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum First {
    You,
    Opponent,
    Alternate,
}

impl First {
    /// Who starts a game, given who started the one before it.
    pub fn side(self, previous: Option<Side>) -> Side {
        match self {
            Self::You => Side::South,
            Self::Opponent => Side::North,
            Self::Alternate => previous.map_or(Side::South, |side| !side),
        }
    }
}

impl Named for First {
    fn all() -> Vec<Self> {
        vec![Self::You, Self::Opponent, Self::Alternate]
    }

    fn name(self) -> &'static str {
        match self {
            Self::You => "you",
            Self::Opponent => "opponent",
            Self::Alternate => "alternate",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    Slow,
    Normal,
    Fast,
    Instant,
}

impl Speed {
    /// How fast time passes for the stones. `None` is no animation at all.
    pub fn rate(self) -> Option<f32> {
        match self {
            Self::Slow => Some(0.6),
            Self::Normal => Some(1.0),
            Self::Fast => Some(2.2),
            Self::Instant => None,
        }
    }

    pub fn stepped(self, step: isize) -> Self {
        Self::all().get((self as usize).saturating_add_signed(step)).copied().unwrap_or(self)
    }
}

impl Named for Speed {
    fn all() -> Vec<Self> {
        vec![Self::Slow, Self::Normal, Self::Fast, Self::Instant]
    }

    fn name(self) -> &'static str {
        match self {
            Self::Slow => "slow",
            Self::Normal => "normal",
            Self::Fast => "fast",
            Self::Instant => "instant",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colors {
    Auto,
    Full,
    Indexed,
    Basic,
    None,
}

impl Named for Colors {
    fn all() -> Vec<Self> {
        vec![Self::Auto, Self::Full, Self::Indexed, Self::Basic, Self::None]
    }

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Full => "truecolor",
            Self::Indexed => "256",
            Self::Basic => "16",
            Self::None => "none",
        }
    }
}
