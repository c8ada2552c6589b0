//! The title screen.

use std::ops::Range;

use ratatui::layout::Constraint::Length;
use ratatui::layout::Flex;
use ratatui::prelude::*;
use ratatui::widgets::{HighlightSpacing, List, ListState};

use super::View;
use crate::app::Action;
use crate::app::screens::{Item, Menu};
use crate::ui::board::Ornament;
use crate::ui::hotspots::Hotspots;
use crate::ui::look::{Finish, Look};
use crate::ui::paint::focused;
use crate::ui::state::UiState;
use crate::ui::widgets::{BigText, Choices, Stepper, fitted};

const COLUMN_WIDTH: u16 = 20;
const COLUMN_HEIGHT: u16 = Item::COLUMNS[0].len() as u16;
/// The stones in the ornament's pits.
const ORNAMENT: [usize; 6] = [4, 2, 5, 3, 4, 5];

impl StatefulWidget for View<'_, Menu> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: menu, context, look } = self;
        let items = Menu::items(context);
        let chosen = menu.row(context);
        let gap = u16::from(area.height >= 20);
        // The art keeps its size whether or not Continue is on the list.
        let lists = Item::MOST_ON_TOP + COLUMN_HEIGHT + 2 * gap;
        let spare = Size::new(area.width, area.height.saturating_sub(lists + 1));
        let (title, ornament) = art_heights(look, spare);
        let on_top = items.len() - Item::COLUMNS.as_flattened().len();
        let layout = Layout::vertical([title, ornament, on_top as u16, gap, COLUMN_HEIGHT, gap, 1]);
        let [title, ornament, top, _, below, _, caption] = area.layout(&layout.flex(Flex::Center));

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

        let [top, below] =
            [top, below].map(|it| it.centered_horizontally(Length(2 * COLUMN_WIDTH)));
        let [left, right] = below.layout(&Layout::horizontal([COLUMN_WIDTH; 2]));
        let second = on_top + usize::from(COLUMN_HEIGHT);
        for (rows, area) in [(0..on_top, top), (on_top..second, left), (second..items.len(), right)]
        {
            self.render_list(rows, area, buf, &mut state.hotspots);
        }
        let about = fitted(&items[chosen].about(context), caption.width, look.quiet());
        about.into_centered_line().render(caption, buf);
    }
}

impl View<'_, Menu> {
    fn render_list(
        &self,
        rows: Range<usize>,
        area: Rect,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
    ) {
        let Self { screen: menu, context, look } = self;
        let items = &Menu::items(context)[rows.clone()];
        let chosen = menu.row(context);
        let labels = List::new(items.iter().map(|item| item.label()))
            .highlight_symbol(Choices::MARKER)
            .highlight_spacing(HighlightSpacing::Always)
            .highlight_style(focused(look.theme.accent));
        let mut shown =
            ListState::default().with_selected(rows.clone().position(|it| it == chosen));
        StatefulWidget::render(labels, area, buf, &mut shown);
        for ((index, item), row) in rows.zip(items).zip(area.rows()) {
            hotspots.add(row, Some(Action::Open(index)), Some(Action::Select(index)));
            let [_, right] = row.layout(&Layout::horizontal([COLUMN_WIDTH; 2]));
            Span::raw(item.remark(context).unwrap_or_default()).render(right, buf);
            if let Some(value) = item.value(context) {
                Stepper { value, step: &|step| Action::Adjust(index, step) }
                    .render(right, buf, hotspots);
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
