//! A bar in the mover's colour, along their row.

use mancala_tui::engine::Side;
use ratatui::layout::Constraint::Length;
use ratatui::prelude::*;
use ratatui::widgets::Clear;

use super::prose::{Prose, fitted};
use crate::text::width;
use crate::ui::look::Look;
use crate::ui::paint::pill;

pub struct Banner<'a> {
    pub text: &'a str,
    pub side: Option<Side>,
    /// On either side of the text, toward the mover's row.
    pub arrow: Option<char>,
    pub least_width: u16,
    pub look: &'a Look,
}

impl Widget for Banner<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Some(side) = self.side else {
            return Line::from(fitted(self.text, area.width, self.look.heading()))
                .centered()
                .render(area, buf);
        };
        let text = self.arrow.map_or(self.text.into(), |it| format!("{it} {} {it}", self.text));
        let bar = area.centered_horizontally(Length(self.least_width.max(width(&text) + 2)));
        Clear.render(bar, buf);
        buf.set_style(bar, pill(self.look.side(side)));
        Prose::new(text, Style::new()).centered().render(bar, buf);
    }
}
