//! Text that may not fit, and then says so with an ellipsis.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Paragraph, Wrap};

use crate::text::shortened;

/// One line, cut to `width`.
pub fn fitted(text: &str, width: u16, style: Style) -> Span<'static> {
    Span::styled(shortened(text, width.into()), style)
}

/// A wrapped paragraph.
pub struct Prose(Paragraph<'static>);

impl Prose {
    pub fn new(text: impl Into<String>, style: Style) -> Self {
        Self(Paragraph::new(Text::styled(text.into(), style)).wrap(Wrap { trim: true }))
    }

    pub fn centered(self) -> Self {
        Self(self.0.centered())
    }

    pub fn height(&self, width: u16) -> u16 {
        self.0.line_count(width).try_into().unwrap_or(u16::MAX)
    }

    /// Draws paragraphs one below the other, `gap` rows apart. Returns the rows left below them.
    pub fn stack(
        paragraphs: impl IntoIterator<Item = Self>,
        gap: u16,
        area: Rect,
        buf: &mut Buffer,
    ) -> Rect {
        let mut room = area;
        for prose in paragraphs {
            let height = prose.height(room.width).saturating_add(gap).min(room.height);
            let [own, rest] = room.layout(&Layout::vertical([Length(height), Fill(1)]));
            prose.render(own, buf);
            room = rest;
        }
        room
    }
}

impl Widget for Prose {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let is_cut = self.height(area.width) > area.height;
        self.0.render(area, buf);
        if is_cut
            && let Some(last_row) = area.rows().next_back()
            && let Some(end) = last_row.positions().filter(|&at| buf[at].symbol() != " ").last()
        {
            buf[end].set_symbol("…");
        }
    }
}
