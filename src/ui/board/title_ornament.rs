//! A single row of pits, for the title screen.

use ratatui::layout::Constraint::Length;
use ratatui::layout::Flex;
use ratatui::prelude::*;

use super::empty_board::{EmptyBoard, Plan};
use super::stone_patterns::Arrangement;
use super::stones::PlacedStone;
use crate::ui::look::{Finish, Look};
use crate::ui::state::UiState;

/// It takes the height of its area.
pub struct Ornament<'a> {
    /// The stones in each pit.
    pub counts: &'a [usize],
    pub look: &'a Look,
}

impl StatefulWidget for Ornament<'_> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { counts, look } = self;
        let is_carved = look.finish != Finish::Lined;
        let height = area.height - 2 * u16::from(is_carved);
        let pit = Size::new((2 * height - 1).max(7), height);
        let gap = pit.width / 7;
        let plank =
            area.centered_horizontally(Length(counts.len() as u16 * (pit.width + gap) + 3 * gap));
        let row =
            Layout::horizontal(counts.iter().map(|_| pit.width)).spacing(gap).flex(Flex::Center);
        let pits = row.split(plank.centered_vertically(Length(height)));

        let hollows = pits.iter().map(|&pit| (pit, pit, Arrangement::Rows)).collect();
        let plan = Plan {
            area: plank,
            hollows,
            pit,
            is_compact: false,
            is_stacked: false,
            look: look.clone(),
        };
        let board = EmptyBoard::from_plan(plan, &mut state.empty_boards);
        let spots = counts.iter().enumerate().flat_map(|(pit, &count)| {
            (0..count).filter_map(move |index| Some((board.spot(pit, index, count)?, index)))
        });
        let stones: Vec<_> = (0..)
            .zip(spots)
            .map(|(stone, (spot, index))| PlacedStone::new(stone, spot, index, look))
            .collect();
        let rings = vec![None; counts.len()];
        state.layers.extend(board.draw(&rings, &stones, |_| {}, buf, state.hotspots.cards.len()));
    }
}
