//! A second try at a move.

use ratatui::prelude::*;

use super::view::View;
use crate::app::screens::Retry;
use crate::model::Ruleset;
use crate::ui::state::UiState;
use crate::ui::widgets::{BoardPane, Header};

impl StatefulWidget for View<'_, Retry> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: retry, context, look } = self;
        let [top, body] = Header::split(area);
        Header::new("Try again", Ruleset::of(retry.board().game()), look).render(top, buf);
        BoardPane::new(&retry.view(context), look)
            .with_moves(retry.board().moves())
            .render(body, buf, state);
    }
}
