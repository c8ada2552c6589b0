//! The title screen.

use ratatui::layout::Constraint::Length;
use ratatui::layout::Flex;
use ratatui::prelude::*;
use ratatui::widgets::{HighlightSpacing, List, ListState};

use super::view::View;
use crate::app::Action;
use crate::app::screens::Menu;
use crate::app::screens::menu::Item;
use crate::app::tabletop::Tone;
use crate::text::width;
use crate::ui::board::Ornament;
use crate::ui::look::Finish;
use crate::ui::paint::pill;
use crate::ui::state::UiState;
use crate::ui::widgets::{BigText, fitted};

const LIST_WIDTH: u16 = 30;
/// The stones in the ornament's pits.
const ORNAMENT: [usize; 6] = [4, 2, 5, 3, 4, 5];

impl StatefulWidget for View<'_, Menu> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: menu, context, look } = self;
        let (items, chosen) = (Menu::items(context), menu.row(context));
        let gap = u16::from(area.height >= 20);
        // The art keeps its size whether or not Continue is on the list.
        let spare = Size::new(area.width, area.height.saturating_sub(Item::COUNT + gap + 1));
        let (title, ornament) = art_heights(look.finish, spare);
        let layout = Layout::vertical([title, ornament, items.len() as u16, gap, 1]);
        let [title, ornament, list, _, caption] = area.layout(&layout.flex(Flex::Center));

        let above_space = |area: Rect| Rect { height: area.height - 1, ..area };
        if title.height > BigText::HEIGHT {
            BigText { text: "MANCALA", color: look.theme.accent, look }
                .render(above_space(title), buf);
        } else {
            Span::styled("M A N C A L A", look.heading()).into_centered_line().render(title, buf);
        }
        if !ornament.is_empty() {
            Ornament { counts: &ORNAMENT, look }.render(above_space(ornament), buf);
        }

        let list = list.centered_horizontally(Length(LIST_WIDTH));
        let labels = List::new(items.iter().map(|item| item.label(context)))
            .highlight_symbol("▸   ")
            .highlight_spacing(HighlightSpacing::Always)
            .highlight_style(pill(look.theme.accent));
        let mut shown = ListState::default().with_selected(Some(chosen));
        StatefulWidget::render(labels, list, buf, &mut shown);
        for ((index, item), row) in items.iter().enumerate().skip(shown.offset()).zip(list.rows()) {
            state.hotspots.add(row, Some(Action::Open(index)), Some(Action::Select(index)));
            if *item == Item::Lessons && Menu::suggests_lessons(context) {
                let (x, long) = (row.right() + 1, "← New here? Start here.");
                let text = if x + width(long) <= area.right() { long } else { "← New?" };
                buf.set_string(x, row.y, text, look.tone(Tone::Good));
            }
        }
        let about = fitted(&items[chosen].about(context), caption.width, look.quiet());
        about.into_centered_line().render(caption, buf);
    }
}

/// The rows for the title and for the ornament, each with the space below it.
fn art_heights(finish: Finish, spare: Size) -> (u16, u16) {
    match (finish, spare.width, spare.height) {
        (Finish::Lined, 52.., 9..) => (2, 6),
        (Finish::Lined, ..) => (spare.height.min(2), 0),
        (_, 110.., 23..) => (2 * BigText::HEIGHT + 2, 12),
        (_, 66.., 14..) => (BigText::HEIGHT + 2, 8),
        (_, 52.., 12..) => (BigText::HEIGHT + 1, 7),
        (_, 52.., 11..) => (BigText::HEIGHT + 1, 6),
        (_, 44.., 5..) => (BigText::HEIGHT + 1, 0),
        _ => (spare.height.min(2), 0),
    }
}
