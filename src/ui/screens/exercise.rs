//! A puzzle being solved.

use ratatui::prelude::*;

use super::view::View;
use crate::app::screens::Solving;
use crate::model::Ruleset;
use crate::ui::state::UiState;
use crate::ui::widgets::{BoardPane, Header};

impl StatefulWidget for View<'_, Solving> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: solving, context, look } = self;
        let ([top, body], source) = (Header::split(area), solving.source());
        let standing =
            context.achievements.as_ref().map(|achievements| source.standing(achievements));
        Header::new(source.title(), Ruleset::of(solving.board().game()), look)
            .aside(Span::styled(standing.unwrap_or_default(), look.plain()))
            .render(top, buf);
        BoardPane::new(&solving.view(context), look)
            .with_moves(solving.board().moves())
            .render(body, buf, state);
    }
}
