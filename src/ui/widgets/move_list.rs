//! The turns so far. A row has a turn or, in club notation, a turn and its reply.

use mancala_tui::engine::{Side, Sowing, turns};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Row, Table};

use super::card::draw_scrollbar;
use super::prose::fitted;
use crate::app::Action;
use crate::board::Moves;
use crate::game::banked;
use crate::text::width;
use crate::ui::look::Look;
use crate::ui::paint::{ink, pill};
use crate::ui::state::UiState;
use crate::words::Names;

const LONGEST_NAME: u16 = 8;
const GAIN_WIDTH: u16 = 3;
/// The columns of a move's number, in club notation.
const CLUB_NUMBER_WIDTH: u16 = 3;
/// A narrower list has no names or gains. An arrow points to the mover's row.
const WIDE: u16 = 20;

pub struct MoveList<'a> {
    pub moves: Moves<'a>,
    pub names: &'a Names,
    pub look: &'a Look,
}

/// One row of the list.
struct Entry {
    /// The index of its first move.
    first: usize,
    cells: Vec<Line<'static>>,
}

impl StatefulWidget for MoveList<'_> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        if self.moves.sowings.is_empty() {
            return;
        }
        Line::styled("Moves", self.look.quiet()).render(area, buf);
        // The last column is the scroll bar's.
        let inside = Rect { width: area.width.saturating_sub(1), ..area.inner(Margin::new(0, 1)) };
        let (widths, entries) =
            if self.names.is_club() { self.club_table(inside) } else { self.plain_table(inside) };

        state.overflow = entries.len().saturating_sub(inside.height.into());
        let top = self.top_entry(&entries, inside.height, state.overflow);
        if self.moves.current.is_some() {
            for (row, entry) in inside.rows().zip(&entries[top..]) {
                state.hotspots.button(row, Action::Open(entry.first));
                if let Some(reply) = self.reply_beside(entry) {
                    let [_, _, right] = row.layout(&Layout::horizontal(&widths));
                    state.hotspots.button(right, Action::Open(reply));
                }
            }
        }
        let rows = entries.into_iter().skip(top).map(|entry| Row::new(entry.cells));
        Widget::render(Table::new(rows, widths), inside, buf);
        draw_scrollbar(area, top, state.overflow, self.look, buf);
    }
}

impl MoveList<'_> {
    /// The columns are a number, South's turn and North's reply.
    fn club_table(&self, area: Rect) -> (Vec<Constraint>, Vec<Entry>) {
        let Self { moves: list, names, look } = self;
        let moves_a_cell = (area.width.saturating_sub(CLUB_NUMBER_WIDTH) / 4).max(1);
        let mut entries: Vec<Entry> = Vec::new();
        let mut first = 0;
        for turn in turns(list.sowings) {
            let side = turn[0].side;
            for (part, moves) in turn.chunks(moves_a_cell.into()).enumerate() {
                let is_continued = part > 0;
                if side == Side::South || is_continued || entries.is_empty() {
                    let number = if is_continued {
                        String::new()
                    } else {
                        format!("{}.", names.number(list.sowings, first))
                    };
                    let cells = vec![self.figure(number), Line::default(), Line::default()];
                    entries.push(Entry { first, cells });
                }
                let entry = entries.last_mut().expect("the first move begins a row");
                entry.cells[1 + side as usize] =
                    self.cell(first, moves).style(ink(look.side(side)));
                first += moves.len();
            }
        }
        (vec![Length(CLUB_NUMBER_WIDTH), Fill(1), Fill(1)], entries)
    }

    /// The columns are a number, a name, a turn and what that gained.
    fn plain_table(&self, area: Rect) -> (Vec<Constraint>, Vec<Entry>) {
        let Self { moves: list, names, look } = self;
        let number_width = width(&list.sowings.len().to_string()).max(2);
        let [south, north] = Side::ALL.map(|side| width(names.name(side)));
        let name_width = south.max(north).min(LONGEST_NAME);
        let is_wide = area.width >= WIDE;
        let widths = match is_wide {
            true => vec![Length(number_width), Length(name_width), Fill(1), Length(GAIN_WIDTH)],
            false => vec![Length(number_width), Length(1), Fill(1)],
        };
        let pits = Layout::horizontal(&widths).spacing(1).split(area)[2];
        let moves_a_row = pits.width.div_ceil(2).max(1);

        let mut entries = Vec::new();
        let mut first = 0;
        for turn in turns(list.sowings) {
            let side = turn[0].side;
            for (part, moves) in turn.chunks(moves_a_row.into()).enumerate() {
                let name = if part == 0 { names.name(side) } else { "" };
                let arrow = if side == names.viewer { "▼" } else { "▲" };
                let who = if is_wide || part > 0 { name } else { arrow };
                let mut cells = vec![
                    self.figure((first + 1).to_string()),
                    fitted(who, name_width, ink(look.side(side))).into(),
                    self.cell(first, moves),
                ];
                cells.extend(is_wide.then(|| self.figure(self.gain(first, moves))));
                entries.push(Entry { first, cells });
                first += moves.len();
            }
        }
        (widths, entries)
    }

    fn figure(&self, text: String) -> Line<'static> {
        Line::styled(text, self.look.quiet()).right_aligned()
    }

    /// Some moves of one turn, of which the first has this index.
    fn cell(&self, first: usize, moves: &[Sowing]) -> Line<'static> {
        let mut line = Line::default();
        for (index, sowing) in (first..).zip(moves) {
            if index > first {
                line.push_span("-");
            }
            // A capture is not given away before the stones have shown it.
            let is_shown = index < self.moves.shown;
            let text = if is_shown { self.names.written(sowing) } else { self.names.sown(sowing) };
            let is_current = self.moves.current == Some(index);
            let style = if is_current { pill(self.look.theme.cursor) } else { Style::new() };
            line.push_span(Span::styled(text, style));
        }
        line
    }

    /// What those moves have banked, as far as the stones have shown it.
    fn gain(&self, first: usize, moves: &[Sowing]) -> String {
        let shown = moves.len().min(self.moves.shown - first);
        let gain = banked(&moves[..shown]);
        if gain > 0 { format!("+{gain}") } else { String::new() }
    }

    /// The index of the first row in view. A move under review stays near the middle.
    fn top_entry(&self, entries: &[Entry], height: u16, overflow: usize) -> usize {
        let Some(current) = self.moves.current else {
            return overflow.saturating_sub(self.moves.look_back);
        };
        let through_current = entries.partition_point(|entry| entry.first <= current);
        through_current.saturating_sub(usize::from(height / 2) + 1).min(overflow)
    }

    /// The index of the move that a click on the right-hand part of a pair opens.
    fn reply_beside(&self, entry: &Entry) -> Option<usize> {
        let turn = turns(&self.moves.sowings[entry.first..]).next()?;
        let reply = entry.first + turn.len();
        let is_pair = self.names.is_club() && turn[0].side == Side::South;
        (is_pair && reply < self.moves.sowings.len()).then_some(reply)
    }
}
