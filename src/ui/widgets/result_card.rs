//! Who won and why, on the final board or under it.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Flex;
use ratatui::prelude::*;

use super::captions::Captions;
use super::card::Card;
use super::portrait::Portrait;
use super::prose::fitted;
use crate::board::BoardView;
use crate::game::Outcome;
use crate::ui::look::Look;
use crate::ui::paint::pill;
use crate::ui::state::UiState;

const LEAST_BESIDE_A_PORTRAIT: u16 = 52;

pub struct ResultCard<'a> {
    pub view: &'a BoardView,
    pub outcome: Outcome,
    pub look: &'a Look,
}

impl StatefulWidget for ResultCard<'_> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { view, outcome, look } = self;
        let color =
            if let Outcome::Won(side) = outcome { look.side(side) } else { look.theme.accent };
        Card::new("", look).edge(color).render(area, buf, &mut state.hotspots);

        let title = fitted(&format!("  {}  ", view.banner), area.width - 2, pill(color));
        title.into_centered_line().render(area, buf);
        let mut words = Card::inner(area);
        if let Some(level) = view.rival
            && Portrait::fits(words, look)
            && words.width >= LEAST_BESIDE_A_PORTRAIT
        {
            let left;
            [left, words] =
                words.layout(&Layout::horizontal([Length(Portrait::SIZE.width + 1), Fill(1)]));
            let room = left.centered_vertically(Length(Portrait::SIZE.height));
            Portrait { level, look: &look.on_card() }.render(room, buf, state);
        }
        Captions { view, look }.arrange(Flex::SpaceEvenly, words, buf);
    }
}
