//! Ways to choose: a row of a table, or a value between two arrows.

use std::ops::Range;

use ratatui::prelude::*;
use ratatui::widgets::{HighlightSpacing, Row, Table, TableState};

use super::card::More;
use crate::app::Action;
use crate::text::width;
use crate::ui::hotspots::Hotspots;
use crate::ui::look::Look;
use crate::ui::paint::focused;

/// A table with one row chosen, shown a page at a time.
#[derive(Clone, Copy)]
pub struct Choices<'a> {
    pub count: usize,
    pub chosen: usize,
    pub look: &'a Look,
}

impl<'a> Choices<'a> {
    pub const MARKER: &'static str = "▸ ";
    pub const MARKER_WIDTH: u16 = 2;

    /// Whole pages stay put under the mouse, where a sliding list would run away from it.
    fn page(self, area: Rect) -> Range<usize> {
        let height = usize::from(area.height.max(1));
        let first = self.chosen / height * height;
        first..self.count.min(first + height)
    }

    /// The rows in view, each with its index.
    pub fn rows(self, area: Rect) -> impl Iterator<Item = (usize, Rect)> + use<> {
        self.page(area).zip(area.rows())
    }

    pub fn take_clicks(self, area: Rect, hotspots: &mut Hotspots) {
        for (index, row) in self.rows(area) {
            hotspots.add(row, Some(Action::Open(index)), Some(Action::Select(index)));
        }
    }

    pub fn more(self, area: Rect) -> More<'a> {
        let page = self.page(area);
        More { has_earlier: page.start > 0, has_later: page.end < self.count, look: self.look }
    }

    /// Only the rows in view are made, so a long list costs no more than a short one.
    pub fn render<'r>(
        self,
        area: Rect,
        buf: &mut Buffer,
        widths: &[Constraint],
        row: impl Fn(usize) -> Row<'r>,
    ) {
        let page = self.page(area);
        let mut state = TableState::new().with_selected(self.chosen - page.start);
        let table = Table::new(page.map(row), widths)
            .highlight_symbol(Self::MARKER)
            .highlight_spacing(HighlightSpacing::Always)
            .row_highlight_style(focused(self.look.theme.accent));
        StatefulWidget::render(table, area, buf, &mut state);
    }
}

/// A value between two arrows, which a click steps through.
/// It takes the style of the row that it is written on.
pub struct Stepper<'a> {
    pub value: &'a str,
    pub step: &'a dyn Fn(isize) -> Action,
}

impl StatefulWidget for Stepper<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        Span::raw(format!("‹ {} ›", self.value)).render(area, buf);
        for (x, step) in [(area.x, -1), (area.x + 2 + width(self.value), 1)] {
            hotspots.button(Rect { x, width: 2, ..area }.intersection(area), (self.step)(step));
        }
    }
}
