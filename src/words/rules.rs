//! The names of games and their rules.

use mancala_tui::engine::{CaptureStyle, Preset, Rules};

use crate::game::Ruleset;
use crate::text::capitalized;

pub fn preset(preset: Preset) -> String {
    match preset {
        // The year tells it from Turkish Mangala.
        Preset::Mankala => "Mankala (1999)".into(),
        _ => capitalized(&preset.name().replace('-', " ")),
    }
}

/// "Kalah · simple mode · captures", "Oware".
pub fn rules(ruleset: Ruleset) -> String {
    let game = ruleset.description();
    if game.has_switches { switches(ruleset.rules()) } else { game.title.into() }
}

fn switches(rules: Rules) -> String {
    let sowing = match (rules.simple_mode(), rules.preset()) {
        (true, _) => "simple mode",
        (false, Some(_)) => "simple mode off",
        (false, None) => "Avalanche",
    };
    let captures = match rules.capture() {
        None => "no captures".into(),
        Some(CaptureStyle::Standard) => "captures".into(),
        Some(style) => format!("{} captures", style.name()),
    };
    let stores = rules.both_stores().then(|| "both stores".into());
    // That preset's name says it already.
    let captures = (rules.preset() != Some(Preset::NoCapture)).then_some(captures);
    let parts = [rules.preset().map(preset), Some(sowing.into()), captures, stores];
    capitalized(&parts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
}

/// The same in at most 40 columns.
pub fn rules_briefly(ruleset: Ruleset) -> String {
    let terse = || {
        rules(ruleset).replace(" ·", ",").replace("-only captures", "-only").replace(" mode", "")
    };
    ruleset.preset().map_or_else(terse, preset)
}
