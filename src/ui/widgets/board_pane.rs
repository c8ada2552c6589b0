//! A board with its banner and its words, laid out in the room there is.

use std::ops::RangeInclusive;

use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::Flex;
use ratatui::prelude::*;

use super::banner::Banner;
use super::captions::Captions;
use super::celebration::CelebrationWidget;
use super::move_list::MoveList;
use super::result_card::ResultCard;
use crate::app::Action;
use crate::board::{BoardView, Choice, Moves};
use crate::ui::board::{BoardWidget, Geometry, Scale, Tier};
use crate::ui::look::Look;
use crate::ui::state::UiState;

/// The move list takes what the board leaves, within these widths.
const MOVE_LIST_WIDTHS: RangeInclusive<u16> = 23..=32;
/// Narrower than this, the board needs every column.
const MOVE_LIST_FROM: u16 = 119;
const WIDEST_RESULT: u16 = 72;

/// The rows that the banners and the words need around a board.
fn surround(scale: Scale) -> u16 {
    match scale.tier {
        Tier::Roomy => 5,
        Tier::Snug => 4,
        Tier::Compact => 3,
    }
}

pub struct BoardPane<'a> {
    pub view: &'a BoardView,
    /// For the list beside the board, if there is room.
    pub moves: Option<Moves<'a>>,
    pub look: &'a Look,
}

pub struct PaneAreas {
    board: Geometry,
    upper_banner: Rect,
    lower_banner: Rect,
    pub words: Rect,
    moves: Option<Rect>,
}

impl BoardPane<'_> {
    pub fn areas(&self, area: Rect) -> PaneAreas {
        let has_moves = self.moves.is_some() && area.width >= MOVE_LIST_FROM;
        let room = area.width - if has_moves { MOVE_LIST_WIDTHS.start() + 1 } else { 0 };
        let fits = |scale: Scale| {
            scale.size().width <= room && scale.size().height + surround(scale) <= area.height
        };
        let scale = Scale::largest(self.view.frame.stones.pits().count(), fits);
        let size = scale.size();
        let (column, moves) = if has_moves {
            let list = (area.width - size.width - 3)
                .clamp(*MOVE_LIST_WIDTHS.start(), *MOVE_LIST_WIDTHS.end());
            let layout = Layout::horizontal([size.width, list]).spacing(1);
            let [column, moves] = area.layout(&layout.flex(Flex::Center));
            (column, Some(moves))
        } else {
            (area, None)
        };

        let spare = area.height.saturating_sub(size.height + surround(scale));
        let (upper, gap) =
            (u16::from(scale.tier == Tier::Roomy || spare > 0), u16::from(spare >= 3));
        let words = (area.height - upper - size.height - 1).min(3 + u16::from(spare > 3 * gap + 1));
        let rows = Layout::vertical([upper, gap, size.height, gap, 1, gap, words]);
        let [upper_banner, _, board, _, lower_banner, _, words] =
            column.layout(&rows.flex(Flex::Center));
        PaneAreas {
            board: Geometry {
                scale,
                area: board.centered_horizontally(Length(size.width)),
                bottom: self.view.names.viewer,
            },
            upper_banner,
            lower_banner,
            words: words.inner(Margin::new(u16::from(column.width > 60), 0)),
            moves: moves.map(|moves| Rect { y: board.y, height: board.height, ..moves }),
        }
    }
}

impl StatefulWidget for BoardPane<'_> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let (areas, look) = (self.areas(area), self.look);
        let view @ BoardView { frame, names, banner, lines, .. } = self.view;
        let board = areas.board;
        BoardWidget { frame, names, scale: board.scale, look }.render(
            board.area,
            buf,
            &mut state.empty_board,
        );
        for place in frame.stones.places() {
            state.hotspots.add(
                board.target(place),
                Some(Action::Pit(Choice::Click(place))),
                Some(Action::Pit(Choice::Point(place))),
            );
        }
        if let Some(celebration) = frame.celebration {
            let sky = Rect { height: board.area.bottom() - area.y, ..area };
            CelebrationWidget { celebration, board, look }.render(sky, buf);
        }

        if let Some(outcome) = view.outcome {
            let below =
                areas.lower_banner.union(areas.words).centered_horizontally(Max(WIDEST_RESULT));
            let card = Rect { height: below.height.min(lines.len() as u16 + 2), ..below };
            ResultCard { view, outcome, look }.render(card, buf, &mut state.hotspots);
        } else {
            let is_far = frame.active == Some(!board.bottom);
            let is_above_board = is_far && !areas.upper_banner.is_empty();
            let arrow = if is_above_board { Some('▼') } else { (!is_far).then_some('▲') };
            let least_width = board.field().width;
            Banner { text: banner, side: frame.active, arrow, least_width, look }
                .render(if is_above_board { areas.upper_banner } else { areas.lower_banner }, buf);
            Captions { lines, look }.render(areas.words, buf);
        }
        if let Some((moves, area)) = self.moves.zip(areas.moves) {
            MoveList { moves, names, look }.render(area, buf, state);
        }
    }
}
