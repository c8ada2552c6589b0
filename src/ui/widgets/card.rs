//! A framed panel that hides what lies beneath it.

use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Clear, Scrollbar, ScrollbarOrientation, ScrollbarState};

use super::prose::fitted;
use crate::app::Action;
use crate::settings::Rgb;
use crate::ui::hotspots::Hotspots;
use crate::ui::look::Look;
use crate::ui::paint::ink;

pub struct Card<'a> {
    title: &'a str,
    edge: Rgb,
    look: &'a Look,
}

impl<'a> Card<'a> {
    pub fn new(title: &'a str, look: &'a Look) -> Self {
        Self { title, edge: look.theme.muted, look }
    }

    pub fn edge(self, edge: Rgb) -> Self {
        Self { edge, ..self }
    }

    /// The room for its contents.
    pub fn inner(area: Rect) -> Rect {
        area.inner(Margin::new(2, 1))
    }
}

impl StatefulWidget for Card<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let mut block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(ink(self.edge))
            .style(self.look.surface(self.look.theme.panel));
        if !self.title.is_empty() {
            let title =
                fitted(&format!(" {} ", self.title), Self::inner(area).width, self.look.heading());
            block = block.title(vec!["─".into(), title]);
        }
        Clear.render(area, buf);
        block.render(area, buf);
        hotspots.cover(area);
        hotspots.cards.push(area);
    }
}

/// On the right edge of a card, if some rows do not fit in it.
pub fn draw_scrollbar(
    card: Rect,
    first_row: usize,
    overflow: usize,
    look: &Look,
    buf: &mut Buffer,
) {
    if overflow == 0 {
        return;
    }
    let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight)
        .begin_symbol(None)
        .end_symbol(None)
        .track_symbol(None)
        .thumb_symbol("┃")
        .style(look.quiet());
    let mut position = ScrollbarState::new(overflow + 1).position(first_row);
    bar.render(card.inner(Margin::new(0, 1)), buf, &mut position);
}

/// Says, on the bottom edge of a card, that its list goes on.
pub struct More<'a> {
    pub has_earlier: bool,
    pub has_later: bool,
    pub look: &'a Look,
}

impl StatefulWidget for More<'_> {
    type State = Hotspots;

    fn render(self, card: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let (text, step) = match (self.has_earlier, self.has_later) {
            (_, true) => (" ↓ more ", 10),
            (true, false) => (" ↑ more ", -10),
            (false, false) => return,
        };
        let label = Span::styled(text, self.look.quiet());
        let width = label.width() as u16;
        let area = Rect::new(card.right() - 2 - width, card.bottom() - 1, width, 1);
        label.render(area, buf);
        hotspots.button(area, Action::Scroll(step));
    }
}
