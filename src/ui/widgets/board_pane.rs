//! A board with its banner, its words and its list of moves.

mod layout;

use mancala_tui::engine::Place;
use ratatui::layout::Constraint::Max;
use ratatui::prelude::*;
use ratatui::widgets::Clear;

use self::layout::PaneAreas;
use super::banner::Banner;
use super::big_text::BigText;
use super::captions::Captions;
use super::celebration::CelebrationWidget;
use super::move_list::MoveList;
use super::portrait::Portrait;
use super::prose::fitted;
use super::result_card::ResultCard;
use crate::app::Action;
use crate::board::{BoardView, Choice, Moves};
use crate::game::Outcome;
use crate::text::width;
use crate::ui::board::{BoardWidget, Geometry};
use crate::ui::hotspots::Hotspots;
use crate::ui::look::Look;
use crate::ui::paint::ink;
use crate::ui::state::UiState;

const WIDEST_RESULT: u16 = 72;
/// The least that a result needs, to lie between the stores.
const LEAST_FIELD: Size = Size::new(44, 10);

pub struct BoardPane<'a> {
    view: &'a BoardView,
    moves: Option<Moves<'a>>,
    word_rows: u16,
    look: &'a Look,
}

impl<'a> BoardPane<'a> {
    pub fn new(view: &'a BoardView, look: &'a Look) -> Self {
        Self { view, moves: None, word_rows: 3, look }
    }

    /// For the list beside the board, if there is room.
    pub fn moves(self, moves: Option<Moves<'a>>) -> Self {
        Self { moves, ..self }
    }

    /// How many rows of words a roomy board leaves below it.
    pub fn word_rows(self, word_rows: u16) -> Self {
        Self { word_rows, ..self }
    }
}

impl StatefulWidget for BoardPane<'_> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { view, look, .. } = self;
        let areas = self.areas(area);
        self.draw_board(areas.board, area, buf, state);
        if let Some(line) = &view.to_send {
            state.has_line_to_select = true;
            self.draw_line_to_send(line, &areas, area, buf, &mut state.hotspots);
        } else if let Some(outcome) = view.outcome {
            self.draw_result(outcome, &areas, buf, state);
        } else {
            self.draw_banner(&areas, area, buf);
            Captions { view, look }.render(areas.words, buf);
            self.draw_rival(&areas, area, buf, state);
        }
        if let Some(text) = &view.headline
            && !areas.headline.is_empty()
            && look.has_half_blocks
        {
            BigText { text, color: look.side(view.names.viewer), look }.render(areas.headline, buf);
        }
        if let Some(moves) = self.moves
            && let Some(list) = areas.moves
        {
            MoveList { moves, names: &view.names, look }.render(list, buf, state);
        }
    }
}

impl BoardPane<'_> {
    fn draw_board(&self, board: Geometry, pane: Rect, buf: &mut Buffer, state: &mut UiState) {
        let BoardView { frame, names, .. } = self.view;
        let look = self.look;
        BoardWidget { frame, names, scale: board.scale, look }.render(board.area, buf, state);
        state.board = Some(board);
        for place in frame.stones.places() {
            let click = Action::Pit(Choice::Click(place));
            let hover = Action::Pit(Choice::Point(place));
            state.hotspots.add(board.target(place), Some(click), Some(hover));
        }
        if let Some(celebration) = frame.celebration {
            let sky = Rect { height: board.area.bottom() - pane.y, ..pane };
            CelebrationWidget { celebration, board, look }.render(sky, buf, &mut state.hotspots);
        }
    }

    /// The banner goes beside the mover's row if there is room, and then points to it.
    fn draw_banner(&self, areas: &PaneAreas, pane: Rect, buf: &mut Buffer) {
        let board = areas.board;
        let side = self.view.frame.active;
        let is_far = side == Some(!board.bottom);
        let (area, arrow) = if is_far && !areas.upper_banner.is_empty() {
            (areas.upper_banner, Some('▼'))
        } else if is_far || board.scale.is_upright {
            (areas.lower_banner, None)
        } else {
            (areas.lower_banner, Some('▲'))
        };
        let least_width = if board.scale.is_upright { pane.width } else { board.field().width };
        let banner = Banner { text: &self.view.banner, side, arrow, least_width, look: self.look };
        banner.render(area, buf);
    }

    /// Beside the board and above it, as far as there is room.
    fn draw_rival(&self, areas: &PaneAreas, pane: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { view, look, .. } = *self;
        let board = areas.board;
        let is_far = board.bottom == view.names.viewer;
        if let Some(level) = view.rival
            && let Some(x) = board.area.x.checked_sub(Portrait::SIZE.width).filter(|&x| x >= pane.x)
        {
            let y = if is_far {
                board.area.y
            } else {
                board.area.bottom().saturating_sub(Portrait::SIZE.height)
            };
            let room = Rect::new(
                x.saturating_sub(1).max(pane.x),
                y,
                Portrait::SIZE.width,
                Portrait::SIZE.height,
            );
            Portrait { level, look }.render(room.intersection(pane), buf, state);
        }
        if let Some(chatter) = &view.chatter
            && view.frame.active != Some(!board.bottom)
        {
            let row = Rect { x: board.area.x, width: board.area.width, ..areas.upper_banner };
            fitted(chatter, row.width, ink(look.side(!view.names.viewer))).render(row, buf);
        }
    }

    /// Against the CPU, or once the pits are empty, the card lies over them, between the two full stores.
    fn draw_result(
        &self,
        outcome: Outcome,
        areas: &PaneAreas,
        buf: &mut Buffer,
        state: &mut UiState,
    ) {
        let Self { view, look, .. } = *self;
        let stones = &view.frame.stones;
        let field = areas.board.field();
        let are_pits_empty =
            stones.places().all(|it| matches!(it, Place::Store(_)) || stones.stones(it).is_empty());
        let card = ResultCard { view, outcome, look };
        let is_board_of_interest = !are_pits_empty && view.rival.is_none();
        if is_board_of_interest
            || field.width < LEAST_FIELD.width
            || field.height < LEAST_FIELD.height
        {
            let room =
                areas.lower_banner.union(areas.words).centered_horizontally(Max(WIDEST_RESULT));
            let rows_a_line = if areas.board.scale.is_upright { 2 } else { 1 };
            let height = (view.captions().len() as u16 * rows_a_line + 2).min(room.height);
            card.render(Rect { height, ..room }, buf, state);
        } else if view.frame.celebration.is_none() {
            card.render(field, buf, state);
        }
    }

    /// The line is unbroken and has no frame, so that it can be selected with the mouse.
    fn draw_line_to_send(
        &self,
        line: &str,
        areas: &PaneAreas,
        pane: Rect,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
    ) {
        let Self { view, look, .. } = *self;
        let banner = Banner { text: &view.banner, side: None, arrow: None, least_width: 0, look };
        banner.render(Rect { height: 1, ..areas.lower_banner }, buf);

        let rows = width(line).div_ceil(pane.width);
        let top = (areas.lower_banner.y + 1).min(pane.bottom() - rows.min(pane.height));
        let sheet = Rect { y: top, height: rows, ..pane }.intersection(pane);
        Clear.render(sheet, buf);
        buf.set_style(sheet, look.surface(look.theme.panel).bold());
        hotspots.cards.push(sheet);
        let alignment = if rows == 1 { Alignment::Center } else { Alignment::Left };
        for (row, part) in sheet.rows().zip(line.as_bytes().chunks(pane.width.into())) {
            Line::raw(String::from_utf8_lossy(part)).alignment(alignment).render(row, buf);
        }

        let below =
            Rect { y: sheet.bottom(), height: pane.bottom() - sheet.bottom(), ..areas.words };
        Captions { view, look }.render(below, buf);
    }
}
