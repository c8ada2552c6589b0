//! A position as lines of plain text.

use mancala_tui::engine::{Pit, Place, Position, Side};

use crate::text::width;
use crate::words::Names;

/// Each row says whose it is, so that it can be read aloud.
pub fn diagram(position: &Position, names: &Names) -> String {
    let [near, far] = names.sides();
    let heading_width = width(names.name(near)).max(width(names.name(far))).max(3);
    let line = |heading: &str, cell: &dyn Fn(Pit) -> String| {
        let padding = " ".repeat((heading_width - width(heading)).into());
        let pits = (0..).map_while(|order| names.variant.pit_in_order(near, order));
        let cells: Vec<_> = pits.map(|pit| format!("{:>3}", cell(pit))).collect();
        format!("{heading}{padding} {}", cells.join(" "))
    };
    let row = |side: Side, direction: &str| {
        let stones = |pit| {
            let place = Place::Pit(side, pit);
            let is_tuzdyk = position.tuzdyk(!side) == Some(place);
            if is_tuzdyk { "x".into() } else { position.stones(place).to_string() }
        };
        let pits = line(names.name(side), &stones);
        let store = position.store(side);
        format!("{pits}   store {store:2}, sows {direction}")
    };
    let labels = |side| line("Pit", &|pit| names.pit(side, pit));
    let mut lines = vec![labels(far), row(far, "left"), row(near, "right")];
    if names.is_club() {
        lines.push(labels(near));
    }
    for owner in Side::ALL {
        if let Some(Place::Pit(side, pit)) = position.tuzdyk(owner) {
            let pit = names.pit(side, pit);
            lines.push(format!("The x at pit {pit} is a tuzdyk. Owner: {}.", names.name(owner)));
        }
    }
    lines.join("\n")
}
