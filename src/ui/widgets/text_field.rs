//! A line of text being typed, scrolled to keep its cursor in view.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::Clear;
use unicode_segmentation::UnicodeSegmentation;

use crate::app::Field;
use crate::text::width;
use crate::ui::look::Look;
use crate::ui::paint::pill;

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
        let mut before = self.field.before.graphemes(true);
        // The cursor may lie on a wide letter, so it needs two columns.
        while width(before.as_str()) > area.width.saturating_sub(2) {
            before.next();
        }
        let mut after = self.field.after.graphemes(true);
        let spans = [
            Span::styled(before.as_str(), if self.field.is_selected { marked } else { plain }),
            Span::styled(after.next().unwrap_or(" "), marked),
            Span::styled(after.as_str(), plain),
        ];
        Clear.render(area, buf);
        Line::from_iter(spans)
            .style(self.look.surface(self.look.theme.background))
            .render(area, buf);
    }
}
