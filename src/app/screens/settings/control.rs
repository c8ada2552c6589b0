//! The rows of the settings panel: what each says, and what changing it does.

use mancala_tui::cpu::Level;
use mancala_tui::engine::{CaptureStyle, Position, Preset, Side};

use crate::model::describe;
use crate::model::starts::MOST_HEAD_START;
use crate::settings::{CpuSettings, First, Setting, Settings, Themes, is_strong};
use crate::text::named::{Named, cycled};
use crate::words;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    SimpleMode,
    CaptureMode,
    HarderCpu,
    Level,
    Game,
    Preset,
    CaptureStyle,
    BothStores,
    Stones,
    Shuffled,
    Fair,
    First,
    Name(Side),
    HeadStart,
    Speed,
    Preview,
    Warnings,
    Theme,
    Colors,
    Ascii,
    Mouse,
}

/// Controls under a heading.
pub struct Group {
    pub heading: Option<&'static str>,
    pub controls: &'static [Control],
}

impl Group {
    pub const ALL: &[Self] = {
        use Control::*;
        &[
            Self { heading: None, controls: &[SimpleMode, CaptureMode, HarderCpu] },
            Self {
                heading: Some("Players"),
                controls: &[Level, First, Name(Side::South), Name(Side::North), HeadStart],
            },
            Self {
                heading: Some("Game and rules"),
                controls: &[Game, Preset, CaptureStyle, BothStores, Stones, Shuffled, Fair],
            },
            Self {
                heading: Some("Display"),
                controls: &[Speed, Preview, Warnings, Theme, Colors, Ascii, Mouse],
            },
        ]
    };
    pub const TWO_PLAYERS: &[Self] = {
        use Control::*;
        &[Self {
            heading: None,
            controls: &[Name(Side::South), Name(Side::North), HeadStart, First, Fair],
        }]
    };
    pub const RULES: &[Self] = {
        use Control::*;
        &[
            Self { heading: None, controls: &[SimpleMode, CaptureMode] },
            Self {
                heading: Some("Game and rules"),
                controls: &[Game, Preset, CaptureStyle, BothStores],
            },
        ]
    };
}

impl Control {
    pub fn label(self) -> &'static str {
        match self {
            Self::SimpleMode => "Simple mode",
            Self::CaptureMode => "Capture mode",
            Self::HarderCpu => "Harder CPU",
            Self::Level => "Level",
            Self::Game => "Game",
            Self::Preset => "Preset",
            Self::CaptureStyle => "Capture style",
            Self::BothStores => "Both stores",
            Self::Stones => "Stones",
            Self::Shuffled => "Shuffled",
            Self::Fair => "Fair start",
            Self::HeadStart => "Head start",
            Self::Warnings => "Warnings",
            Self::First => "Who starts",
            Self::Name(Side::South) => "Bottom name",
            Self::Name(Side::North) => "Top name",
            Self::Speed => "Speed",
            Self::Preview => "Preview",
            Self::Theme => "Theme",
            Self::Colors => "Colours",
            Self::Ascii => "ASCII only",
            Self::Mouse => "Mouse",
        }
    }

    /// Whether it is a rule of Kalah's while another game is chosen.
    pub fn is_waiting(self, settings: &Settings) -> bool {
        use Control::*;
        !settings.rules.has_switches()
            && matches!(
                self,
                SimpleMode
                    | CaptureMode
                    | Preset
                    | CaptureStyle
                    | BothStores
                    | Stones
                    | Shuffled
                    | Fair
            )
    }

    /// The state of a row that is a switch.
    pub fn switch(self, settings: &Settings) -> Option<bool> {
        let Settings { rules, cpu, display, .. } = settings;
        match self {
            Self::SimpleMode => Some(rules.switches.simple_mode),
            Self::CaptureMode => Some(rules.switches.capture_mode),
            Self::HarderCpu => Some(is_strong(cpu.level())),
            Self::BothStores => Some(rules.switches.both_stores),
            Self::Shuffled => Some(rules.shuffled),
            Self::Fair => Some(rules.fair),
            Self::Warnings => Some(display.warnings),
            Self::Preview => Some(display.preview),
            Self::Ascii => Some(display.ascii),
            Self::Mouse => Some(display.mouse),
            _ => None,
        }
    }

    pub fn value(self, settings: &Settings) -> String {
        let Settings { rules, cpu, game, display, .. } = settings;
        match self {
            Self::Level => cpu.level().name().into(),
            Self::Game => describe(rules.game).title.into(),
            Self::Preset => rules.switches.rules().preset().map_or("custom".into(), words::preset),
            Self::CaptureStyle => rules.switches.capture_style.name().into(),
            Self::Stones => rules.stones.to_string(),
            Self::First => game.first.name().into(),
            Self::Name(side) => game.names[side as usize].clone(),
            Self::HeadStart => match game.head_start {
                0 => "none".into(),
                stones @ 1.. => format!("bottom +{stones}"),
                stones => format!("top +{}", -stones),
            },
            Self::Speed => display.speed.name().into(),
            Self::Theme => display.theme.clone(),
            Self::Colors => display.colors.name().into(),
            _ => self.switch(settings).map_or("", Named::name).into(),
        }
    }

    /// Takes the next or the previous value. A name is typed instead.
    pub(super) fn step(self, step: isize, settings: &mut Settings, themes: &Themes) {
        let Settings { rules, cpu, game, display, .. } = settings;
        match self {
            Self::SimpleMode => rules.switches.simple_mode ^= true,
            Self::CaptureMode => rules.switches.capture_mode ^= true,
            Self::HarderCpu => *cpu = cpu.switched(),
            Self::Level => *cpu = CpuSettings::at(cpu.level().cycled(step)),
            Self::Game => rules.game = rules.game.cycled(step),
            Self::Preset => {
                let next = rules.switches.rules().preset().map(|preset| preset.cycled(step));
                rules.switches = next.unwrap_or(Preset::Kalah).rules().into();
            }
            Self::CaptureStyle => {
                rules.switches.capture_style = rules.switches.capture_style.cycled(step)
            }
            Self::BothStores => rules.switches.both_stores ^= true,
            Self::Stones => {
                rules.stones = cycled(&Vec::from_iter(Position::START_STONES), &rules.stones, step);
            }
            Self::Shuffled => rules.shuffled ^= true,
            Self::First => game.first = game.first.cycled(step),
            Self::Fair => rules.fair ^= true,
            Self::Name(_) => {}
            Self::HeadStart => {
                let choices = Vec::from_iter(-MOST_HEAD_START..=MOST_HEAD_START);
                game.head_start = cycled(&choices, &game.head_start, step);
            }
            Self::Warnings => display.warnings ^= true,
            Self::Speed => display.speed = display.speed.cycled(step),
            Self::Preview => display.preview ^= true,
            Self::Theme => display.theme = cycled(&themes.names(), &&*display.theme, step).into(),
            Self::Colors => display.colors = display.colors.cycled(step),
            Self::Ascii => display.ascii ^= true,
            Self::Mouse => display.mouse ^= true,
        }
    }

    /// The lines of the settings file that it changes.
    pub(super) fn keys(self) -> &'static [Setting] {
        match self {
            Self::SimpleMode => &[Setting::SIMPLE_MODE],
            Self::CaptureMode => &[Setting::CAPTURE_MODE],
            Self::HarderCpu | Self::Level => Setting::CPU,
            Self::Game => &[Setting::GAME],
            Self::Preset => &[
                Setting::SIMPLE_MODE,
                Setting::CAPTURE_MODE,
                Setting::CAPTURE_STYLE,
                Setting::BOTH_STORES,
            ],
            Self::CaptureStyle => &[Setting::CAPTURE_STYLE],
            Self::BothStores => &[Setting::BOTH_STORES],
            Self::Stones => &[Setting::STONES],
            Self::Shuffled => &[Setting::SHUFFLED],
            Self::Fair => &[Setting::FAIR],
            Self::HeadStart => &[Setting::HEAD_START],
            Self::Warnings => &[Setting::WARNINGS],
            Self::First => &[Setting::FIRST],
            Self::Name(_) => &[Setting::NAMES],
            Self::Speed => &[Setting::SPEED],
            Self::Preview => &[Setting::PREVIEW],
            Self::Theme => &[Setting::THEME],
            Self::Colors => &[Setting::COLORS],
            Self::Ascii => &[Setting::ASCII],
            Self::Mouse => &[Setting::MOUSE],
        }
    }

    /// What the row does at its present value.
    pub fn about(self, settings: &Settings) -> &'static str {
        match (self, self.switch(settings).unwrap_or_default()) {
            _ if self.is_waiting(settings) => {
                "This rule is Kalah's. It waits until you choose Kalah as the game."
            }
            (Self::SimpleMode, true) => {
                "A move stops where its last stone lands. Turn it off to keep going from there."
            }
            (Self::SimpleMode, false) if settings.rules.switches.capture_mode => {
                "Avalanche: if your last stone lands on stones, pick them all up and keep going. \
                 Most play it with captures off."
            }
            (Self::SimpleMode, false) => {
                "Avalanche: if your last stone lands on stones, pick them all up and keep going."
            }
            (Self::CaptureMode, true) => {
                "If your last stone lands in an empty pit of yours, you take the stones across from it."
            }
            (Self::CaptureMode, false) => "No captures: nobody's stones are ever taken.",
            (Self::HarderCpu, true) => "The CPU plays to win. Turn it off for an easy game.",
            (Self::HarderCpu, false) => "The CPU is gentle. Turn it on for a real fight.",
            (Self::Game, _) => describe(settings.rules.game).about,
            (Self::Level, _) => about_level(settings.cpu.level()),
            (Self::Preset, _) => about_preset(settings.rules.switches.rules().preset()),
            (Self::CaptureStyle, _) if !settings.rules.switches.capture_mode => {
                "What a capture takes. It has no effect while Capture mode is off."
            }
            (Self::CaptureStyle, _) => about_capture(settings.rules.switches.capture_style),
            (Self::BothStores, true) => {
                "You drop a stone in the other player's store too, as you go past."
            }
            (Self::BothStores, false) => "You skip the other player's store as you go past.",
            (Self::Fair, _) if !settings.rules.has_fair_starts() => {
                "There is no fair start under these rules. Kalah and Avalanche have them."
            }
            (Self::Fair, true) => "A different board each game, where perfect play ends in a draw.",
            (Self::Fair, false) => "Whoever starts has the edge. Turn it on for an even game.",
            (Self::Stones | Self::Shuffled, _) if settings.rules.starts_fair() => {
                "It has no effect while Fair start is on, which deals 48 stones."
            }
            (Self::HeadStart, _) => {
                "In a two-player game, one player starts with some stones in their store."
            }
            (Self::Warnings, true) => "A pit of yours that could be captured next is marked.",
            (Self::Warnings, false) => {
                "For a child: turn it on to mark a pit that is about to be captured."
            }
            (Self::Stones, _) => "How many stones each pit starts with. Four is usual.",
            (Self::Shuffled, true) => "The stones start mixed up, the same way for both players.",
            (Self::Shuffled, false) => "Every pit starts with the same number of stones.",
            (Self::First, _) => match settings.game.first {
                First::You => "You move first: the bottom row. Going first helps.",
                First::Opponent => "The CPU, or the top player, moves first.",
                First::Alternate => "The players take turns to start a game.",
            },
            (Self::Name(_), _) => "A name for two-player games. Enter starts and ends the typing.",
            (Self::Speed, _) => "How fast the stones move. A key press skips to the end.",
            (Self::Preview, true) => "Shows where your last stone would land, before you move.",
            (Self::Preview, false) => "No preview: you count the stones yourself.",
            (Self::Theme, _) => "The colours of the board and the stones.",
            (Self::Colors, _) => "How many colours the terminal shows. Auto suits most.",
            (Self::Ascii, _) => "Draws with plain characters, for fonts that lack the others.",
            (Self::Mouse, _) => "Click to play. Turn it off to select text with the mouse.",
        }
    }
}

fn about_level(level: Level) -> &'static str {
    match level {
        Level::Beginner => "Plays like someone who has just learned. A child can beat it.",
        Level::Easy => "Spots extra turns and captures, and often overlooks yours.",
        Level::Medium => "Plans a few turns ahead, and slips now and then.",
        Level::Hard => "Knows a good position from a bad one, and punishes mistakes.",
        _ => "Plays as well as anyone can, and hardly ever makes a mistake.",
    }
}

fn about_preset(preset: Option<Preset>) -> &'static str {
    match preset {
        Some(Preset::Kalah) => "The classic game, with extra turns and captures.",
        Some(Preset::Avalanche) => {
            "Keep picking up stones until you land in an empty pit. No captures."
        }
        Some(Preset::NoCapture) => "Kalah without captures: a good first game for a child.",
        Some(_) => "Stones go into both stores. When you capture, your own stone stays in its pit.",
        None => "Your own mix of rules. Choose a preset to set them all at once.",
    }
}

fn about_capture(style: CaptureStyle) -> &'static str {
    match style {
        CaptureStyle::Empty => {
            "Your last stone goes into your store even if the pit across from it is empty."
        }
        CaptureStyle::OppositeOnly => {
            "You take the stones across from your last stone, which stays where it is."
        }
        _ => "You take the stones across from your last stone, and that stone too.",
    }
}
