//! The names of games and their rules.

use mancala_tui::engine::{CaptureStyle, Preset};

use crate::game::Ruleset;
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

/// The same in at most 40 columns.
pub fn rules_briefly(ruleset: Ruleset) -> String {
    ruleset.preset().map_or_else(|| capitalized(&parts(ruleset, true).join(", ")), preset)
}

fn parts(ruleset: Ruleset, is_brief: bool) -> Vec<String> {
    if !ruleset.description().has_switches {
        return vec![ruleset.description().title.into()];
    }
    let rules = ruleset.rules();
    let mut parts = Vec::from_iter(rules.preset().map(preset));
    let sowing = match (rules.simple_mode(), rules.preset()) {
        (true, _) if is_brief => "simple",
        (true, _) => "simple mode",
        (false, Some(_)) => "simple mode off",
        (false, None) => "Avalanche",
    };
    parts.push(sowing.into());
    match rules.capture() {
        // That preset's name says it already.
        None if rules.preset() == Some(Preset::NoCapture) => {}
        None => parts.push("no captures".into()),
        Some(CaptureStyle::Standard) => parts.push("captures".into()),
        Some(style @ CaptureStyle::OppositeOnly) if is_brief => parts.push(style.name().into()),
        Some(style) => parts.push(format!("{} captures", style.name())),
    }
    if rules.both_stores() {
        parts.push("both stores".into());
    }
    parts
}
