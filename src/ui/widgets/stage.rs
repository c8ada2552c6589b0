//! A board with its banner and its words, laid out in the room there is.

use mancala_tui::engine::Side;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Flex;
use ratatui::prelude::*;

use super::banner::Banner;
use super::captions::Captions;
use super::move_list::MoveList;
use crate::app::tabletop::{Stage, Tabletop};
use crate::ui::board::{Board, Geometry, Scale, Tier};
use crate::ui::look::Look;
use crate::ui::state::UiState;

const MOVE_LIST_WIDTH: u16 = 24;
/// Narrower than this, the board needs every column.
const MOVE_LIST_FROM: u16 = 110;

/// The rows that the banners and the words need around a board.
fn surround(scale: Scale) -> u16 {
    match scale.tier {
        Tier::Roomy => 5,
        Tier::Snug => 4,
        Tier::Compact => 3,
    }
}

pub struct StageView<'a> {
    stage: &'a Stage,
    moves: Option<&'a Tabletop>,
    look: &'a Look,
}

pub struct StageAreas {
    pub board: Geometry,
    upper_banner: Rect,
    lower_banner: Rect,
    pub words: Rect,
    moves: Option<Rect>,
}

impl<'a> StageView<'a> {
    pub fn new(stage: &'a Stage, look: &'a Look) -> Self {
        Self { stage, moves: None, look }
    }

    /// With the move list beside the board, if there is room.
    pub fn with_moves(self, tabletop: &'a Tabletop) -> Self {
        Self { moves: Some(tabletop), ..self }
    }

    pub fn areas(&self, area: Rect) -> StageAreas {
        let has_moves = self.moves.is_some() && area.width >= MOVE_LIST_FROM;
        let room = area.width - if has_moves { MOVE_LIST_WIDTH + 4 } else { 0 };
        let fits = |scale: &Scale| {
            scale.size().width <= room && scale.size().height + surround(*scale) <= area.height
        };
        let scale = Scale::all().find(fits).or(Scale::all().last()).expect("there are scales");
        let size = scale.size();
        let (column, moves) = if has_moves {
            let layout = Layout::horizontal([size.width, MOVE_LIST_WIDTH]).spacing(2);
            let [column, moves] = area.layout(&layout.flex(Flex::Center));
            (column, Some(moves))
        } else {
            (area, None)
        };

        let spare = area.height.saturating_sub(size.height + surround(scale));
        let (upper, gap) =
            (u16::from(scale.tier == Tier::Roomy || spare > 0), u16::from(spare >= 5));
        let words = (area.height - upper - size.height - 1).min(3 + u16::from(spare > 1));
        let rows = Layout::vertical([upper, gap, size.height, gap, 1, gap, words]);
        let [upper_banner, _, board, _, lower_banner, _, words] =
            column.layout(&rows.flex(Flex::Center));
        StageAreas {
            board: Geometry { scale, area: board.centered_horizontally(Length(size.width)) },
            upper_banner,
            lower_banner,
            words: words.inner(Margin::new(u16::from(column.width > 60), 0)),
            moves: moves.map(|moves| Rect { y: board.y, height: board.height, ..moves }),
        }
    }
}

impl StatefulWidget for StageView<'_> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let (areas, look) = (self.areas(area), self.look);
        let Stage { scene, cast, banner, lines } = self.stage;
        Board { scene, cast, scale: areas.board.scale, look }.render(
            areas.board.area,
            buf,
            &mut state.woodwork,
        );
        areas.board.note_hotspots(&mut state.hotspots);

        let is_above_board = scene.active == Some(Side::North) && !areas.upper_banner.is_empty();
        let least_width = areas.board.pits(Side::South).width;
        Banner { text: banner, side: scene.active, is_above_board, least_width, look }
            .render(if is_above_board { areas.upper_banner } else { areas.lower_banner }, buf);
        Captions { lines, look }.render(areas.words, buf);
        if let Some((tabletop, area)) = self.moves.zip(areas.moves) {
            MoveList { sowings: tabletop.sowings_begun(), cast, look }.render(
                area,
                buf,
                &mut state.hotspots,
            );
        }
    }
}
