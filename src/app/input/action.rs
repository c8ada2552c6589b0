//! What a person can ask for, grouped by who handles it.

use mancala_tui::engine::{Position, Ruleset, Side};

use crate::board::Choice;
use crate::game::NodeId;

/// What a key or the mouse asks for. A step is negative for left, up or less.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    App(AppAction),
    Pit(Choice),
    Game(GameAction),
    Friend(FriendAction),
    Study(StudyAction),
    Tree(TreeAction),
    Setup(SetupAction),
    // The rest mean what the screen on top makes of them.
    Back,
    Confirm,
    Settings,
    Undo,
    Redo,
    Replay,
    Hint,
    Edit,
    Sideways(isize),
    Scroll(isize),
    // The mouse over a row, a click on it, and a click on one of its arrows.
    Select(usize),
    Open(usize),
    Adjust(usize, isize),
}

/// The same on every screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AppAction {
    Quit,
    Help,
    Speed(isize),
    TurnBoard,
    Copy,
}

/// For the current game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameAction {
    New,
    KeepRules,
    Resign,
    /// Without being asked to confirm it.
    ResignAtOnce,
    FinishHere,
    OtherLevel,
    HeadStart,
}

/// For a live game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FriendAction {
    Draw,
    Decline,
    Adjourn,
    Claim,
    OtherAddress,
    TakeTheirCopy,
}

/// For past games, the review, the analysis board and exercises.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StudyAction {
    Review,
    Analyze,
    Delete,
    Mistake(isize),
    Retry,
    Practise,
    DeclineGuide,
    Next,
    PlayCpu,
    PlayFriend,
    PlayBest,
    StopThinking,
    CopyGame,
    Import,
    Export,
    Filter,
}

/// For a study's tree, and the openings beside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TreeAction {
    Walk(isize),
    GoTo(NodeId),
    OtherLine,
    Scroll(isize),
    Promote,
    Drop,
    Comment,
    Mark,
    Rename,
    SaveOver,
    Openings,
    Player,
}

/// For the position being set up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SetupAction {
    NextPlace,
    Add(i16),
    Erase,
    Wipe,
    Tuzdyk,
    Mover(Side),
    SwitchMover,
    FromPhone,
    /// What the panel of rules hands to the board beneath it.
    Rules(Ruleset),
    /// What a board that was set up hands to the one beneath it.
    StartFrom(Ruleset, Position),
}

impl Action {
    /// Whether it might sow a pit or go on, which a key meant to skip an animation must never do.
    pub fn may_move(self) -> bool {
        matches!(self, Self::Confirm | Self::Pit(Choice::Digit(_) | Choice::Sow | Choice::Click(_)))
    }

    /// Whether it sows a pit, on a screen that has a board.
    pub fn sows(self) -> bool {
        use StudyAction::{Next, PlayBest};
        matches!(self, Self::Pit(Choice::Digit(_) | Choice::Sow) | Self::Study(Next | PlayBest))
    }

    pub fn opens_a_field(self) -> bool {
        use TreeAction::{Comment, Mark, Player};
        matches!(self, Self::Tree(Comment | Mark | Player) | Self::Study(StudyAction::Filter))
    }
}
