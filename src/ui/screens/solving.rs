//! A puzzle being solved.

use ratatui::prelude::*;

use super::view::View;
use crate::app::screens::Solving;
use crate::ui::state::UiState;
use crate::ui::widgets::{Header, StageView};

impl StatefulWidget for View<'_, Solving> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: solving, context, look } = self;
        let ([top, body], source) = (Header::split(area), solving.source());
        let standing = context.journal.as_ref().map(|journal| source.standing(journal));
        Header::new(source.title(), solving.tabletop().game(), look)
            .aside(Span::styled(standing.unwrap_or_default(), look.plain()))
            .render(top, buf);
        StageView::new(&solving.stage(context), look)
            .with_moves(solving.tabletop().moves())
            .render(body, buf, state);
    }
}
