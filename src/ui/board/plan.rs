//! What to carve.

use ratatui::layout::{Rect, Size};

use super::stone_patterns::Arrangement;
use crate::ui::look::Look;

/// All that an empty board depends on.
#[derive(Clone, PartialEq)]
pub struct Plan {
    pub area: Rect,
    /// Each with the part of it where stones lie, and how they lie.
    pub hollows: Vec<(Rect, Rect, Arrangement)>,
    pub pit: Size,
    /// Boxes with numerals, and no stones.
    pub is_compact: bool,
    /// Whether each hollow touches the one below it.
    pub is_stacked: bool,
    pub look: Look,
}
