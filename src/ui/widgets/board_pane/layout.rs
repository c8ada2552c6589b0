//! How large the board is in the room there is, and where the things around it go.

use std::ops::RangeInclusive;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Flex;
use ratatui::prelude::*;

use super::BoardPane;
use crate::settings::Orientation;
use crate::text::width;
use crate::ui::board::{Geometry, Medium, Scale, Tier};
use crate::ui::widgets::{BigText, Portrait};

/// The move list takes what the board leaves, within these widths.
const MOVE_LIST_WIDTHS: RangeInclusive<u16> = 11..=32;
/// Narrower than this, the board needs every column.
const MOVE_LIST_FROM: u16 = 119;
/// From this width the list has room for names and gains.
const FULL_MOVE_LIST_FROM: u16 = 190;
const FULL_MOVE_LIST: u16 = 22;
/// A longer line is hard to read.
const WIDEST_WORDS: u16 = 100;
/// The sentences are written to fit in this width, and a portrait takes none of it.
const WORDS_BESIDE_A_PORTRAIT: u16 = 80;
/// An upright board has its words beside it, within these widths, if it leaves room for them.
const SIDE_WIDTHS: RangeInclusive<u16> = 30..=50;
/// Otherwise they need these rows below it.
const ROWS_BELOW: u16 = 4;

/// An area that there is no room for is empty.
pub struct PaneAreas {
    pub(super) board: Geometry,
    pub(super) upper_banner: Rect,
    pub(super) lower_banner: Rect,
    pub words: Rect,
    pub(super) moves: Option<Rect>,
    pub(super) headline: Rect,
}

impl BoardPane<'_> {
    pub fn areas(&self, area: Rect) -> PaneAreas {
        let orientation =
            if self.view.is_upright { Orientation::Upright } else { self.look.orientation };
        match orientation {
            Orientation::Wide => self.wide(area),
            Orientation::Upright => self.upright(area),
            Orientation::Auto => self.roomier(area),
        }
    }

    /// The board is wide, unless the area is tall and an upright board has stones or larger pits.
    fn roomier(&self, area: Rect) -> PaneAreas {
        let wide = self.wide(area);
        // A cell is about twice as tall as it is wide.
        let is_tall = 10 * area.width < 18 * area.height;
        if !is_tall {
            return wide;
        }
        let upright = self.upright(area);
        let merit =
            |it: &PaneAreas| (it.board.scale.tier != Tier::Compact, it.board.scale.pit.area());
        if merit(&upright) > merit(&wide) { upright } else { wide }
    }

    fn pits(&self) -> usize {
        self.view.frame.stones.pits().count()
    }

    /// A board of this scale in the middle of `area`.
    fn geometry(&self, scale: Scale, area: Rect) -> Geometry {
        let area = area.centered(Length(scale.size().width), Length(scale.size().height));
        Geometry { scale, area, bottom: self.look.bottom(&self.view.names) }
    }

    fn wide(&self, area: Rect) -> PaneAreas {
        let has_moves = self.moves.is_some() && area.width >= MOVE_LIST_FROM;
        // The board stays in the middle, so the list needs as much room on either side.
        let least_list = if area.width >= FULL_MOVE_LIST_FROM {
            FULL_MOVE_LIST
        } else {
            *MOVE_LIST_WIDTHS.start()
        };
        let margins = if has_moves { 2 * (least_list + 1) } else { 0 };
        let scale = self.largest_wide(area.width - margins, area.height);
        let size = scale.size();
        let area = self.past_the_portrait(area, size.width);

        // Spare rows go to an upper banner, to gaps, and to one more row of words.
        let spare = area.height.saturating_sub(size.height + self.rows_around(scale));
        let upper_rows = u16::from(scale.tier == Tier::Roomy || spare > 0);
        let gap = u16::from(spare >= 3);
        let most_word_rows = self.word_rows + u16::from(spare > 3 * gap + 1);
        let word_rows = (area.height - upper_rows - size.height - 1).min(most_word_rows);
        let rows = Layout::vertical([upper_rows, gap, size.height, gap, 1, gap, word_rows]);
        let [upper_banner, _, board, _, lower_banner, _, words] =
            area.layout(&rows.flex(Flex::Center));
        let words_width = (area.width - 2 * u16::from(area.width > 60)).min(WIDEST_WORDS);
        let board = self.geometry(scale, board);
        let x = board.area.right() + 1;
        let width = area.right().saturating_sub(x).min(*MOVE_LIST_WIDTHS.end());
        PaneAreas {
            board,
            upper_banner,
            lower_banner,
            words: words.centered_horizontally(Length(words_width)),
            moves: has_moves.then_some(Rect { x, width, ..board.area }),
            headline: Rect::ZERO,
        }
    }

    /// The board moves over for a rival's portrait, if that is all it takes.
    fn past_the_portrait(&self, area: Rect, board_width: u16) -> Rect {
        let portrait = Portrait::SIZE.width;
        let needs_room = (portrait..2 * portrait).contains(&area.width.saturating_sub(board_width));
        let leaves_words_room = area.width >= WORDS_BESIDE_A_PORTRAIT + portrait;
        if self.view.rival.is_some()
            && needs_room
            && leaves_words_room
            && Portrait::fits(area, self.look)
        {
            Rect { x: area.x + portrait, width: area.width - portrait, ..area }
        } else {
            area
        }
    }

    fn largest_wide(&self, width: u16, height: u16) -> Scale {
        let is_picture = self.look.cell.is_some();
        let medium = match (is_picture, self.look.has_half_blocks) {
            (true, _) => Medium::Picture,
            (false, true) => Medium::HalfBlocks,
            (false, false) => Medium::WholeCells,
        };
        Scale::wide(self.pits(), medium, |scale| {
            // Six pits look best when they are nearly round.
            let is_oblong = scale.pits <= 6 && 3 * scale.pit.height > 2 * scale.pit.width + 1;
            if (is_picture || scale.pit.width > 9) && is_oblong && scale.tier == Tier::Roomy {
                return false;
            }
            scale.size().width <= width && scale.size().height + self.rows_around(scale) <= height
        })
    }

    fn upright(&self, area: Rect) -> PaneAreas {
        let beside_words = area.width.saturating_sub(SIDE_WIDTHS.start() + 2);
        let scale = self.largest_upright(beside_words, area.height);
        let spare = area.width.saturating_sub(scale.size().width + 2);
        if spare >= *SIDE_WIDTHS.start() {
            self.upright_beside_words(area, scale, spare.min(*SIDE_WIDTHS.end()))
        } else {
            self.upright_above_words(area)
        }
    }

    fn largest_upright(&self, width: u16, height: u16) -> Scale {
        Scale::upright(self.pits(), |scale| {
            scale.size().width <= width && scale.size().height <= height
        })
    }

    fn upright_beside_words(&self, area: Rect, scale: Scale, side_width: u16) -> PaneAreas {
        let layout = Layout::horizontal([scale.size().width, side_width]);
        let [left, right] = area.layout(&layout.spacing(1).flex(Flex::Center));
        let board = self.geometry(scale, left);
        let side = Rect { y: board.area.y, height: board.area.height, ..right };
        let has_headline = self.view.is_upright && side.height > 16;
        let headline_rows = if has_headline { BigText::HEIGHT + 3 } else { 0 };
        let [headline, text, rest] =
            side.layout(&Layout::vertical([Length(headline_rows), Length(9), Fill(1)]));
        let moves = (rest.height > 4).then_some(rest);
        PaneAreas { moves, headline, ..self.upright_with_text(board, text) }
    }

    fn upright_above_words(&self, area: Rect) -> PaneAreas {
        // The window is narrow, so each further row of words takes two.
        let rows = ROWS_BELOW + 2 * self.word_rows.saturating_sub(3);
        let scale = self.largest_upright(area.width, area.height.saturating_sub(rows));
        let height = scale.size().height;
        let below = area.height.saturating_sub(height).min(rows + 2);
        let [top, text] = area.layout(&Layout::vertical([height, below]).flex(Flex::Center));
        self.upright_with_text(self.geometry(scale, top), text)
    }

    /// The banner and the words share `text`.
    fn upright_with_text(&self, board: Geometry, text: Rect) -> PaneAreas {
        let banner_wraps = width(&self.view.banner) > text.width && text.height > 2;
        let banner_rows = if banner_wraps { 2 } else { 1 };
        let gap = u16::from(text.height > 2 * self.word_rows);
        let [lower_banner, words] =
            text.layout(&Layout::vertical([Length(banner_rows), Fill(1)]).spacing(gap));
        PaneAreas {
            board,
            upper_banner: Rect::ZERO,
            lower_banner,
            words,
            moves: None,
            headline: Rect::ZERO,
        }
    }

    /// The rows that the banners and the words need around a wide board.
    fn rows_around(&self, scale: Scale) -> u16 {
        match scale.tier {
            Tier::Roomy => self.word_rows + 2,
            Tier::Snug => self.word_rows + 1,
            Tier::Compact => 3,
        }
    }
}
