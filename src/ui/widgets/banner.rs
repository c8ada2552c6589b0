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
    /// Without a mover, it is only a line of text.
    pub side: Option<Side>,
    /// On either side of the text, toward the mover's row.
    pub arrow: Option<char>,
    pub least_width: u16,
    pub look: &'a Look,
}

impl Widget for Banner<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Some(side) = self.side else {
            let text = fitted(self.text, area.width, self.look.heading());
            text.into_centered_line().render(area, buf);
            return;
        };
        let text = match self.arrow {
            Some(arrow) => format!("{arrow} {} {arrow}", self.text),
            None => self.text.into(),
        };
        let bar = area.centered_horizontally(Length(self.least_width.max(width(&text) + 2)));
        Clear.render(bar, buf);
        buf.set_style(bar, pill(self.look.side(side)));
        Prose::new(text, Style::new()).centered().render(bar, buf);
    }
}
