//! A line of text being typed, scrolled to keep its cursor in view.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::Clear;
use unicode_segmentation::UnicodeSegmentation;

use crate::app::Field;
use crate::text::width;
use crate::ui::look::Look;
use crate::ui::paint::{focused, pill};

pub struct TextField<'a> {
    pub field: &'a Field,
    pub look: &'a Look,
}

impl TextField<'_> {
    pub fn render_labelled(self, label: &str, area: Rect, buf: &mut Buffer) {
        let label = format!("{label}: ");
        let [left, right] = area.layout(&Layout::horizontal([Length(width(&label)), Fill(1)]));
        Span::styled(label, self.look.heading()).render(left, buf);
        self.render(right, buf);
    }
}

impl Widget for TextField<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let plain = self.look.plain();
        let marked = pill(self.look.theme.accent);
        // The cursor may lie on a wide letter, so it needs two columns.
        let before = end_of(&self.field.before, area.width.saturating_sub(2));
        let mut after = self.field.after.graphemes(true);
        let spans = [
            Span::styled(before, if self.field.is_selected { marked } else { plain }),
            Span::styled(after.next().unwrap_or(" "), focused(self.look.theme.accent)),
            Span::styled(after.as_str(), plain),
        ];
        Clear.render(area, buf);
        Line::from_iter(spans)
            .style(self.look.surface(self.look.theme.background))
            .render(area, buf);
    }
}

/// As much of the end of a text as fits.
fn end_of(text: &str, columns: u16) -> &str {
    let mut used = 0;
    let fitting = text.grapheme_indices(true).rev().take_while(|(_, letter)| {
        used += width(letter);
        used <= columns
    });
    &text[fitting.last().map_or(text.len(), |(start, _)| start)..]
}
