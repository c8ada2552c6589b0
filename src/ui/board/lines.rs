//! The board in box-drawing characters, for few colours, ASCII and small terminals.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::border::{self, Set};
use ratatui::widgets::{Block, Widget};

use super::pen::Pen;
use crate::app::tabletop::Mark;

const DASHED: Set = Set {
    horizontal_top: "·",
    horizontal_bottom: "·",
    vertical_left: ":",
    vertical_right: ":",
    ..border::ROUNDED
};

/// Each kind of mark has a line of its own, which needs no colour.
pub fn outline(pen: &mut Pen, area: Rect, mark: Option<Mark>, style: Style) {
    let set = match mark {
        None => border::ROUNDED,
        Some(Mark::Cursor) => border::THICK,
        Some(Mark::Landing) => DASHED,
        Some(_) => border::DOUBLE,
    };
    Block::bordered().border_set(set).border_style(style).render(area, pen.buf);
}
