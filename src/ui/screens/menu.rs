//! The title screen.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Flex;
use ratatui::prelude::*;
use ratatui::widgets::Row;

use super::View;
use crate::app::Action;
use crate::app::screens::{Item, Menu};
use crate::ui::board::Ornament;
use crate::ui::hotspots::Hotspots;
use crate::ui::look::{Finish, Look};
use crate::ui::state::UiState;
use crate::ui::widgets::{BigText, Choices, Portrait, Stepper, fitted};

const LABEL_WIDTH: u16 = 18;
const LIST_WIDTH: u16 = 44;
/// The stones in the ornament's pits.
const ORNAMENT: [usize; 6] = [4, 2, 5, 3, 4, 5];

impl StatefulWidget for View<'_, Menu> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: menu, context, look } = self;
        let items = menu.items(context);
        let chosen = items[menu.row(context)];
        let gap = u16::from(area.height >= 20);
        // The art keeps its size whichever page is open.
        let rows = Item::FRONT.len() as u16;
        let spare = Size::new(area.width, area.height.saturating_sub(rows + gap + 1));
        let (title, ornament) = art_heights(look, spare);
        let layout = Layout::vertical([title, ornament, rows, gap, 1]);
        let [title, ornament, list, _, caption] = area.layout(&layout.flex(Flex::Center));
        let above_space = |area: Rect| Rect { height: area.height - 1, ..area };
        if title.height > BigText::HEIGHT {
            BigText { text: "MANCALA", color: look.theme.accent, look }
                .render(above_space(title), buf);
        } else {
            Span::styled("M A N C A L A", look.heading()).into_centered_line().render(title, buf);
        }
        if !ornament.is_empty() {
            Ornament { counts: &ORNAMENT, look }.render(above_space(ornament), buf, state);
        }

        let list = list.centered_horizontally(Length(LIST_WIDTH));
        self.render_list(&items, list, buf, &mut state.hotspots);
        if let Some(level) = chosen.rival(context) {
            let beside = Rect {
                x: list.right() + 1,
                width: area.right().saturating_sub(list.right() + 1),
                ..list
            };
            Portrait { level, look }.render(beside, buf, state);
        }
        let about = fitted(&chosen.about(context), caption.width, look.quiet());
        about.into_centered_line().render(caption, buf);
    }
}

impl View<'_, Menu> {
    fn render_list(&self, items: &[Item], area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let Self { screen: menu, context, look } = *self;
        let rows = Vec::from_iter(items.iter().map(|item| item.row(context)));
        let choices = Choices { count: rows.len(), chosen: menu.row(context), look };
        choices.render(area, buf, &[Fill(1)], |index| Row::new([rows[index].label]));
        choices.take_clicks(area, hotspots);
        for (index, line) in choices.rows(area) {
            let [_, right] = line.layout(&Layout::horizontal([Length(LABEL_WIDTH), Fill(1)]));
            let value = &rows[index].text;
            if rows[index].has_arrows {
                Stepper { value, step: &|step| Action::Adjust(index, step) }
                    .render(right, buf, hotspots);
            } else {
                Span::raw(value).render(Rect { x: right.x + 2, ..right }.intersection(line), buf);
            }
        }
    }
}

/// The rows for the title and for the ornament, each with the space below it.
fn art_heights(look: &Look, spare: Size) -> (u16, u16) {
    match (look.has_half_blocks, spare.width, spare.height) {
        (false, 52.., 10..) if look.finish != Finish::Lined => (2, 8),
        (false, 52.., 9..) => (2, 6),
        (false, ..) => (spare.height.min(2), 0),
        (_, 110.., 23..) => (2 * BigText::HEIGHT + 2, 12),
        (_, 66.., 14..) => (BigText::HEIGHT + 2, 8),
        (_, 52.., 12..) => (BigText::HEIGHT + 1, 7),
        (_, 52.., 11..) => (BigText::HEIGHT + 1, 6),
        (_, 44.., 5..) => (BigText::HEIGHT + 1, 0),
        _ => (spare.height.min(2), 0),
    }
}
