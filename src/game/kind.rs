//! The games as a player knows them. Avalanche is one, though it only sets Kalah's switches.

use mancala_tui::engine::{Ruleset, Variant};

use super::{GameSetup, Switch, describe};
use crate::text::named::Named;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Usual(Variant),
    Avalanche,
}

impl Kind {
    pub fn all() -> Vec<Self> {
        let mut all = Vec::from_iter(Variant::ALL.iter().copied().map(Self::Usual));
        all.insert(1, Self::Avalanche);
        all
    }

    pub fn of(rules: Ruleset) -> Self {
        if rules.has_relays() { Self::Avalanche } else { Self::Usual(rules.variant()) }
    }

    pub fn variant(self) -> Variant {
        if let Self::Usual(variant) = self { variant } else { Variant::Kalah }
    }

    pub fn title(self) -> &'static str {
        if self == Self::Avalanche { "Avalanche" } else { describe(self.variant()).title }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Avalanche => "Kalah as phones play it: land on stones, and you pick them all up.",
            Self::Usual(variant) => describe(variant).about,
        }
    }

    /// The set-up for this game. Between Kalah and Avalanche, it moves Simple and Capture mode.
    pub fn applied_to(self, setup: GameSetup) -> GameSetup {
        let mut setup = GameSetup { game: self.variant(), ..setup };
        if Self::of(setup.ruleset()) != self {
            for switch in [Switch::SimpleMode, Switch::CaptureMode] {
                let value = switch.choice_named((self != Self::Avalanche).name());
                setup.switches = setup.switches.with(value.expect("both are on or off"));
            }
        }
        setup
    }
}
