//! A position as lines of plain text.

use mancala_tui::engine::{Pit, Place, Position, Side};

use crate::text::width;

/// `names` is South's, then North's. Each row says whose it is, so that it can be read aloud.
pub fn diagram(position: &Position, names: [&str; 2]) -> String {
    let column = names.iter().map(|name| width(name)).max().unwrap_or(0).max(3);
    let line = |heading: &str, cell: &dyn Fn(Pit) -> String| {
        let padding = " ".repeat((column - width(heading)).into());
        let cells: Vec<_> = position.pits().map(|pit| format!("{:>3}", cell(pit))).collect();
        format!("{heading}{padding} {}", cells.join(" "))
    };
    let row = |side: Side, direction: &str| {
        let stones = |pit| match Place::Pit(side, pit) {
            place if position.tuzdyk(!side) == Some(place) => "x".into(),
            place => position.stones(place).to_string(),
        };
        let (pits, store) = (line(names[side as usize], &stones), position.store(side));
        format!("{pits}   store {store:2}, sows {direction}")
    };
    let numbers = line("Pit", &|pit| pit.to_string());
    let mut lines = vec![numbers, row(Side::North, "left"), row(Side::South, "right")];
    for owner in Side::ALL {
        if let Some(Place::Pit(_, pit)) = position.tuzdyk(owner) {
            lines
                .push(format!("The x at pit {pit} is a tuzdyk. Owner: {}.", names[owner as usize]));
        }
    }
    lines.join("\n")
}
