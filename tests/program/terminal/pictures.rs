//! Pictures and the cursor, as a terminal sees them.

use crate::home::Home;
use crate::pty::Pty;

const TILE: &str = "\x1bP";
const DELETE_ALL: &str = "\x1b_Ga=d,d=A";

/// What the program has written since the last call.
fn sent(pty: &mut Pty) -> String {
    String::from_utf8_lossy(&std::mem::take(&mut pty.bytes)).into()
}

#[test]
fn the_wood_is_sent_once_and_no_picture_outlives_a_resize_or_the_program() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --two-player --speed instant --pictures on");
    sent(pty.wait_for("turn").offer_pictures(9, 19));
    let sowing = sent(pty.press("1").wait_for("Player 2's turn"));
    assert!(sowing.contains("a=p,"));
    assert!(sowing.len() < 100_000);
    assert!(!sowing.contains(DELETE_ALL));
    assert!(sowing.split("\x1b_G").skip(1).all(|command| command.contains("q=2")));
    let resized = sent(pty.resize(120, 35).wait_for("Moves"));
    assert!(resized.rfind(DELETE_ALL).unwrap() < resized.rfind("a=t,").unwrap());
    assert_eq!(pty.press("q").finish(), 0);
    let last = sent(&mut pty);
    assert!(last.rfind(DELETE_ALL).unwrap() < last.find("\x1b[?1049l").unwrap());
}

#[test]
fn a_terminal_that_does_not_answer_gets_cells_and_auto_does_not_ask_an_unknown_one() {
    for (flag, questions) in [("on", 1), ("auto", 0), ("off", 0)] {
        let home = Home::new();
        let mut pty = Pty::start(&home, &format!("play --pictures {flag}"));
        pty.wait_for("●").press("q").finish();
        assert_eq!(sent(&mut pty).matches("\x1b_G").count(), questions);
    }
}

#[test]
fn a_terminal_that_lists_sixel_gets_the_board_and_then_only_what_changed() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --two-player --speed instant");
    let board = sent(pty.wait_for("turn").offer_sixel(10, 20));
    let sowing = sent(pty.press("1").wait_for("Player 2's turn"));
    assert!(board.contains(TILE) && sowing.contains(TILE) && !board.contains("\x1b_G"));
    assert!(2 * sowing.len() < board.len());
    assert!(!sent(pty.press("?").wait_for("How to play")).contains(TILE));
    assert!(2 * sent(pty.press("?").wait_for("Player 2's turn")).len() > board.len());
    assert_eq!(pty.press("q").finish(), 0);
}

#[test]
fn the_hidden_cursor_rests_on_the_chosen_row_or_pit() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "");
    for (key, text) in [("", "Lessons"), ("s", "Simple mode"), ("s\r", "▸3◂")] {
        let screen = pty.press(key).wait_for(text).parser.screen();
        let (row, column) = screen.cursor_position();
        assert_eq!(screen.cell(row, column).unwrap().contents(), "▸", "{text}");
    }
}
