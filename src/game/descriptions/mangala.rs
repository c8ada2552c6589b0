//! Turkish Mangala.

use mancala_tui::engine::Variant;

use super::description::{
    AGAIN, ClubNotation, Description, Explained, GOAL, RecordFormat, RecordStyle, Rule,
};

pub const MANGALA: Description = Description {
    variant: Variant::Mangala,
    title: "Turkish Mangala",
    about: "From Turkey: capture even numbers, and empty your row first.",
    help: HELP,
    lessons: include_str!("../../../assets/lessons/mangala.toml"),
    example: ("0,3,2,4,3,2,4/2,3,1,2,6,3,0/s", 5),
    notation: ClubNotation::Numbers,
    record: RecordStyle {
        format: RecordFormat::Pgn,
        is_widespread: false,
        variant: Some("Turkish Mangala"),
        known_as: &["turkish", "mangala"],
        players: ["South", "North"],
    },
    has_switches: false,
    has_tuzdyks: false,
    lays_in_pairs: false,
    sows_into_stores: true,
    over_when: "a row is empty",
};

const HELP: &[Explained] = &[
    GOAL,
    (
        Rule::Sow,
        "Pick up a pit in your row and put one stone back. Follow the arrows, dropping one into \
         each pit and your own store. A single stone just moves on.",
    ),
    AGAIN,
    (
        Rule::Capture,
        "If your last stone makes an even number in the other row, take them. If it lands in an \
         empty pit of yours with stones across from it, take it and them.",
    ),
    (Rule::End, "When a row is empty, its owner takes all the stones in the other row."),
];
