//! A lesson being played.

use ratatui::prelude::*;

use super::view::View;
use crate::app::screens::Practice;
use crate::model::Ruleset;
use crate::ui::state::UiState;
use crate::ui::widgets::{BoardPane, Header};

impl StatefulWidget for View<'_, Practice> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: practice, look, .. } = self;
        let [top, body] = Header::split(area);
        Header::new(&practice.title(), Ruleset::of(practice.board().game()), look).render(top, buf);
        BoardPane::new(&practice.view(self.context), look).render(body, buf, state);
    }
}
