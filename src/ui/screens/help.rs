//! The rules and the keys, as one page that scrolls if it must.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;
use ratatui::widgets::{Row, Table};

use super::View;
use crate::app::screens::Help;
use crate::ui::state::UiState;
use crate::ui::widgets::{Card, KeyButton, More};
use crate::words;

const HEADING_WIDTH: u16 = 10;
const KEY_COLUMN_WIDTH: u16 = 37;

impl StatefulWidget for View<'_, Help> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: help, look, .. } = self;
        let column = area.centered_horizontally(Max(80));
        let width = Card::inner(column).width;
        let rules = self.rule_rows(width - HEADING_WIDTH);
        let key_columns = usize::from(width / KEY_COLUMN_WIDTH).max(1);
        let keys_start = rules.len() + 1;
        let key_rows = help.keys.len().div_ceil(key_columns);
        let length = keys_start + key_rows;

        let card = column.centered_vertically(Max(length as u16 + 4));
        let title = format!("How to play: {}", words::rules(help.rules));
        Card::new(&title, look).render(card, buf, &mut state.hotspots);
        let page = Card::inner(card).centered_vertically(Max(length as u16));
        state.overflow = length - usize::from(page.height);
        let first = help.scroll.min(state.overflow);

        let table = Table::new(rules.into_iter().skip(first), [Length(HEADING_WIDTH), Fill(1)]);
        Widget::render(table.column_spacing(0), page, buf);
        let columns = Layout::horizontal(vec![Fill(1); key_columns]);
        for (index, row) in (first..).zip(page.rows()).filter(|(index, _)| *index >= keys_start) {
            let across = help.keys.iter().skip(index - keys_start).step_by(key_rows);
            for (legend, &cell) in across.zip(columns.split(row).iter()) {
                KeyButton { legend, text: &legend.about, indent: HEADING_WIDTH, look }.render(
                    cell,
                    buf,
                    &mut state.hotspots,
                );
            }
        }
        More { has_earlier: first > 0, has_later: first < state.overflow, look }.render(
            card,
            buf,
            &mut state.hotspots,
        );
    }
}

impl View<'_, Help> {
    /// A row for each line, since a table neither wraps its cells nor scrolls within one.
    fn rule_rows(&self, text_width: u16) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        for (heading, text) in &self.screen.paragraphs {
            for (index, line) in
                textwrap::wrap(text, usize::from(text_width)).into_iter().enumerate()
            {
                let heading =
                    Span::styled(if index == 0 { heading } else { "" }, self.look.heading());
                rows.push(Row::new([heading, Span::raw(line)]));
            }
        }
        rows
    }
}
