//! A single row of pits, for the title screen.

use ratatui::layout::Constraint::Length;
use ratatui::layout::Flex;
use ratatui::prelude::*;

use super::empty_board::{EmptyBoard, Hollow, Plan};
use super::stone_patterns::Arrangement;
use super::stones::PlacedStone;
use crate::animation::Stone;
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
        let board = EmptyBoard::from_plan(self.plan(area), &mut state.empty_boards);
        let mut stones = Vec::new();
        for (pit, &count) in self.counts.iter().enumerate() {
            for index in 0..count {
                if let Some(spot) = board.spot(pit, index, count) {
                    let stone = stones.len() as Stone;
                    stones.push(PlacedStone::new(stone, spot, index, self.look));
                }
            }
        }
        let rings = vec![None; self.counts.len()];
        if let Some(layer) = board.draw(&rings, &stones, None, buf, state.hotspots.cards.len()) {
            state.layers.push(layer);
        }
    }
}

impl Ornament<'_> {
    fn plan(&self, area: Rect) -> Plan {
        let Self { counts, look } = *self;
        let rim = u16::from(look.finish != Finish::Lined);
        let height = area.height - 2 * rim;
        let pit = Size::new((2 * height - 1).max(7), height);
        let gap = pit.width / 7;
        let width = counts.len() as u16 * (pit.width + gap) + 3 * gap;
        let plank = area.centered_horizontally(Length(width));
        let row =
            Layout::horizontal(counts.iter().map(|_| pit.width)).spacing(gap).flex(Flex::Center);
        let pits = row.split(plank.centered_vertically(Length(height)));
        let hollow = |&area| Hollow { area, floor: area, arrangement: Arrangement::Rows };
        Plan {
            area: plank,
            hollows: pits.iter().map(hollow).collect(),
            pit,
            is_compact: false,
            is_stacked: false,
            look: look.clone(),
        }
    }
}
