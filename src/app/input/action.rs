//! What a person can ask of a screen.

use mancala_tui::engine::{Place, Side};

use crate::model::Ruleset;

/// What a key or the mouse asks for. A step is negative for left, up or less.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Digit(u8),
    Sideways(isize),
    Scroll(isize),
    Confirm,
    Back,
    Quit,
    Help,
    Settings,
    Speed(isize),
    // What only the mouse can say.
    Point(Place),
    Touch(Place),
    Select(usize),
    Open(usize),
    Adjust(usize, isize),
    // At the board.
    Undo,
    Redo,
    Replay,
    Hint,
    NewGame,
    KeepRules,
    Resign,
    FinishHere,
    /// What a result offers.
    OtherLevel,
    HeadStart,
    Review,
    Analyze,
    // Studying.
    Delete,
    Mistake(isize),
    Retry,
    Skip,
    PlayCpu,
    PlayFriend,
    PlayBest,
    StopThinking,
    // Setting up a position.
    Edit,
    Notation,
    NextPlace,
    Add(i16),
    Erase,
    Wipe,
    Tuzdyk,
    Mover(Side),
    SwitchMover,
    /// What the panel of rules hands to the board beneath it.
    SetRules(Ruleset),
}

impl Action {
    /// Whether it might sow a pit, which a key meant to skip an animation must never do.
    pub fn may_move(self) -> bool {
        matches!(self, Self::Digit(_) | Self::Confirm | Self::Touch(_))
    }
}
