//! Each game's rules in plain words.

use mancala_tui::engine::{CaptureStyle, Rules, Variant};

use super::Paragraph;
use crate::model::Ruleset;

type Rule = (&'static str, &'static str);

const GOAL: Rule = ("Goal", "Get the most stones into your store, the big pit on your right.");
const AGAIN: Rule = ("Again", "If your last stone lands in your store, you go again.");

#[rustfmt::skip]
const OWARE: &[Rule] = &[
    GOAL,
    ("Sow", "Pick up a pit in your row. Follow the arrows, dropping one stone into each pit, but \
        never into a store or the pit that you emptied."),
    ("Capture", "If your last stone makes 2 or 3 in the other row, take them, and each 2 or 3 \
        just before them in that row. A grand slam, which would take the whole row, takes nothing."),
    ("Feed", "If the other row is empty, you must give them stones."),
    ("End", "When a store has over half the stones, the player to move cannot, or a position \
        comes up twice. Each keeps their own row."),
];

#[rustfmt::skip]
const MANGALA: &[Rule] = &[
    GOAL,
    ("Sow", "Pick up a pit in your row and put one stone back. Follow the arrows, dropping one \
        into each pit and your own store. A single stone just moves on."),
    AGAIN,
    ("Capture", "If your last stone makes an even number in the other row, take them. If it lands \
        in an empty pit of yours with stones across from it, take it and them."),
    ("End", "When a row is empty, its owner takes all the stones in the other row."),
];

#[rustfmt::skip]
const TOGUZ: &[Rule] = &[
    GOAL,
    ("Sow", "Pick up a pit in your row and put one stone back. Follow the arrows, dropping one \
        into each pit, never a store. A single stone just moves on."),
    ("Capture", "If your last stone makes an even number in the other row, take them."),
    ("Tuzdyk", "If it makes 3 there, take them, and that pit wins you every stone that falls in. \
        You get only one. It cannot be the last pit of their row, or as far along as their tuzdyk is in yours."),
    ("End", "When a store has over half the stones, the player to move has none, or a position \
        comes up twice. Each keeps their own row."),
];

/// One for each rule in force.
pub fn paragraphs(rules: Ruleset) -> Vec<Paragraph> {
    let fixed = match rules.variant {
        Variant::Oware => OWARE,
        Variant::Mangala => MANGALA,
        Variant::Toguz => TOGUZ,
        _ => return kalah(rules.switches),
    };
    fixed.iter().map(|&(heading, text)| (heading, text.into())).collect()
}

fn kalah(rules: Rules) -> Vec<Paragraph> {
    let stores = if rules.both_stores() { "both stores" } else { "your own store" };
    let sow = format!(
        "Pick up a pit in your row. Follow the arrows round the board, dropping one stone into \
         each pit and into {stores}."
    );
    let relay = "If your last stone lands on other stones, pick them all up and keep going.";
    let capture = rules.capture().map(|style| {
        let prize = match style {
            CaptureStyle::Empty => "it goes into your store, with any stones across from it",
            CaptureStyle::OppositeOnly => "the stones across from it go into your store",
            _ => "and there are stones across from it, they all go into your store",
        };
        format!("If your last stone lands in an empty pit of yours, {prize}.")
    });
    let end = "When one row is empty, the other player keeps the stones in theirs.";
    let paragraphs = [
        (GOAL.0, Some(GOAL.1.into())),
        ("Sow", Some(sow)),
        (AGAIN.0, Some(AGAIN.1.into())),
        ("Relay", (!rules.simple_mode()).then(|| relay.into())),
        ("Capture", capture),
        ("End", Some(end.into())),
    ];
    paragraphs.into_iter().filter_map(|(heading, text)| Some((heading, text?))).collect()
}
