//! What a result is worth: who it was really against, and what help was had.

use mancala_tui::cpu::Level;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aid {
    /// Or a look at the analysis board or the review in mid-game.
    Hint,
    Undo,
    #[serde(rename = "head start")]
    HeadStart,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assistance {
    /// The weakest level that has made a move.
    pub weakest: Option<Level>,
    pub aids: Vec<Aid>,
}

impl Assistance {
    pub fn note_move_by(&mut self, level: Level) {
        let has_played = |it: &Level| *it == level || Some(*it) == self.weakest;
        self.weakest = Level::ALL.iter().copied().find(has_played);
    }

    pub fn note_aid(&mut self, aid: Aid) {
        if !self.aids.contains(&aid) {
            self.aids.push(aid);
        }
    }
}
