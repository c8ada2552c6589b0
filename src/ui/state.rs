//! What drawing leaves behind.

use super::board::EmptyBoard;
use super::hotspots::Hotspots;

#[derive(Default)]
pub struct UiState {
    pub hotspots: Hotspots,
    /// How many rows of the screen's scrolling part did not fit.
    pub overflow: usize,
    /// The empty boards are all that is kept from frame to frame, since they are slow to carve.
    pub(super) empty_board: Option<EmptyBoard>,
    pub(super) empty_sample: Option<EmptyBoard>,
}

impl UiState {
    pub(super) fn start_frame(&mut self) {
        (self.hotspots, self.overflow) = (Hotspots::default(), 0);
    }
}
