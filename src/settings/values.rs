//! What the settings hold.

use mancala_tui::cpu::Level;
use mancala_tui::engine::Side;

use super::keymap::Keymap;
use crate::animation::Speed;
use crate::game::{CpuLevel, GameSetup, Kind, Rival, SavedGame, Switches, TimeControl};
use crate::text::named::{choices, cycled};
use crate::words::Notation;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub rules: GameSetup,
    pub cpu: CpuSettings,
    pub game: GameSettings,
    pub display: DisplaySettings,
    pub keys: Keymap,
    pub adult: AdultSettings,
    /// Kalah's switches as they were before the Game row moved them. The file does not hold this.
    pub switches_before: Option<Switches>,
}

/// What turning For a child off goes back to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AdultSettings {
    pub(super) level: Option<CpuLevel>,
    pub(super) speed: Option<Speed>,
    pub(super) warnings: Option<bool>,
}

impl Settings {
    pub fn is_for_a_child(&self) -> bool {
        self.display.warnings && self.display.short_words
    }

    pub fn set_for_a_child(&mut self, is_on: bool) {
        let DisplaySettings { speed, warnings, short_words, .. } = &mut self.display;
        *short_words = is_on;
        if is_on {
            self.adult = AdultSettings {
                level: Some(self.cpu.level()),
                speed: Some(*speed),
                warnings: Some(*warnings),
            };
            self.cpu = CpuSettings::at(Level::Chick);
            *speed = Speed::Slow;
            *warnings = true;
        } else {
            self.cpu = CpuSettings::at(self.adult.level.unwrap_or(usual_level(false)));
            *speed = self.adult.speed.unwrap_or(Speed::Normal);
            *warnings = self.adult.warnings.unwrap_or(false);
        }
    }

    /// Goes to the next game, or the one before. To pass over Avalanche leaves no trace.
    pub fn step_kind(&mut self, step: isize) {
        let kind = Kind::of(self.rules.ruleset());
        let before = self.switches_before.map(|switches| GameSetup { switches, ..self.rules });
        let own = before.filter(|&it| kind.applied_to(it) == self.rules).unwrap_or(self.rules);
        self.rules = cycled(&Kind::all(), &kind, step).applied_to(own);
        self.switches_before = Some(own.switches).filter(|&it| it != self.rules.switches);
    }

    pub fn about_rival(&self) -> String {
        let CpuLevel::Fixed(level) = self.cpu.level() else {
            return "Fits itself to you: a little stronger after you win, and gentler after you lose.".into();
        };
        Rival::of(level).about(self.rules.ruleset()) + "."
    }

    /// Whether a strong CPU may start a game that the first turn can win.
    pub fn cpu_may_win_at_once(&self) -> bool {
        self.rules.ruleset().has_relays()
            && !self.rules.starts_fair()
            && is_strong(self.cpu.level())
            && self.game.first != First::You
    }
}

/// The level and the Harder CPU switch are two views of one value. Only the file can set one
/// without the other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CpuSettings {
    pub(super) harder_cpu: bool,
    pub(super) level: Option<CpuLevel>,
    /// The level that the Harder CPU switch was last moved from.
    pub(super) level_before: Option<CpuLevel>,
}

impl CpuSettings {
    pub fn at(level: impl Into<CpuLevel>) -> Self {
        let level = level.into();
        Self { harder_cpu: is_strong(level), level: Some(level), level_before: None }
    }

    pub fn level(self) -> CpuLevel {
        self.level.unwrap_or(usual_level(self.harder_cpu))
    }

    /// With the Harder CPU switch moved, back to the level that it came from.
    pub fn switched(self) -> Self {
        let harder = !is_strong(self.level());
        let level = match self.level_before {
            Some(before) if is_strong(before) == harder => before,
            _ => usual_level(harder),
        };
        Self { level_before: Some(self.level()), ..Self::at(level) }
    }
}

pub(super) fn usual_level(harder_cpu: bool) -> CpuLevel {
    if harder_cpu { Level::Hard } else { Level::Easy }.into()
}

/// Whether Harder CPU shows as on.
pub fn is_strong(level: impl Into<CpuLevel>) -> bool {
    matches!(level.into(), CpuLevel::Fixed(Level::Hard | Level::Master))
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameSettings {
    pub first: First,
    /// South's, then North's.
    pub names: [String; 2],
    /// For two players: South's extra stones or, below zero, North's.
    pub head_start: i8,
    /// The person's extra stones against the CPU.
    pub cpu_head_start: u8,
    pub clock: Option<TimeControl>,
    /// How many games two people play as a match. One is no match.
    pub match_games: u8,
}

impl GameSettings {
    /// South's name and North's, until the players give their own.
    pub const UNNAMED: [&str; 2] = ["Player 1", "Player 2"];

    /// Who started a game. Of two people South is the one with the first name, wherever they sat.
    pub fn starter_of(&self, saved: &SavedGame) -> Option<Side> {
        let [bottom, top] = &self.names;
        let has_changed_seats = bottom != top && saved.seats.swapped().names() == self.names;
        saved.start.mover().map(|side| if has_changed_seats { !side } else { side })
    }

    /// The name of whoever starts every two-player game, unless they take turns.
    pub(super) fn starter(&self) -> Option<&str> {
        if self.first == First::Alternate {
            return None;
        }
        Some(&self.names[self.first.side(None) as usize])
    }

    /// Who is given stones, and how many.
    pub fn head_start(&self) -> (Side, u8) {
        let side = if self.head_start < 0 { Side::North } else { Side::South };
        (side, self.head_start.unsigned_abs())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DisplaySettings {
    pub theme: String,
    pub speed: Speed,
    pub preview: bool,
    pub warnings: bool,
    pub short_words: bool,
    pub pictures: Pictures,
    pub view: Orientation,
    pub notation: Notation,
    pub colors: Colors,
    pub ascii: bool,
    pub mouse: bool,
    pub alerts: bool,
}

choices!(First { You: "you", Opponent: "opponent", Alternate: "alternate" });
choices!(Colors { Auto: "auto", Full: "truecolor", Indexed: "256", Basic: "16", None: "none" });
choices!(Pictures { Auto: "auto", On: "on", Off: "off" });
choices!(Orientation { Auto: "auto", Wide: "wide", Upright: "upright" });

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
