//! A lesson, a puzzle or a second try.

use ratatui::prelude::*;

use super::View;
use crate::app::screens::Training;
use crate::ui::state::UiState;
use crate::ui::widgets::{BoardPane, Header};

impl StatefulWidget for View<'_, Training> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen, context, look } = self;
        let [top, body] = Header::split(area);
        let (title, standing) = screen.title(context);
        Header::new(&title, screen.exercise.start.ruleset(), look)
            .aside(Span::styled(standing.unwrap_or_default(), look.plain()))
            .render(top, buf);
        BoardPane::new(&screen.view(context), look)
            .moves(screen.moves())
            .word_rows(screen.word_rows())
            .render(body, buf, state);
    }
}
