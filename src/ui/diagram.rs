//! A position as lines of plain text.

use mancala_tui::engine::{Pit, Place, Position, Side};

use crate::text::width;

/// `names` is South's, then North's. Each row says whose it is, so that it can be read aloud.
pub fn diagram(position: &Position, names: [&str; 2]) -> String {
    let column = names.iter().map(|name| width(name)).max().unwrap_or(0).max(3);
    let line = |heading: &str, cells: [u8; 6]| {
        let padding = " ".repeat((column - width(heading)).into());
        format!("{heading}{padding} {}", cells.map(|cell| format!("{cell:3}")).join(" "))
    };
    let row = |side: Side, direction: &str| {
        let stones = Pit::ALL.map(|pit| position.stones(Place::Pit(side, pit)));
        let (pits, store) = (line(names[side as usize], stones), position.store(side));
        format!("{pits}   store {store:2}, sows {direction}")
    };
    let numbers = line("Pit", Pit::ALL.map(Pit::number));
    [numbers, row(Side::North, "left"), row(Side::South, "right")].join("\n")
}
