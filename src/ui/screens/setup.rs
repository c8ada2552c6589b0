//! Setting up a position.

use ratatui::layout::Constraint::Max;
use ratatui::prelude::*;

use super::View;
use crate::app::Action;
use crate::app::screens::Setup;
use crate::ui::state::UiState;
use crate::ui::widgets::{BoardPane, Header, TextField, fitted};

impl StatefulWidget for View<'_, Setup> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: setup, look, .. } = self;
        let [top, body] = Header::split(area);
        let view = setup.view(self.context);
        let title = if setup.is_from_phone() { super::phone::TITLE } else { "Analysis" };
        Header::new(title, setup.rules_chosen(), look).render(top, buf);
        let view = BoardPane::new(&view, look);
        let words = view.areas(body).words;
        view.render(body, buf, state);

        let line = words.rows().next_back().unwrap_or_default().centered_horizontally(Max(72));
        match &setup.notation {
            Some(field) => TextField { field, look }.render(line, buf),
            None if words.height >= 3 && !setup.is_from_phone() => {
                fitted(&setup.text(), line.width, look.plain())
                    .into_centered_line()
                    .render(line, buf);
                state.hotspots.button(line, Action::Edit);
            }
            None => {}
        }
    }
}
