//! Who won and why, under the final board.

use mancala_tui::engine::{Place, Side};
use ratatui::prelude::*;

use super::captions::Captions;
use super::card::Card;
use super::prose::fitted;
use crate::board::BoardView;
use crate::model::Outcome;
use crate::ui::hotspots::Hotspots;
use crate::ui::look::Look;
use crate::ui::paint::pill;

pub struct ResultCard<'a> {
    pub view: &'a BoardView,
    pub outcome: Outcome,
    pub look: &'a Look,
}

impl StatefulWidget for ResultCard<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let Self { view, outcome, look } = self;
        let (color, first) = match outcome {
            Outcome::Won(side) => (look.side(side), side),
            Outcome::Drawn => (look.theme.accent, Side::South),
        };
        Card::new("", look).edge(color).render(area, buf, hotspots);
        let [ours, theirs] =
            [first, !first].map(|side| view.frame.stones.stones(Place::Store(side)).len());
        // Someone who resigned may have been ahead.
        let score = if ours >= theirs { format!(" {ours} to {theirs}") } else { String::new() };
        let title = fitted(&format!("  {}{score}  ", view.banner), area.width - 2, pill(color));
        title.into_centered_line().render(area, buf);
        Captions { lines: &view.lines, look }.render(Card::inner(area), buf);
    }
}
