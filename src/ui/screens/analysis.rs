//! The analysis board, with the study's tree and the openings beside it.

use mancala_tui::engine::{Place, Side};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Row, Table};

use super::View;
use crate::app::Action;
use crate::app::screens::Analysis;
use crate::board::Choice;
use crate::study::openings::{NextMove, Results};
use crate::ui::paint::ink;
use crate::ui::state::UiState;
use crate::ui::widgets::{BoardPane, Card, Header, Prose, TextField, TreeView};

/// With so many columns the panel is beside the board. With so many rows it is below.
const BESIDE_FROM: u16 = 76;
const BELOW_FROM: u16 = 26;
/// For the story, the outlook, the best line and two others.
const WORD_ROWS: u16 = 6;

impl StatefulWidget for View<'_, Analysis> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: analysis, context, look } = self;
        let [top, body] = Header::split(area);
        self.render_header(top, buf);
        let [pane, panel] = split(body);
        let mut view = analysis.view(context);
        if panel.is_empty() {
            analysis.say_panel(&mut view, context);
        }
        BoardPane::new(&view, look).word_rows(WORD_ROWS).render(pane, buf, state);
        if !panel.is_empty() {
            self.render_panel(panel, buf, state);
        }
    }
}

/// The board's room and the panel's, which may have none.
fn split(body: Rect) -> [Rect; 2] {
    if body.width >= BESIDE_FROM {
        body.layout(&Layout::horizontal([Fill(1), Length((body.width * 3 / 10).clamp(24, 44))]))
    } else if body.height >= BELOW_FROM {
        body.layout(&Layout::vertical([Fill(1), Length(body.height / 3)]))
    } else {
        [body, Rect::ZERO]
    }
}

impl View<'_, Analysis> {
    fn render_header(&self, area: Rect, buf: &mut Buffer) {
        let Self { screen: analysis, look, .. } = self;
        if let Some((text, field)) = &analysis.typing {
            return TextField { field, look }.render_labelled(text.label(), area, buf);
        }
        let game = analysis.board.game();
        let notation = Span::styled(game.position().notation(), look.quiet());
        let title = if analysis.open.has_file() { "Study" } else { "Analysis" };
        Header::new(title, game.ruleset(), look).aside(notation).render(area, buf);
    }

    fn render_panel(&self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: analysis, context, look } = self;
        let mut tree_area = area;
        if analysis.shows_openings {
            let next = analysis.next_moves(context);
            let height = next.as_ref().map_or(0, Vec::len).max(3) as u16 + 3;
            let openings;
            [openings, tree_area] = area.layout(&Layout::vertical([Length(height), Fill(1)]));
            self.render_openings(next.as_deref(), openings, buf, state);
        }
        if tree_area.height > 2 {
            TreeView {
                study: analysis.study(),
                names: &analysis.board.names,
                first_row: analysis.first_row,
                look,
            }
            .render(tree_area, buf, state);
        }
    }

    fn render_openings(
        &self,
        next: Option<&[NextMove]>,
        area: Rect,
        buf: &mut Buffer,
        state: &mut UiState,
    ) {
        let Self { screen: analysis, look, .. } = self;
        Card::new(&analysis.openings_title(), look).render(area, buf, &mut state.hotspots);
        let inside = Card::inner(area);
        let game = analysis.board.game();
        let (Some(next @ [_, ..]), Some(mover)) = (next, game.position().mover()) else {
            return Prose::new(analysis.no_openings(), look.quiet()).render(inside, buf);
        };
        let [south, north] = Side::ALL.map(|side| ink(look.side(side)));
        let styles = [look.plain(), south, look.quiet(), north];
        let row = |name: Line<'static>, figures: [String; 4]| {
            let figures = figures.into_iter().zip(styles);
            let figures = figures.map(|(text, style)| Line::styled(text, style).right_aligned());
            Row::new([name].into_iter().chain(figures))
        };
        let rows = next.iter().map(|&NextMove { pit, results }| {
            let Results { games, south, draws, north } = results;
            let name = game.preview(pit).map(|it| analysis.board.names.written(&it));
            let name = Line::styled(name.unwrap_or_default(), look.heading());
            row(name, [games, south, draws, north].map(|count| count.to_string()))
        });
        let header = row(Line::default(), ["games", "S", "=", "N"].map(String::from));
        let widths = [Length(3), Length(5), Fill(1), Fill(1), Fill(1)];
        Widget::render(Table::new(rows, widths).header(header), inside, buf);
        for (next, row) in next.iter().zip(inside.rows().skip(1)) {
            state.hotspots.button(row, Action::Pit(Choice::Click(Place::Pit(mover, next.pit))));
        }
    }
}
