//! A second try at a move.

use ratatui::prelude::*;

use super::view::View;
use crate::app::screens::Retry;
use crate::ui::state::UiState;
use crate::ui::widgets::{Header, StageView};

impl StatefulWidget for View<'_, Retry> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: retry, context, look } = self;
        let [top, body] = Header::split(area);
        Header::new("Try again", retry.tabletop().game(), look).render(top, buf);
        StageView::new(&retry.stage(context), look)
            .with_moves(retry.tabletop().moves())
            .render(body, buf, state);
    }
}
