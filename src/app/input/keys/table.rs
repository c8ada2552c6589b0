//! Every binding: its words, and the keys that ask for each of its actions.

use mancala_tui::engine::{Side, Variant};

use super::Trigger::{Fixed, Given};
use super::{Binding, Triggers};
use crate::app::input::Action::*;
use crate::app::input::AppAction::*;
use crate::app::input::FriendAction::*;
use crate::app::input::GameAction::*;
use crate::app::input::SetupAction::*;
use crate::app::input::StudyAction::*;
use crate::app::input::TreeAction;
use crate::board::Choice::{Digit, Sow, Step};
use crate::settings::Command;
use crate::settings::Key::{self, Char};

const fn bind(brief: &'static str, about: &'static str, triggers: Triggers) -> Binding {
    Binding { brief, about, triggers, named: 1 }
}

/// The ten digits as they are typed, and then the keys of the nine pits.
const DIGITS: Triggers = &{
    let mut triggers = [(Fixed(Char('0')), Pit(Digit(0))); 19];
    let mut digit = 1;
    while digit < 10 {
        triggers[digit as usize] = (Fixed(Char((b'0' + digit) as char)), Pit(Digit(digit)));
        triggers[digit as usize + 9] = (Given(Command::Pit(digit)), Pit(Digit(digit)));
        digit += 1;
    }
    triggers
};
const PITS: Triggers = DIGITS.split_at(10).1;
const ENTER: Triggers = &[(Given(Command::Confirm), Confirm)];
const SIDEWAYS: Triggers =
    &[(Given(Command::Left), Sideways(-1)), (Given(Command::Right), Sideways(1))];
const FAR: isize = 1 << 24;
const VERTICAL: Triggers = &[
    (Given(Command::Up), Scroll(-1)),
    (Given(Command::Down), Scroll(1)),
    (Fixed(Key::WheelUp), Scroll(-1)),
    (Fixed(Key::WheelDown), Scroll(1)),
    (Fixed(Key::PageUp), Scroll(-10)),
    (Fixed(Key::PageDown), Scroll(10)),
    (Fixed(Key::Home), Scroll(-FAR)),
    (Fixed(Key::End), Scroll(FAR)),
];

// Everywhere.
pub const BACK: Binding = bind("back", "go back", &[(Given(Command::Back), Back)]);
pub const CANCEL: Binding = BACK.saying("cancel", "cancel");
pub const HELP: Binding = bind("help", "show this help", &[(Given(Command::Help), App(Help))]);
pub const QUIT: Binding = bind("quit", "quit", &[(Given(Command::Quit), App(Quit))]);
pub const SETTINGS: Binding = bind("settings", "settings", &[(Given(Command::Settings), Settings)]);

// Lists and fields.
pub const CHOOSE: Binding = bind("choose", "choose a row", VERTICAL).naming(2);
pub const SCROLL: Binding = CHOOSE.saying("scroll", "scroll");
pub const OPEN: Binding = bind("open", "open it", ENTER);
pub const PRACTISE: Binding = bind("practise", "the lesson or the puzzles of that idea", ENTER);
pub const CHANGE: Binding = bind("change", "change the value", SIDEWAYS).naming(2);
pub const CHANGE_GAME: Binding = CHANGE.saying("game", "change the game");
pub const CHANGE_LEVEL: Binding = CHANGE.saying("rival", "change the rival");
pub const DECLINE_GUIDE: Binding =
    bind("no thanks", "do without the guided game", &[(Given(Command::Stop), Study(DeclineGuide))]);
pub const TOGGLE: Binding = bind("", "next value", ENTER);
pub const ACCEPT: Binding = bind("accept", "accept the text", ENTER);
pub const REPLAY_EXAMPLE: Binding = REPLAY.saying("example", "replay the example");
pub const CLOSE_SETTINGS: Binding =
    bind("done", "close", &[(Given(Command::Back), Back), (Given(Command::Settings), Settings)]);
pub const CLOSE_HELP: Binding = bind(
    "back",
    "close",
    &[(Given(Command::Back), Back), (Given(Command::Help), Back), (Given(Command::Confirm), Back)],
);

// The board.
pub fn sow(variant: Variant) -> Binding {
    bind("sow", "sow that pit, or click it", PITS).naming(variant.pits().len())
}
pub fn in_a_game(variant: Variant) -> Vec<Binding> {
    vec![
        sow(variant),
        AIM,
        SOW_CHOSEN,
        HINT,
        UNDO,
        REDO,
        SPEED,
        MOVE_LIST,
        NEW_GAME.unlisted(),
        RESIGN,
        REVIEW.unlisted(),
        ANALYZE,
        REPLAY,
        TURN,
        SETTINGS,
        HELP,
        BACK,
        QUIT,
    ]
}
pub const AIM: Binding = bind(
    "",
    "choose a pit",
    &[(Given(Command::Left), Pit(Step(-1))), (Given(Command::Right), Pit(Step(1)))],
)
.naming(2);
pub const SOW_CHOSEN: Binding = bind("", "sow it", &[(Given(Command::Confirm), Pit(Sow))]);
pub const UNDO: Binding = bind("undo", "undo", &[(Given(Command::Undo), Undo)]);
pub const REDO: Binding = bind("redo", "redo", &[(Given(Command::Redo), Redo)]);
pub const REPLAY: Binding = bind("", "replay the turn", &[(Given(Command::Replay), Replay)]);
pub const HINT: Binding = bind("hint", "hint", &[(Given(Command::Hint), Hint)]);
pub const SPEED: Binding = bind(
    "",
    "faster, slower",
    &[(Given(Command::Faster), App(Speed(1))), (Given(Command::Slower), App(Speed(-1)))],
)
.naming(2);
pub const TURN: Binding =
    bind("", "turn the board round", &[(Given(Command::Turn), App(TurnBoard))]);
pub const NEW_GAME: Binding = bind("new", "new game", &[(Given(Command::New), Game(New))]);
pub const RESIGN: Binding = bind("", "resign (give up)", &[(Given(Command::Resign), Game(Resign))]);
pub const FINISH_HERE: Binding =
    bind("finish", "finish the game here", &[(Given(Command::Finish), Game(FinishHere))]);
pub const MOVE_LIST: Binding = CHOOSE.saying("", "scroll moves");
pub const REMATCH: Binding = NEW_GAME.saying("rematch", "rematch");
pub const NEXT_GAME: Binding = NEW_GAME.saying("next game", "the next game of the match");
pub const HARDER: Binding =
    bind("next rival", "play the next rival", &[(Given(Command::PlayCpu), Game(OtherLevel))]);
pub const EASIER: Binding = HARDER.saying("easier", "play an easier rival");
pub const HEAD_START: Binding =
    bind("head start", "take a head start", &[(Given(Command::HeadStart), Game(HeadStart))]);
pub const OPPONENT: Binding = EDIT.saying("", "choose a rival or a head start");
pub const NAMES: Binding = EDIT.saying("names", "give names or a head start");
pub const REVIEW: Binding =
    bind("review", "review the game", &[(Given(Command::Review), Study(Review))]);
pub const ANALYZE: Binding =
    bind("", "analyse this position", &[(Given(Command::Analyse), Study(Analyze))]);
pub const RESTART: Binding =
    bind("restart now", "restart now", &[(Given(Command::Confirm), Game(New))]);
pub const KEEP_PLAYING: Binding = bind(
    "finish this game",
    "keep the old rules for now",
    &[(Given(Command::Back), Game(KeepRules))],
);

// A friend who is somewhere else.
pub const COPY: Binding =
    bind("copy", "copy the line to send", &[(Given(Command::Copy), App(Copy))]);
pub const OTHER_ADDRESS: Binding =
    bind("other address", "show another address", &[(Fixed(Key::Tab), Friend(OtherAddress))]);
pub const OFFER_DRAW: Binding =
    bind("offer a draw", "offer or accept a draw", &[(Given(Command::HeadStart), Friend(Draw))]);
pub const TAKE_BACK: Binding = UNDO.saying("take back", "ask to take a move back");
pub const DECLINE: Binding = bind("decline", "decline", &[(Given(Command::Stop), Friend(Decline))]);
pub const ADJOURN: Binding =
    bind("", "ask to stop the clocks", &[(Given(Command::Wipe), Friend(Adjourn))]);
pub const CLAIM: Binding =
    bind("claim", "claim the game on time", &[(Given(Command::PlayCpu), Friend(Claim))]);
pub const TAKE_THEIR_COPY: Binding = bind(
    "take their copy",
    "go on from their copy",
    &[(Given(Command::Import), Friend(TakeTheirCopy))],
);
pub const OPEN_ANSWER: Binding =
    bind("answer", "paste or type the answer", &[(Given(Command::Confirm), Confirm)]);
pub const TYPE_CLOCK: Binding = EDIT.saying("type", "type another clock");

// Past games and review.
pub const CONTINUE: Binding = bind("continue", "continue it", ENTER);
pub const REVIEW_CHOSEN: Binding = bind(
    "review",
    "review it",
    &[(Given(Command::Confirm), Study(Review)), (Given(Command::Review), Study(Review))],
);
pub const WATCH: Binding = REPLAY.saying("replay", "replay the game");
pub const IMPORT: Binding =
    bind("import", "import a file", &[(Given(Command::Import), Study(Import))]);
pub const EXPORT: Binding =
    bind("export", "export it to a file", &[(Given(Command::Edit), Study(Export))]);
pub const COPY_RECORD: Binding = COPY.saying("", "copy its record");
pub const FILTER: Binding = bind(
    "find",
    "find a player or an event",
    &[(Given(Command::PlayFriend), Study(Filter)), (Fixed(Char('/')), Study(Filter))],
);
pub const DELETE: Binding = bind("delete", "delete it", &[(Given(Command::Delete), Study(Delete))]);
pub const UNDELETE: Binding = UNDO.saying("undo", "bring it back");
pub const STEP: Binding = CHANGE.saying("step", "back, forward");
pub const JUMP: Binding = bind(
    "",
    "the start, the end",
    &[(Fixed(Key::Home), Sideways(-FAR)), (Fixed(Key::End), Sideways(FAR))],
)
.naming(2);
pub const MISTAKE: Binding = bind(
    "marks",
    "other marked moves",
    &[(Given(Command::Up), Study(Mistake(-1))), (Given(Command::Down), Study(Mistake(1)))],
)
.naming(2);
pub const AUTOPLAY: Binding = REPLAY.saying("play", "play, or pause");
pub const PAUSE: Binding = Binding { brief: "pause", ..AUTOPLAY };
pub const ALL_MOVES: Binding = REVIEW.saying("all moves", "the chart and all the moves");
pub const MOMENTS: Binding = REVIEW.saying("moments", "back to the moments");
pub const NEXT_MOMENT: Binding = bind("next", "go on", ENTER);
pub const SHOW_PLAYED: Binding = PLAY_BEST.saying("played", "show the played line again");
pub const SHOW_BETTER: Binding = HINT.saying("better", "show the better line again");
pub const LEARN: Binding = bind(
    "practise",
    "the lesson or the puzzles of this idea",
    &[(Given(Command::Import), Study(Practise))],
);
pub const BACK_TO_REVIEW: Binding = bind("back to the review", "go back", ENTER);
pub const RETRY: Binding =
    bind("try again", "try it again", &[(Given(Command::Confirm), Study(Retry))]);
pub const REVEAL: Binding = HINT.saying("answer", "show the better move");
pub const PUNISH: Binding = PLAY_BEST.saying("reply", "show what follows");
pub const PLAY_CPU: Binding =
    bind("play on", "play on against the CPU", &[(Given(Command::PlayCpu), Study(PlayCpu))]);
pub const PLAY_FRIEND: Binding =
    bind("", "play on with a friend", &[(Given(Command::PlayFriend), Study(PlayFriend))]);

// Lessons and puzzles.
pub const NEXT: Binding = bind(
    "next",
    "go on to the next one",
    &[(Given(Command::Confirm), Confirm), (Given(Command::New), Study(Next))],
);
pub const TRY_AGAIN: Binding = bind("try again", "start again", ENTER);
pub const SKIP: Binding =
    bind("next", "skip to the next one", &[(Given(Command::New), Study(Next))]);

// The analysis board.
pub const PLAY_BEST: Binding =
    bind("best turn", "play the best turn", &[(Given(Command::Best), Study(PlayBest))]);
pub const NEXT_SOWING: Binding = SKIP.saying("next", "one sowing of the line");
pub const EDIT: Binding = bind("edit", "set up a position", &[(Given(Command::Edit), Edit)]);
pub const RULES: Binding = SETTINGS.saying("rules", "choose the rules");
pub const PHONE: Binding =
    bind("from my phone", "copy from my phone", &[(Given(Command::Import), Setup(FromPhone))]);
pub const PLAY_STEP: Binding = bind(
    "next step",
    "play the next step",
    &[(Given(Command::Confirm), Study(Next)), (Given(Command::New), Study(Next))],
);
pub const CORRECT: Binding = EDIT.saying("correct", "correct the board");
pub const WHOSE_TURN: Binding = SWITCH_MOVER.saying("whose turn", "switch whose turn it is");
pub const SWITCH_MOVER: Binding =
    bind("mover", "switch who is to move", &[(Given(Command::Mover), Setup(SwitchMover))]);
pub const COPY_POSITION: Binding = COPY.saying("", "copy the position");
pub const COPY_GAME: Binding =
    bind("", "copy the game and its lines", &[(Given(Command::Resign), Study(CopyGame))]);
pub const STOP: Binding =
    bind("stop", "stop the search", &[(Given(Command::Stop), Study(StopThinking))]);
pub const THINK_ON: Binding = STOP.saying("more", "search for longer");

// A study's tree. The brackets walk it where the arrows choose a pit.
pub const WALK: Binding = bind(
    "walk",
    "a move back, forward ([ ] too)",
    &[
        (Given(Command::Up), Tree(TreeAction::Walk(-1))),
        (Given(Command::Down), Tree(TreeAction::Walk(1))),
        (Fixed(Char('[')), Tree(TreeAction::Walk(-1))),
        (Fixed(Char(']')), Tree(TreeAction::Walk(1))),
    ],
)
.naming(2);
pub const JUMP_IN_TREE: Binding = bind(
    "",
    "the start, the end",
    &[
        (Fixed(Key::Home), Tree(TreeAction::Walk(-FAR))),
        (Fixed(Key::End), Tree(TreeAction::Walk(FAR))),
    ],
)
.naming(2);
pub const SCROLL_TREE: Binding = bind(
    "",
    "scroll the moves",
    &[
        (Fixed(Key::PageUp), Tree(TreeAction::Scroll(-5))),
        (Fixed(Key::PageDown), Tree(TreeAction::Scroll(5))),
        (Fixed(Key::WheelUp), Tree(TreeAction::Scroll(-1))),
        (Fixed(Key::WheelDown), Tree(TreeAction::Scroll(1))),
    ],
)
.naming(2);
pub const OTHER_LINE: Binding =
    bind("other line", "go to the next line", &[(Fixed(Key::Tab), Tree(TreeAction::OtherLine))]);
pub const PROMOTE: Binding =
    bind("promote", "promote this line", &[(Given(Command::Replay), Tree(TreeAction::Promote))]);
pub const DROP_LINE: Binding =
    bind("drop", "drop this line", &[(Given(Command::Delete), Tree(TreeAction::Drop))]);
pub const COMMENT: Binding =
    bind("comment", "comment on this move", &[(Fixed(Char(';')), Tree(TreeAction::Comment))]);
pub const MARK: Binding =
    bind("mark", "mark it, as with ! or ?!", &[(Fixed(Char('!')), Tree(TreeAction::Mark))]);
pub const RENAME: Binding =
    bind("title", "give the study a title", &[(Given(Command::Hint), Tree(TreeAction::Rename))]);
pub const SAVE_OVER: Binding =
    bind("", "save over the imported game", &[(Given(Command::Wipe), Tree(TreeAction::SaveOver))]);
pub const OPENINGS: Binding = bind(
    "openings",
    "what was played next",
    &[(Given(Command::HeadStart), Tree(TreeAction::Openings))],
);
pub const OPENINGS_OF: Binding =
    bind("player", "one player's openings", &[(Fixed(Char('/')), Tree(TreeAction::Player))]);

// Setting up a position. The keys let its notation be typed as it is written.
pub const COUNT: Binding = bind("", "type the number of stones", DIGITS).naming(10);
pub const NEXT_PLACE: Binding = bind(
    "",
    "next pit (, / Tab too)",
    &[
        (Fixed(Char(' ')), Setup(NextPlace)),
        (Fixed(Char(',')), Setup(NextPlace)),
        (Fixed(Char('/')), Setup(NextPlace)),
        (Fixed(Key::Tab), Setup(NextPlace)),
    ],
);
pub const OTHER_ROW: Binding = bind("", "other row", VERTICAL.split_at(2).0).naming(2);
pub const ADD: Binding = bind(
    "stone",
    "more, fewer",
    &[
        (Given(Command::Faster), Setup(Add(1))),
        (Given(Command::Slower), Setup(Add(-1))),
        (Fixed(Key::WheelUp), Setup(Add(1))),
        (Fixed(Key::WheelDown), Setup(Add(-1))),
    ],
)
.naming(2);
pub const ERASE: Binding = bind(
    "",
    "erase a digit",
    &[(Fixed(Key::Backspace), Setup(Erase)), (Fixed(Key::Delete), Setup(Erase))],
);
pub const TUZDYK: Binding =
    bind("tuzdyk", "make it a tuzdyk, or not", &[(Fixed(Char('x')), Setup(Tuzdyk))]);
pub const WIPE: Binding = bind("wipe", "empty the board", &[(Given(Command::Wipe), Setup(Wipe))]);
pub const MOVER: Binding = bind(
    "",
    "South, North to move",
    &[(Fixed(Char('s')), Setup(Mover(Side::South))), (Fixed(Char('n')), Setup(Mover(Side::North)))],
)
.naming(2);
pub const NOTATION: Binding =
    bind("as text", "edit the position as text", &[(Given(Command::Edit), Edit)]);
pub const FINISH_SETUP: Binding =
    bind("analyse", "analyse the position", &[(Fixed(Key::Enter), Confirm)]);
pub const FINISH_COPY: Binding = FINISH_SETUP.saying("done", "go on from this board");
