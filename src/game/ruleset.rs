//! Which game is played, and under which rules.

use mancala_tui::engine::{CaptureStyle, Game, Position, Preset, Rules, Variant};
use serde::{Deserialize, Serialize};

use super::descriptions::{Description, Explained, Paragraph, describe};
use crate::text::named::{self, Named};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ruleset {
    variant: Variant,
    rules: Rules,
}

impl Ruleset {
    /// A game without switches ignores `rules`.
    pub fn new(variant: Variant, rules: Rules) -> Self {
        Self {
            variant,
            rules: if describe(variant).has_switches { rules } else { Rules::default() },
        }
    }

    pub fn of(game: &Game) -> Self {
        Self::new(game.start().variant(), game.rules())
    }

    pub fn variant(self) -> Variant {
        self.variant
    }

    pub fn rules(self) -> Rules {
        self.rules
    }

    pub fn description(self) -> &'static Description {
        describe(self.variant)
    }

    pub fn explained(self) -> Vec<Explained> {
        (self.description().help)(self.rules)
    }

    pub fn help(self) -> Vec<Paragraph> {
        self.explained().into_iter().map(|(rule, text)| (rule.heading(), text)).collect()
    }

    pub fn preset(self) -> Option<Preset> {
        if self.description().has_switches { self.rules.preset() } else { None }
    }

    pub fn game(self, start: Position) -> Game {
        Game::new(self.rules, start)
    }

    /// A position under these rules, as text that never changes between releases.
    pub fn identity(self, position: &Position) -> String {
        let Self { variant, rules } = self;
        let capture = rules.capture().map_or("off", CaptureStyle::name);
        let [simple_mode, both_stores] = [rules.simple_mode(), rules.both_stores()].map(bool::name);
        format!("{} {simple_mode} {capture} {both_stores} {position}", variant.name())
    }
}

/// The presets, and the games that have no switches.
impl Named for Ruleset {
    fn all() -> Vec<Self> {
        let presets = |&variant| Preset::ALL.iter().map(move |it| Self::new(variant, it.rules()));
        let mut all: Vec<_> = Variant::ALL.iter().flat_map(presets).collect();
        all.dedup();
        all
    }

    fn name(self) -> &'static str {
        self.preset().map_or(self.variant.name(), Preset::name)
    }
}

/// [`Rules`] as people set them and files hold them. The style is kept while captures are off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switches {
    pub simple_mode: bool,
    pub capture_mode: bool,
    #[serde(with = "named")]
    pub capture_style: CaptureStyle,
    pub both_stores: bool,
}

impl Switches {
    pub fn rules(self) -> Rules {
        Rules::default()
            .with_simple_mode(self.simple_mode)
            .with_capture(self.capture_mode.then_some(self.capture_style))
            .with_both_stores(self.both_stores)
    }
}

impl From<Rules> for Switches {
    fn from(rules: Rules) -> Self {
        Self {
            simple_mode: rules.simple_mode(),
            capture_mode: rules.capture().is_some(),
            capture_style: rules.capture().unwrap_or(CaptureStyle::Standard),
            both_stores: rules.both_stores(),
        }
    }
}
