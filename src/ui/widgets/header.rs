//! The first row of a screen with a board.

use mancala_tui::engine::Ruleset;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;

use super::prose::fitted;
use crate::text::width;
use crate::ui::look::Look;
use crate::words;

/// The title and the rules, with an aside on the right. The rules matter most.
pub struct Header<'a> {
    title: &'a str,
    rules: Ruleset,
    aside: Line<'a>,
    look: &'a Look,
}

impl<'a> Header<'a> {
    pub fn new(title: &'a str, rules: Ruleset, look: &'a Look) -> Self {
        Self { title, rules, aside: Line::default(), look }
    }

    pub fn aside(self, aside: impl Into<Line<'a>>) -> Self {
        Self { aside: aside.into(), ..self }
    }

    /// The header's own row, and the rest of the screen.
    pub fn split(area: Rect) -> [Rect; 2] {
        area.layout(&Layout::vertical([Length(1), Fill(1)]))
    }
}

impl Widget for Header<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let area = area.inner(Margin::new(u16::from(area.width > 60), 0));
        let title = format!("{}  ", self.title);
        let full = words::rules(self.rules);
        let brief = words::rules_briefly(self.rules);
        let aside_width = self.aside.width() as u16 + 2;
        let longest_first: [(&str, &str); 3] = [(&title, &full), (&title, &brief), ("", &brief)];
        let beside_aside = longest_first
            .into_iter()
            .find(|(title, rules)| width(title) + width(rules) + aside_width <= area.width);
        let (title, rules) = beside_aside.unwrap_or(("", &brief));
        let rules = fitted(rules, area.width.saturating_sub(width(title)), self.look.quiet());
        Line::from(vec![Span::styled(title, self.look.heading()), rules]).render(area, buf);
        if beside_aside.is_some() {
            self.aside.right_aligned().render(area, buf);
        }
    }
}
