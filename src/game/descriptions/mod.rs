//! What the program knows about each game, beyond the engine's rules. Other code asks a
//! description and names no game, but for `uci`, which is Oware's by its protocol.

mod description;
mod kalah;
mod mangala;
mod oware;
mod toguz;

use mancala_tui::engine::Variant;

pub use self::description::{ClubNotation, Description, Explained, Paragraph, RecordFormat, Rule};

/// The length makes a game without a description fail to compile.
const ALL: [Description; Variant::ALL.len()] =
    [kalah::KALAH, oware::OWARE, mangala::MANGALA, toguz::TOGUZ];

pub fn describe(variant: Variant) -> &'static Description {
    ALL.iter().find(|game| game.variant == variant).expect("each game is described once")
}
