//! What the program says and keeps about a [`Ruleset`].

use mancala_tui::engine::{LastStones, Position, Preset, Ruleset, Variant};

use super::descriptions::{Explained, Paragraph, describe};
use super::switches::{Switch, Switches};
use crate::text::named::Named;

/// The rules in force, in plain words.
pub fn explained(ruleset: Ruleset) -> Vec<Explained> {
    let mut rules = describe(ruleset.variant()).help.to_vec();
    if let Some(switches) = ruleset.switches().map(Switches::from) {
        let in_effect = Switch::all().filter(|&switch| switches.heed(switch));
        rules.extend(in_effect.filter_map(|switch| switches.get(switch).help));
        rules.sort_by_key(|&(rule, _)| rule);
    }
    rules
}

pub fn help(ruleset: Ruleset) -> Vec<Paragraph> {
    explained(ruleset).into_iter().map(|(rule, text)| (rule.heading(), text)).collect()
}

/// The preset that sows and captures so, whoever gets the last stones.
pub fn preset(ruleset: Ruleset) -> Option<Preset> {
    ruleset.switches()?.with_last_stones(LastStones::Owner).preset()
}

/// A position under these rules, as text that never changes between releases.
pub fn identity(ruleset: Ruleset, position: &Position) -> String {
    let switches = Switches::of(ruleset);
    let word = |switch| match switch {
        Switch::CaptureMode => None,
        _ if !switches.heed(switch) => Some("off"),
        _ => Some(switches.get(switch).name),
    };
    let words = Vec::from_iter(switches.written().filter_map(word));
    format!("{} {} {}", ruleset.variant().name(), words.join(" "), position.notation())
}

/// The presets, and the games that have no switches.
impl Named for Ruleset {
    fn all() -> Vec<Self> {
        let presets = Preset::ALL.iter().map(|preset| Self::Kalah(preset.rules()));
        let games = Variant::ALL.iter().map(|&variant| Self::from(variant));
        presets.chain(games.filter(|game| game.switches().is_none())).collect()
    }

    fn name(self) -> &'static str {
        preset(self).map_or(self.variant().name(), Preset::name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_identity_is_as_the_released_notes_of_progress_have_it() {
        let of = |ruleset: Ruleset| identity(ruleset, &ruleset.variant().start());
        let start = "0,4,4,4,4,4,4/4,4,4,4,4,4,0/s";
        assert_eq!(of(Ruleset::Oware), format!("oware on standard off {start}"));
        assert_eq!(
            of(Ruleset::Kalah(Preset::Avalanche.rules())),
            format!("kalah off off off {start}")
        );
    }
}
