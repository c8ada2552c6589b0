//! The terminal's reports are never keys, and never hold a key back.

use crate::home::Home;
use crate::pty::Pty;

const MOTION: &str = "\x1b[<35;42;16M";

#[test]
fn esc_while_the_mouse_moves_closes_the_help_and_sows_nothing() {
    let whole = format!("\x1b{MOTION}");
    for (first, rest) in [(whole.as_str(), ""), MOTION.split_at(1), whole.split_at(6)] {
        let home = Home::new();
        let mut pty = Pty::start(&home, "play --two-player --speed instant");
        pty.wait_for("1's turn").press("?").wait_until(|screen| !screen.contains("1's turn"));
        pty.press(first).wait_for("1's turn").send(rest).press("q");
        assert_eq!(pty.finish(), 0);
        assert_eq!(home.saved_moves().concat(), "");
    }
}

#[test]
fn a_key_behind_a_flood_of_mouse_reports_is_heard() {
    for reports in [100, 2000] {
        let home = Home::new();
        let mut pty = Pty::start(&home, "play --two-player");
        pty.wait_for("turn").press("3").wait_for("go again");
        pty.press(&(MOTION.repeat(reports) + "q")).wait_for("To continue");
        assert_eq!(pty.finish(), 0);
        assert_eq!(home.saved_moves(), ["3"]);
    }
}

#[test]
fn ctrl_c_quits_from_a_paste_that_never_ends() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --two-player");
    pty.wait_for("turn").press("3").wait_for("go again");
    pty.press("\x1b[200~12").send("\x03").wait_for("To continue");
    assert_eq!(pty.finish(), 0);
    assert_eq!(home.saved_moves(), ["3"]);
}

#[test]
fn replies_sow_nothing_and_the_keypad_sows() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --two-player --speed instant");
    pty.wait_for("turn").press("\x1b]11;rgb:1111/2222/3333\x07\x1bP>|name 1\x1b\\\x1b[?2026;2$y");
    pty.press("\x1bOs").wait_for("again").press("q");
    assert_eq!(pty.finish(), 0);
    assert_eq!(home.saved_moves(), ["3"]);
}

#[test]
fn a_burst_of_keys_sows_nothing_and_keeps_its_backspace_and_enter() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --two-player --speed instant");
    pty.wait_for("turn").send("3612").wait_for("nothing was sown");
    pty.press("a").wait_for("Analysis").send(";goof\x7fd\r").wait_for("Study").press("q");
    assert_eq!(pty.finish(), 0);
    assert!(home.saved_moves().is_empty());
    assert!(home.run("export --studies", "").output.contains("\n{good} *"));
}
