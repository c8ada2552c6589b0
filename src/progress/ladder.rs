//! How this run's latest games against one level have gone.

use mancala_tui::cpu::Level;
use mancala_tui::engine::Variant;

use crate::settings::Settings;

#[derive(Clone, Copy, Default)]
pub struct Ladder {
    pub rung: Option<(Variant, Level)>,
    pub losses_in_a_row: u32,
    /// It holds for each rematch until a win.
    pub head_start: u8,
}

impl Ladder {
    /// For a new game under these settings.
    pub fn head_start_under(self, settings: &Settings) -> u8 {
        let is_same_rung = self.rung == Some((settings.rules.game, settings.cpu.level()));
        if is_same_rung { self.head_start } else { 0 }
    }
}
