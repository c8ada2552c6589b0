//! The analysis board.

use ratatui::prelude::*;

use super::View;
use crate::app::screens::Analysis;
use crate::game::Ruleset;
use crate::ui::state::UiState;
use crate::ui::widgets::{BoardPane, Header};

impl StatefulWidget for View<'_, Analysis> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: analysis, context, look } = self;
        let game = analysis.board.game();
        let view = analysis.view(context);
        let [top, body] = Header::split(area);
        let notation = Span::styled(game.position().to_string(), look.quiet());
        Header::new("Analysis", Ruleset::of(game), look).aside(notation).render(top, buf);
        BoardPane {
            view: &view,
            moves: (!analysis.study.is_from_phone).then(|| analysis.moves()),
            look,
        }
        .render(body, buf, state);
    }
}
