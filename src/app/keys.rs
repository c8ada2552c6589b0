//! The key table. Input, the key bar and the help screen all read it.

use mancala_tui::engine::{Place, Rules, Side};

use self::Action::*;
use self::Key::Char;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Char(char),
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    PageUp,
    PageDown,
    Home,
    End,
    WheelUp,
    WheelDown,
    /// Ctrl-C, which quits even from a text field.
    Interrupt,
}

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
    Review,
    Analyze,
    // Studying.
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
    Clear,
    Mover(Side),
    SwitchMover,
    /// What the panel of rules hands to the board beneath it.
    SetRules(Rules),
}

impl Action {
    /// Whether it might sow a pit, which a key meant to skip an animation must never do.
    pub fn may_move(self) -> bool {
        matches!(self, Digit(_) | Confirm | Touch(_))
    }
}

type Keys = &'static [(Key, Action)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binding {
    pub label: &'static str,
    /// For the key bar, which leaves out a binding that has none.
    pub brief: &'static str,
    /// For the help screen.
    pub about: &'static str,
    /// Whether only a wide key bar shows it.
    pub is_minor: bool,
    keys: Keys,
}

impl Binding {
    pub const fn minor(self) -> Self {
        Self { is_minor: true, ..self }
    }

    pub fn action(&self, key: Key) -> Option<Action> {
        let key = if let Char(letter) = key { Char(letter.to_ascii_lowercase()) } else { key };
        self.keys.iter().find(|(bound, _)| *bound == key).map(|&(_, action)| action)
    }

    /// What a click does on each word of the label. The keys start with those that it names.
    pub fn buttons(&self) -> impl Iterator<Item = (&'static str, Option<Action>)> {
        let clickable = |&(_, action)| Some(action).filter(|action| !matches!(action, Digit(_)));
        self.label.split(' ').zip(self.keys.iter().map(clickable))
    }
}

const fn bind(
    label: &'static str,
    brief: &'static str,
    about: &'static str,
    keys: Keys,
) -> Binding {
    Binding { label, brief, about, is_minor: false, keys }
}

const DIGITS: Keys = &{
    let mut keys = [(Char('0'), Digit(0)); 10];
    let mut digit = 0;
    while digit < 10 {
        keys[digit as usize] = (Char((b'0' + digit) as char), Digit(digit));
        digit += 1;
    }
    keys
};
const ENTER: Keys = &[(Key::Enter, Confirm), (Char(' '), Confirm)];
const ESCAPE: Keys = &[(Key::Escape, Back)];
const SIDEWAYS: Keys = &[
    (Key::Left, Sideways(-1)),
    (Key::Right, Sideways(1)),
    (Char('h'), Sideways(-1)),
    (Char('l'), Sideways(1)),
];
const FAR: isize = 1 << 24;
const VERTICAL: Keys = &[
    (Key::Up, Scroll(-1)),
    (Key::Down, Scroll(1)),
    (Char('k'), Scroll(-1)),
    (Char('j'), Scroll(1)),
    (Key::WheelUp, Scroll(-1)),
    (Key::WheelDown, Scroll(1)),
    (Key::PageUp, Scroll(-10)),
    (Key::PageDown, Scroll(10)),
    (Key::Home, Scroll(-FAR)),
    (Key::End, Scroll(FAR)),
];

#[rustfmt::skip]
mod bindings {
    use super::*;

    // Everywhere.
    pub const BACK: Binding = bind("Esc", "back", "go back", ESCAPE);
    pub const CANCEL: Binding = bind("Esc", "cancel", "cancel", ESCAPE);
    pub const HELP: Binding = bind("?", "help", "show this help", &[(Char('?'), Help)]);
    pub const QUIT: Binding = bind("q", "quit", "quit (Ctrl-C too)", &[(Char('q'), Quit)]);
    pub const SETTINGS: Binding = bind("s", "settings", "settings", &[(Char('s'), Settings)]);

    // Lists and fields.
    pub const CHOOSE: Binding = bind("↑ ↓", "choose", "choose a row (k j too)", VERTICAL);
    pub const SCROLL: Binding = bind("↑ ↓", "scroll", "scroll", VERTICAL);
    pub const OPEN: Binding = bind("Enter", "open", "open it", ENTER);
    pub const CHANGE: Binding = bind("← →", "change", "change the value", SIDEWAYS);
    pub const TOGGLE: Binding = bind("Enter", "", "take the next value", ENTER);
    pub const ACCEPT: Binding = bind("Enter", "accept", "accept the text", ENTER);
    pub const REPLAY_EXAMPLE: Binding = Binding { brief: "example", about: "play the example again", is_minor: false, ..REPLAY };
    pub const CLOSE_SETTINGS: Binding = bind("Esc", "done", "close", &[(Key::Escape, Back), (Char('s'), Back)]);
    pub const CLOSE_HELP: Binding = bind("Esc", "back", "close", &[(Key::Escape, Back), (Char('?'), Back), (Key::Enter, Back)]);

    // The board.
    pub const SOW: Binding = bind("1-6", "sow", "sow that pit, or click it", DIGITS);
    pub const AIM: Binding = bind("← →", "", "choose a pit (h l too)", SIDEWAYS);
    pub const SOW_CHOSEN: Binding = bind("Enter", "", "sow it (Space too)", ENTER);
    pub const UNDO: Binding = bind("u", "undo", "undo", &[(Char('u'), Undo)]);
    pub const UNDO_UNLISTED: Binding = Binding { brief: "", ..UNDO };
    pub const REDO: Binding = bind("r", "redo", "redo", &[(Char('r'), Redo)]);
    pub const REDO_UNLISTED: Binding = Binding { brief: "", ..REDO };
    pub const REPLAY: Binding = bind(".", "replay", "replay the last turn", &[(Char('.'), Replay)]).minor();
    pub const HINT: Binding = bind("t", "hint", "hint", &[(Char('t'), Hint)]);
    pub const SPEED: Binding = bind("+ -", "", "faster, slower stones", &[(Char('+'), Speed(1)), (Char('-'), Speed(-1)), (Char('='), Speed(1))]);
    pub const NEW_GAME: Binding = bind("n", "new", "new game", &[(Char('n'), NewGame)]);
    pub const RESIGN: Binding = bind("g", "resign", "resign (give up)", &[(Char('g'), Resign)]).minor();
    pub const FINISH_HERE: Binding = bind("d", "finish", "finish the game here", &[(Char('d'), FinishHere)]);
    pub const MOVE_LIST: Binding = bind("↑ ↓", "", "scroll the move list", VERTICAL);
    pub const REMATCH: Binding = Binding { brief: "rematch", about: "rematch", ..NEW_GAME };
    pub const REVIEW: Binding = bind("v", "review", "review the game", &[(Char('v'), Review)]);
    pub const ANALYZE: Binding = bind("a", "analyse", "analyse this position", &[(Char('a'), Analyze)]).minor();
    pub const RESTART: Binding = bind("Enter", "restart now", "restart with the new rules", &[(Key::Enter, NewGame), (Char('y'), NewGame)]);
    pub const KEEP_PLAYING: Binding = bind("Esc", "finish this game", "keep the old rules for now", &[(Key::Escape, KeepRules)]);

    // Past games and review.
    pub const CONTINUE: Binding = bind("Enter", "continue", "continue the game", ENTER);
    pub const REVIEW_CHOSEN: Binding = bind("Enter", "review", "review the game (v too)", &[(Key::Enter, Review), (Char('v'), Review)]);
    pub const WATCH: Binding = bind("p", "replay", "replay from the start", &[(Char('p'), Replay), (Char('.'), Replay)]);
    pub const STEP: Binding = bind("← →", "step", "one move back, forward", SIDEWAYS);
    pub const JUMP: Binding = bind("Home End", "", "the start, the end", &[(Key::Home, Sideways(-FAR)), (Key::End, Sideways(FAR))]);
    pub const MISTAKE: Binding = bind("↑ ↓", "mistakes", "previous, next mistake", &[(Key::Up, Mistake(-1)), (Key::Down, Mistake(1)), (Char('k'), Mistake(-1)), (Char('j'), Mistake(1))]);
    pub const AUTOPLAY: Binding = bind("p", "play", "play the moves, or pause", &[(Char('p'), Replay), (Char(' '), Replay)]);
    pub const PAUSE: Binding = Binding { brief: "pause", ..AUTOPLAY };
    pub const BACK_TO_REVIEW: Binding = bind("Enter", "back to the review", "back to the review", ENTER);
    pub const RETRY: Binding = bind("Enter", "try again", "try this move again", &[(Key::Enter, Retry), (Char('r'), Retry)]);
    pub const PLAY_CPU: Binding = bind("c", "play on", "play on against the CPU", &[(Char('c'), PlayCpu)]);
    pub const PLAY_FRIEND: Binding = bind("f", "with a friend", "play on with a friend", &[(Char('f'), PlayFriend)]).minor();

    // Lessons.
    pub const NEXT_LESSON: Binding = bind("Enter", "next", "go on to the next lesson", &[(Key::Enter, Confirm), (Char('n'), Skip)]);
    pub const TRY_AGAIN: Binding = bind("Enter", "try again", "start again", ENTER);
    pub const SKIP: Binding = bind("n", "skip", "skip this lesson", &[(Char('n'), Skip)]);

    // The analysis board.
    pub const PLAY_BEST: Binding = bind("b", "best turn", "play the best turn", &[(Char('b'), PlayBest)]);
    pub const EDIT: Binding = bind("e", "edit", "set up a position", &[(Char('e'), Edit)]);
    pub const RULES: Binding = bind("r", "rules", "choose the rules", &[(Char('r'), Settings), (Char('s'), Settings)]);
    pub const SWITCH_MOVER: Binding = bind("m", "mover", "switch who is to move", &[(Char('m'), SwitchMover)]);
    pub const STOP: Binding = bind("x", "stop", "stop the search", &[(Char('x'), StopThinking)]);

    // Setting up a position. The keys let its notation be typed as it is written.
    pub const COUNT: Binding = bind("0-9", "", "type the number of stones", DIGITS);
    pub const NEXT_PLACE: Binding = bind("Space", "", "next pit (, / Tab too)", &[(Char(' '), NextPlace), (Char(','), NextPlace), (Char('/'), NextPlace), (Key::Tab, NextPlace)]);
    pub const MOVE_ALONG: Binding = bind("← →", "", "choose a pit, or click it", SIDEWAYS);
    pub const OTHER_ROW: Binding = bind("↑ ↓", "", "the other row", &[(Key::Up, Scroll(-1)), (Key::Down, Scroll(1))]);
    pub const ADD: Binding = bind("+ -", "stone", "one more, one fewer", &[(Char('+'), Add(1)), (Char('-'), Add(-1)), (Char('='), Add(1)), (Key::WheelUp, Add(1)), (Key::WheelDown, Add(-1))]);
    pub const ERASE: Binding = bind("Bksp", "", "erase a digit", &[(Key::Backspace, Erase), (Key::Delete, Erase)]);
    pub const CLEAR: Binding = bind("x", "clear", "empty the board", &[(Char('x'), Clear)]);
    pub const MOVER: Binding = bind("s n", "", "South, North to move", &[(Char('s'), Mover(Side::South)), (Char('n'), Mover(Side::North))]);
    pub const NOTATION: Binding = bind("p", "", "edit the position as text", &[(Char('p'), Notation)]);
    pub const FINISH_SETUP: Binding = bind("Enter", "analyse", "analyse the position", &[(Key::Enter, Confirm)]);
}

pub use bindings::*;
