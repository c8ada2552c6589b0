//! Oware.

use mancala_tui::engine::Variant;

use super::description::{
    ClubNotation, Description, Explained, GOAL, RecordFormat, RecordStyle, Rule,
};

pub const OWARE: Description = Description {
    variant: Variant::Oware,
    title: "Oware",
    about: "From West Africa: capture twos and threes.",
    help: HELP,
    lessons: include_str!("../../../assets/lessons/oware.toml"),
    example: ("0,4,3,2,1,2,4/1,2,3,1,5,2,0/s", 5),
    notation: ClubNotation::Letters,
    record: RecordStyle {
        format: RecordFormat::Ogn,
        is_widespread: true,
        variant: Some("Oware Abapa"),
        known_as: &["oware", "abapa", "awal", "awél", "awel", "ouril", "warri"],
        players: ["South", "North"],
    },
    has_switches: false,
    has_tuzdyks: false,
    lays_in_pairs: false,
    sows_into_stores: false,
    over_when: "the mover has no move, or a store holds more than half the stones",
};

const HELP: &[Explained] = &[
    GOAL,
    (
        Rule::Sow,
        "Pick up a pit in your row. Follow the arrows, dropping one stone into each pit, but \
         never into a store or the pit that you emptied.",
    ),
    (
        Rule::Capture,
        "If your last stone makes 2 or 3 in the other row, take them, and each 2 or 3 just \
         before them in that row. A grand slam, which would take the whole row, takes nothing.",
    ),
    (Rule::Feed, "If the other row is empty, you must give them stones."),
    (
        Rule::End,
        "The game ends when a store has over half the stones, a player has no move, or a position \
         comes up twice. Each keeps their own row.",
    ),
];
