//! The names of games and their rules.

use mancala_tui::engine::{LastStones, Preset, Ruleset};

use crate::game::{self, Switch, Switches, describe};
use crate::text::capitalized;

pub fn preset(preset: Preset) -> String {
    match preset {
        // The year tells it from Turkish Mangala.
        Preset::Mankala => "Mankala (1999)".into(),
        Preset::NoCapture => "No capture".into(),
        _ => capitalized(preset.name()),
    }
}

/// "Kalah · simple mode · captures", "Oware".
pub fn rules(ruleset: Ruleset) -> String {
    capitalized(&parts(ruleset, false).join(" · "))
}

/// The same with commas, which a screen reader takes better.
pub fn rules_in_a_sentence(ruleset: Ruleset) -> String {
    capitalized(&parts(ruleset, false).join(", "))
}

/// The same in as few words as will do.
pub fn rules_briefly(ruleset: Ruleset) -> String {
    let Some(name) = game::preset(ruleset).map(preset) else {
        return capitalized(&parts(ruleset, true).join(", "));
    };
    match ruleset.last_stones() {
        LastStones::Owner => name,
        other => format!("{name}, last stones: {}", other.name()),
    }
}

fn parts(ruleset: Ruleset, is_brief: bool) -> Vec<String> {
    let Some(rules) = ruleset.switches() else {
        return vec![describe(ruleset.variant()).title.into()];
    };
    let switches = Switches::from(rules);
    let words = |switch| match (switch, game::preset(ruleset)) {
        // These presets' names say it already.
        (Switch::SimpleMode, Some(Preset::Avalanche)) => "simple mode off",
        (Switch::CaptureMode, Some(Preset::NoCapture)) => "",
        _ => switches.get(switch).words[usize::from(is_brief)],
    };
    let said = Switch::all().filter(|&it| switches.heed(it)).map(words).filter(|it| !it.is_empty());
    game::preset(ruleset).map(preset).into_iter().chain(said.map(String::from)).collect()
}
