//! A game under review: the chart and the summaries, over the board.

use mancala_tui::engine::Side;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;

use super::View;
use crate::app::screens::Review;
use crate::ui::paint::ink;
use crate::ui::state::UiState;
use crate::ui::widgets::{BoardPane, Header, MarginChart, Prose};

const SUMMARY_WIDTH: u16 = 30;

impl StatefulWidget for View<'_, Review> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let [top, mut body] = Header::split(area);
        self.render_header(top, buf);
        if self.screen.shows_moves && body.height >= 15 {
            let gap = u16::from(body.height > 30);
            let height = (body.height / 5).clamp(5, 13) | 1;
            let overview;
            [_, overview, body] =
                body.layout(&Layout::vertical([Length(gap), Length(height), Fill(1)]));
            self.render_overview(
                overview.inner(Margin::new(1, 0)).centered_horizontally(Max(150)),
                buf,
                state,
            );
        }
        let view = &self.screen.view(self.context);
        let moves = self.screen.shows_moves.then(|| self.screen.moves());
        BoardPane::new(view, self.look).moves(moves).render(body, buf, state);
    }
}

impl View<'_, Review> {
    fn render_header(&self, area: Rect, buf: &mut Buffer) {
        let review = self.screen;
        let aside = match (review.shows_moves, review.is_grading()) {
            (false, _) => "",
            (true, true) => "Grading…",
            _ if review.has_settled_on_estimates() => "By estimates  × blunder  ? missed  · deep",
            _ => "× blunder  ? missed  · deep",
        };
        let aside = Span::styled(aside, self.look.quiet());
        Header::new(&review.title(), review.game.ruleset(), self.look)
            .aside(aside)
            .render(area, buf);
    }

    fn render_overview(&self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let review = self.screen;
        let look = self.look;
        let (gap, width) = if area.width >= 70 { (2, SUMMARY_WIDTH) } else { (0, 0) };
        let [chart, summaries] =
            area.layout(&Layout::horizontal([Fill(1), Length(width)]).spacing(gap));
        MarginChart { review, look }.render(chart, buf, &mut state.hotspots);
        let prose =
            |(side, lines): (Side, Vec<String>)| Prose::new(lines.join("\n"), ink(look.side(side)));
        Prose::stack(
            review.names().sides().into_iter().zip(review.summaries()).map(prose),
            1,
            summaries,
            buf,
        );
    }
}
