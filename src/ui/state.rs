//! What drawing leaves behind.

use ratatui::layout::{Position, Size};

use super::board::{EmptyBoard, Geometry};
use super::hotspots::Hotspots;
use super::pictures::{Layer, Placement};
use super::widgets::TreeRows;

#[derive(Default)]
pub struct UiState {
    pub hotspots: Hotspots,
    /// How many rows of the screen's scrolling part did not fit.
    pub overflow: usize,
    /// How many of those are above it, where the app does not know that.
    pub first_row: usize,
    pub pictures: Vec<Placement>,
    /// The chosen row or pit, where the terminal's hidden cursor rests for a braille display.
    pub focus: Option<Position>,
    /// Whether the screen has a line to select, so that the terminal should have the mouse.
    pub has_line_to_select: bool,
    /// Where the board that takes the keys was drawn.
    pub(super) board: Option<Geometry>,
    pub(super) layers: Vec<Layer>,
    /// The latest few are kept from frame to frame, since they are slow to carve.
    pub(super) empty_boards: Vec<EmptyBoard>,
    pub(super) tree_rows: TreeRows,
}

impl UiState {
    pub(super) fn start_frame(&mut self) {
        self.hotspots = Hotspots::default();
        self.overflow = 0;
        self.first_row = 0;
        self.pictures.clear();
        self.has_line_to_select = false;
        self.board = None;
        self.layers.clear();
    }

    pub fn is_upright(&self) -> bool {
        self.board.is_some_and(|board| board.scale.is_upright)
    }

    /// Call this once the whole frame is drawn. A board loses the parts that a card was drawn over.
    pub(super) fn place_pictures(&mut self, cell: Size) {
        for layer in &self.layers {
            let later_cards = &self.hotspots.cards[layer.earlier_cards..];
            self.pictures.extend(layer.without(later_cards, cell));
        }
    }
}
