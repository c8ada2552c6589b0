//! Problems with the user's files, on a card at the top of the screen.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;

use super::card::Card;
use super::prose::{Prose, fitted};
use crate::text::printable;
use crate::ui::hotspots::Hotspots;
use crate::ui::look::Look;

pub struct Notices<'a> {
    pub notices: &'a [String],
    pub look: &'a Look,
}

impl StatefulWidget for Notices<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        if self.notices.is_empty() {
            return;
        }
        let lines: Vec<_> = self.notices.iter().map(|notice| printable(notice)).collect();
        let prose = Prose::new(lines.join("\n"), self.look.plain());
        let column = area.centered_horizontally(Max(100));
        let height = prose.height(Card::inner(column).width).saturating_add(2);
        let card = Rect { height: height.min(column.height), ..column };
        Card::new("Notice", self.look).edge(self.look.theme.warning).render(card, buf, hotspots);

        let footer_height = u16::from(height > card.height);
        let [text, footer] =
            Card::inner(card).layout(&Layout::vertical([Fill(1), Length(footer_height)]));
        prose.render(text, buf);
        let more = "…and more, which is printed when you quit.";
        Line::from(fitted(more, footer.width, self.look.plain())).render(footer, buf);
    }
}
