//! Which game is played and, if it is Kalah, under which switches.

use mancala_tui::engine::{Game, Rules, Variant};

use crate::formats::SavedGame;
use crate::settings::RuleSettings;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruleset {
    pub variant: Variant,
    /// They mean nothing outside Kalah.
    pub switches: Rules,
}

impl From<&Game> for Ruleset {
    fn from(game: &Game) -> Self {
        Self { variant: game.start().variant(), switches: game.rules() }
    }
}

impl From<&SavedGame> for Ruleset {
    fn from(saved: &SavedGame) -> Self {
        Self { variant: saved.start.variant(), switches: saved.rules }
    }
}

impl From<RuleSettings> for Ruleset {
    fn from(settings: RuleSettings) -> Self {
        Self { variant: settings.game, switches: settings.rules() }
    }
}
