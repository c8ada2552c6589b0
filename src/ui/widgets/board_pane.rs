//! A board with its banner and its words, laid out in the room there is.

use std::ops::RangeInclusive;

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::Flex;
use ratatui::prelude::*;
use ratatui::widgets::Clear;

use super::banner::Banner;
use super::big_text::BigText;
use super::captions::Captions;
use super::celebration::CelebrationWidget;
use super::move_list::MoveList;
use super::result_card::ResultCard;
use crate::animation::{BoardView, Choice, Moves};
use crate::app::{Action, AppAction};
use crate::settings::Orientation;
use crate::text::width;
use crate::ui::board::{BoardWidget, Geometry, Scale, Tier};
use crate::ui::look::{Finish, Look};
use crate::ui::state::UiState;

/// The move list takes what the board leaves, within these widths.
const MOVE_LIST_WIDTHS: RangeInclusive<u16> = 23..=32;
/// Narrower than this, the board needs every column.
const MOVE_LIST_FROM: u16 = 119;
const WIDEST_RESULT: u16 = 72;
/// An upright board has its words beside it if there are these columns, and else these rows below it.
const SIDE_WIDTHS: RangeInclusive<u16> = 30..=50;
const ROWS_BELOW: u16 = 4;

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
    headline: Rect,
}

impl BoardPane<'_> {
    pub fn areas(&self, area: Rect) -> PaneAreas {
        let room = |areas: &PaneAreas| areas.board.scale.pit.area();
        match self.look.orientation {
            Orientation::Auto if !self.view.is_upright => {
                // A cell is about twice as tall as it is wide.
                let (wide, is_tall) = (self.wide(area), 10 * area.width < 18 * area.height);
                is_tall
                    .then(|| self.upright(area))
                    .filter(|it| room(it) > room(&wide))
                    .unwrap_or(wide)
            }
            Orientation::Wide if !self.view.is_upright => self.wide(area),
            _ => self.upright(area),
        }
    }

    fn geometry(&self, scale: Scale, area: Rect) -> Geometry {
        let area = area.centered(Length(scale.size().width), Length(scale.size().height));
        Geometry { scale, area, bottom: self.look.bottom(&self.view.names) }
    }

    fn upright(&self, area: Rect) -> PaneAreas {
        let largest = |width: u16, height: u16| {
            Scale::upright(self.view.frame.stones.pits().count(), |it| {
                it.size().width <= width && it.size().height <= height
            })
        };
        let beside = largest(area.width.saturating_sub(SIDE_WIDTHS.start() + 2), area.height);
        let spare = area.width.saturating_sub(beside.size().width + 2);
        let (board, text);
        let (mut headline, mut moves) = (Rect::ZERO, None);
        if spare >= *SIDE_WIDTHS.start() {
            let layout = Layout::horizontal([beside.size().width, spare.min(*SIDE_WIDTHS.end())]);
            let [left, right] = area.layout(&layout.spacing(1).flex(Flex::Center));
            board = self.geometry(beside, left);
            let right = Rect { y: board.area.y, height: board.area.height, ..right };
            let above =
                if self.view.is_upright && right.height > 16 { BigText::HEIGHT + 3 } else { 0 };
            let rest;
            [headline, text, rest] =
                right.layout(&Layout::vertical([Length(above), Length(9), Fill(1)]));
            moves = (rest.height > 4).then_some(rest);
        } else {
            let scale = largest(area.width, area.height.saturating_sub(ROWS_BELOW));
            let below = area.height.saturating_sub(scale.size().height).min(ROWS_BELOW + 2);
            let top;
            [top, text] =
                area.layout(&Layout::vertical([scale.size().height, below]).flex(Flex::Center));
            board = self.geometry(scale, top);
        }
        let rows = 1 + u16::from(width(&self.view.banner) > text.width && text.height > 2);
        let gap = u16::from(text.height > ROWS_BELOW + 2);
        let [lower_banner, words] =
            text.layout(&Layout::vertical([Length(rows), Fill(1)]).spacing(gap));
        PaneAreas { board, upper_banner: Rect::ZERO, lower_banner, words, moves, headline }
    }

    fn wide(&self, area: Rect) -> PaneAreas {
        let has_moves = self.moves.is_some() && area.width >= MOVE_LIST_FROM;
        let room = area.width - if has_moves { MOVE_LIST_WIDTHS.start() + 1 } else { 0 };
        let is_of_pixels = self.look.finish != Finish::Lined && self.look.cell.is_none();
        let fits = |scale: Scale| {
            // A true picture looks best with pits that are nearly round.
            let is_oblong = scale.pits <= 6 && 3 * scale.pit.height > 2 * scale.pit.width + 1;
            !(is_oblong && self.look.cell.is_some())
                && scale.size().width <= room
                && scale.size().height + surround(scale) <= area.height
        };
        let scale = Scale::wide(self.view.frame.stones.pits().count(), is_of_pixels, fits);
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
            board: self.geometry(scale, board),
            headline: Rect::ZERO,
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
        BoardWidget { frame, names, scale: board.scale, look }.render(board.area, buf, state);
        state.board = Some(board);
        for place in frame.stones.places() {
            state.hotspots.add(
                board.target(place),
                Some(Action::Pit(Choice::Click(place))),
                Some(Action::Pit(Choice::Point(place))),
            );
        }
        if let Some(celebration) = frame.celebration {
            let sky = Rect { height: board.area.bottom() - area.y, ..area };
            CelebrationWidget { celebration, board, look }.render(sky, buf, &mut state.hotspots);
        }

        if let Some(line) = &view.to_send {
            Banner { text: banner, side: None, arrow: None, least_width: 0, look }
                .render(Rect { height: 1, ..areas.lower_banner }, buf);
            // Unbroken and without a frame, so that it can be selected with the mouse.
            let rows = width(line).div_ceil(area.width);
            let top = (areas.lower_banner.y + 1).min(area.bottom() - rows.min(area.height));
            let sheet = Rect { y: top, height: rows, ..area }.intersection(area);
            Clear.render(sheet, buf);
            buf.set_style(sheet, look.surface(look.theme.panel).bold());
            state.hotspots.cards.push(sheet);
            state.hotspots.button(sheet, Action::App(AppAction::Copy));
            for (row, part) in sheet.rows().zip(line.as_bytes().chunks(area.width.into())) {
                let part = Line::raw(String::from_utf8_lossy(part));
                if rows == 1 { part.centered() } else { part }.render(row, buf);
            }
            Captions { lines, look }.render(
                Rect { y: sheet.bottom(), height: area.bottom() - sheet.bottom(), ..areas.words },
                buf,
            );
        } else if let Some(outcome) = view.outcome {
            let below =
                areas.lower_banner.union(areas.words).centered_horizontally(Max(WIDEST_RESULT));
            let card = Rect {
                height: below
                    .height
                    .min(lines.len() as u16 * (1 + u16::from(board.scale.is_upright)) + 2),
                ..below
            };
            ResultCard { view, outcome, look }.render(card, buf, &mut state.hotspots);
        } else {
            let is_far = frame.active == Some(!board.bottom);
            let is_above_board = is_far && !areas.upper_banner.is_empty();
            let arrow = if is_above_board {
                Some('▼')
            } else {
                (!is_far && !board.scale.is_upright).then_some('▲')
            };
            let least_width = if board.scale.is_upright { area.width } else { board.field().width };
            Banner { text: banner, side: frame.active, arrow, least_width, look }
                .render(if is_above_board { areas.upper_banner } else { areas.lower_banner }, buf);
            Captions { lines, look }.render(areas.words, buf);
        }
        if let Some(text) = view
            .headline
            .as_ref()
            .filter(|_| !areas.headline.is_empty() && look.finish != Finish::Lined)
        {
            BigText { text, color: look.side(names.viewer), look }.render(areas.headline, buf);
        }
        if let Some((moves, area)) = self.moves.zip(areas.moves) {
            MoveList { moves, names, look }.render(area, buf, state);
        }
    }
}
