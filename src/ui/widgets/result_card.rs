//! Who won and why, under the final board.

use ratatui::prelude::*;

use super::captions::Captions;
use super::card::Card;
use super::prose::fitted;
use crate::board::BoardView;
use crate::game::Outcome;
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
        let color =
            if let Outcome::Won(side) = outcome { look.side(side) } else { look.theme.accent };
        Card::new("", look).edge(color).render(area, buf, hotspots);

        let title = fitted(&format!("  {}  ", view.banner), area.width - 2, pill(color));
        title.into_centered_line().render(area, buf);
        Captions { view, look }.render(Card::inner(area), buf);
    }
}
