//! The turns so far. A row has a turn or, in club notation, a turn and its reply.

use mancala_tui::engine::{Side, Sowing, turns};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Row, Scrollbar, ScrollbarOrientation, ScrollbarState, Table};

use super::card::Card;
use super::prose::fitted;
use crate::animation::Moves;
use crate::app::Action;
use crate::game::banked;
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
    fn paired_rows(&self, moves_a_cell: usize) -> Vec<(usize, Row<'static>)> {
        let Self { moves: list, names, look } = self;
        let (mut rows, mut earlier) = (Vec::<(usize, [Line; 3])>::new(), 0);
        for turn in turns(list.sowings) {
            for (nth, moves) in turn.chunks(moves_a_cell).enumerate() {
                let (side, is_continued) = (moves[0].side, nth > 0);
                if side == Side::South || is_continued || rows.is_empty() {
                    let number = if is_continued {
                        String::new()
                    } else {
                        format!("{}.", names.number(list.sowings, earlier))
                    };
                    rows.push((
                        earlier,
                        [
                            Line::styled(number, look.quiet()).right_aligned(),
                            Line::default(),
                            Line::default(),
                        ],
                    ));
                }
                let last = rows.len() - 1;
                rows[last].1[1 + side as usize] =
                    self.cell(earlier, moves).style(ink(look.side(side)));
                earlier += moves.len();
            }
        }
        rows.into_iter().map(|(first, cells)| (first, Row::new(cells))).collect()
    }

    /// Moves in a row, of which the first has this index. A capture is not given away before it is shown.
    fn cell(&self, first: usize, moves: &[Sowing]) -> Line<'static> {
        let spans = (first..).zip(moves).flat_map(|(index, sowing)| {
            let style = if self.moves.current == Some(index) {
                pill(self.look.theme.cursor)
            } else {
                Style::new()
            };
            let text = if index < self.moves.shown {
                self.names.written(sowing)
            } else {
                self.names.sown(sowing)
            };
            [Span::raw("-"), Span::styled(text, style)]
        });
        spans.skip(1).collect()
    }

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

                rows.push((
                    earlier,
                    Row::new([
                        Line::styled((earlier + 1).to_string(), look.quiet()).right_aligned(),
                        fitted(name, name_width, ink(look.side(side))).into(),
                        self.cell(earlier, moves),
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
        let (widths, rows);
        if self.names.is_club() {
            widths = vec![Length(4), Fill(1), Fill(1)];
            rows = self.paired_rows((inside.width.saturating_sub(4) / 4).max(1).into());
        } else {
            widths = vec![
                Length(width(&count.to_string()).max(2)),
                Length(name_width),
                Fill(1),
                Length(GAIN_WIDTH),
            ];
            let [_, _, pits, _] = inside.layout(&Layout::horizontal(&widths).spacing(1));
            rows = self.rows(name_width, pits.width.div_ceil(2).max(1).into());
        }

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
                // The right-hand part of a pair is the reply.
                let turn = turns(&self.moves.sowings[index..])
                    .next()
                    .filter(|it| self.names.is_club() && it[0].side == Side::South);
                if let Some(reply) = turn.map(|it| index + it.len()).filter(|&it| it < count) {
                    let [_, _, right] = row.layout(&Layout::horizontal(&widths));
                    state.hotspots.button(right, Action::Open(reply));
                }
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
