//! Kalah.

use mancala_tui::engine::{CaptureStyle, Rules, Variant};

use super::description::{
    AGAIN, ClubNotation, Description, Explained, GOAL, RecordFormat, RecordStyle, Rule,
};

pub const KALAH: Description = Description {
    variant: Variant::Kalah,
    title: "Kalah",
    about: "The boxed game, with extra turns and captures.",
    help,
    lessons: include_str!("../../../assets/lessons/kalah.toml"),
    example: ("0,1,2,1,4,1,2/1,2,1,0,1,1,0/s", 2),
    notation: ClubNotation::Columns,
    record: RecordStyle {
        format: RecordFormat::Pgn,
        is_widespread: false,
        variant: Some("Kalah"),
        known_as: &["kalah"],
        players: ["South", "North"],
    },
    has_switches: true,
    has_tuzdyks: false,
    captures_even: false,
    lays_in_pairs: false,
    sows_into_stores: true,
    keeps_own_row: true,
    over_when: "a row is empty",
};

fn help(rules: Rules) -> Vec<Explained> {
    let sow = if rules.both_stores() {
        "Pick up a pit in your row. Follow the arrows round the board, dropping one stone into \
         each pit and into both stores."
    } else {
        "Pick up a pit in your row. Follow the arrows round the board, dropping one stone into \
         each pit and into your own store."
    };
    let relay = "If your last stone lands on other stones, pick them all up and keep going.";
    let capture = rules.capture().map(|style| match style {
        CaptureStyle::Empty => {
            "If your last stone lands in an empty pit of yours, it goes into your store, with any \
             stones across from it."
        }
        CaptureStyle::OppositeOnly => {
            "If your last stone lands in an empty pit of yours, the stones across from it go into \
             your store."
        }
        _ => {
            "If your last stone lands in an empty pit of yours, and there are stones across from \
             it, they all go into your store."
        }
    });
    let mut paragraphs = vec![GOAL, (Rule::Sow, sow), AGAIN];
    if !rules.simple_mode() {
        paragraphs.push((Rule::Relay, relay));
    }
    if let Some(text) = capture {
        paragraphs.push((Rule::Capture, text));
    }
    paragraphs
        .push((Rule::End, "When one row is empty, the other player keeps the stones in theirs."));
    paragraphs
}
