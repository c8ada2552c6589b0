//! Toguz Kumalak.

use mancala_tui::engine::Variant;

use super::description::{
    ClubNotation, Description, Explained, GOAL, RecordFormat, RecordStyle, Rule,
};

pub const TOGUZ: Description = Description {
    variant: Variant::Toguz,
    title: "Toguz Kumalak",
    about: "From Central Asia: nine pits of nine, and a pit to win for good.",
    help: HELP,
    lessons: include_str!("../../../assets/lessons/toguz.toml"),
    example: ("0,5,8,4,6,4,2,6,4,8/3,2,4,1,5,3,6,2,5,0/s", 9),
    notation: ClubNotation::SownAndReached,
    record: RecordStyle {
        format: RecordFormat::Pgn,
        is_widespread: true,
        variant: None,
        known_as: &[
            "toguz",
            "togyz",
            "toghyz",
            "тоғыз",
            "тогыз",
            "тогуз",
            "kum",
            "qum",
            "korg",
            "xorg",
            "құм",
            "кум",
            "корг",
        ],
        players: ["White", "Black"],
    },
    has_switches: false,
    has_tuzdyks: true,
    lays_in_pairs: true,
    sows_into_stores: false,
    over_when: "the mover has no move, or a store holds more than half the stones",
};

const HELP: &[Explained] = &[
    GOAL,
    (
        Rule::Sow,
        "Pick up a pit in your row and put one stone back. Follow the arrows, dropping one into \
         each pit, never a store. A single stone just moves on.",
    ),
    (Rule::Capture, "If your last stone makes an even number in the other row, take them."),
    (
        Rule::Tuzdyk,
        "If it makes 3 there, take them, and that pit wins you every stone that falls in. You \
         get only one. It cannot be the last pit of their row, or as far along as their tuzdyk \
         is in yours.",
    ),
    (
        Rule::End,
        "When a store has over half the stones, the player to move has none, or a position \
         comes up twice. Each keeps their own row.",
    ),
];
