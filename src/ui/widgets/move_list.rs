//! The turns so far. Each row starts with the number of its first move, as the review counts them.

use mancala_tui::engine::{Side, turns};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Row, Scrollbar, ScrollbarOrientation, ScrollbarState, Table};

use super::card::Card;
use super::prose::fitted;
use crate::app::Action;
use crate::board::Moves;
use crate::model::banked;
use crate::text::width;
use crate::ui::look::Look;
use crate::ui::paint::{ink, pill};
use crate::ui::state::UiState;
use crate::words::Names;

const LONGEST_NAME: u16 = 8;
const GAIN_WIDTH: u16 = 3;

pub struct MoveList<'a> {
    pub moves: Moves<'a>,
    pub names: &'a Names,
    pub look: &'a Look,
}

impl MoveList<'_> {
    /// Each with the index of its first move.
    fn rows(&self, name_width: u16, moves_a_row: usize) -> Vec<(usize, Row<'static>)> {
        let Self { moves: list, names, look } = self;
        let (mut rows, mut earlier) = (Vec::new(), 0);
        for turn in turns(list.sowings) {
            let side = turn[0].side;
            for (index, moves) in turn.chunks(moves_a_row).enumerate() {
                let name = if index == 0 { names.name(side) } else { "" };
                // A move's gain is not given away before the stones have shown it.
                let shown = &moves[..moves.len().min(list.shown - earlier)];
                let gain =
                    Some(banked(shown)).filter(|&gain| gain > 0).map(|gain| format!("+{gain}"));
                let pits = (earlier..).zip(moves).flat_map(|(index, sowing)| {
                    let is_current = list.current == Some(index);
                    let style = if is_current { pill(look.theme.cursor) } else { Style::new() };
                    [Span::raw("-"), Span::styled(names.sown(sowing), style)]
                });
                rows.push((
                    earlier,
                    Row::new([
                        Line::styled((earlier + 1).to_string(), look.quiet()).right_aligned(),
                        fitted(name, name_width, ink(look.side(side))).into(),
                        pits.skip(1).collect(),
                        Line::styled(gain.unwrap_or_default(), look.quiet()).right_aligned(),
                    ]),
                ));
                earlier += moves.len();
            }
        }
        rows
    }
}

impl StatefulWidget for MoveList<'_> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        Card::new("Moves", self.look).render(area, buf, &mut state.hotspots);
        let (inside, count) = (area.inner(Margin::new(1, 1)), self.moves.sowings.len());
        if count == 0 {
            return Line::styled("None yet", self.look.quiet()).render(Card::inner(area), buf);
        }
        let labels = Side::ALL.map(|side| width(self.names.name(side)));
        let name_width = labels[0].max(labels[1]).min(LONGEST_NAME);
        let widths = [
            Length(width(&count.to_string()).max(2)),
            Length(name_width),
            Fill(1),
            Length(GAIN_WIDTH),
        ];
        let [_, _, pits, _] = inside.layout(&Layout::horizontal(widths).spacing(1));
        let rows = self.rows(name_width, pits.width.div_ceil(2).max(1).into());

        state.overflow = rows.len().saturating_sub(inside.height.into());
        let first = match self.moves.current {
            Some(current) => {
                let row = rows.partition_point(|&(index, _)| index <= current);
                row.saturating_sub(usize::from(inside.height / 2) + 1).min(state.overflow)
            }
            None => state.overflow.saturating_sub(self.moves.look_back),
        };
        if self.moves.current.is_some() {
            for (row, &(index, _)) in inside.rows().zip(&rows[first..]) {
                state.hotspots.button(row, Action::Open(index));
            }
        }
        let rows = rows.into_iter().skip(first).map(|(_, row)| row);
        Widget::render(Table::new(rows, widths), inside, buf);
        if state.overflow > 0 {
            let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight)
                .begin_symbol(None)
                .end_symbol(None)
                .track_symbol(None)
                .thumb_symbol("┃");
            let mut position = ScrollbarState::new(state.overflow + 1).position(first);
            bar.style(self.look.quiet()).render(area.inner(Margin::new(0, 1)), buf, &mut position);
        }
    }
}
