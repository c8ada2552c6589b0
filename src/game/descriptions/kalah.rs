//! Kalah.

use mancala_tui::engine::Variant;

use super::description::{AGAIN, ClubNotation, Description, GOAL, RecordFormat, RecordStyle};

pub const KALAH: Description = Description {
    variant: Variant::Kalah,
    title: "Kalah",
    about: "The boxed game, with extra turns and captures.",
    help: &[GOAL, AGAIN],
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
    lays_in_pairs: false,
    sows_into_stores: true,
    over_when: "a row is empty",
};
