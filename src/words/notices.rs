//! Sentences that several screens share.

use crate::game::Paragraph;

pub const PHONE_HELP: Paragraph = (
    "Phone",
    "\"Copy from my phone\", on the menu, finds your best turn in GamePigeon. Choose the mode, \
    type the counts as you see them, and follow the steps.",
);

pub const NO_HELP_YET: &str = "The CPU does not look at a game with a friend until it is over, \
    unless you both allow hints.";

pub fn copied(is_sure: bool) -> &'static str {
    if is_sure { "Copied." } else { "Your terminal was asked to copy it. Not every terminal does." }
}

pub const FIRST_TURN_WARNING: &str = "With Simple mode off, the first player can win in one turn, \
    and a strong CPU will. To be sure of a move, go first.";
