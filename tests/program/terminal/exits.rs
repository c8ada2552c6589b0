//! A signal ends the game, saved, even when the terminal is stalled or belongs to the shell.

use std::fs::{self, File};
use std::os::unix::fs::OpenOptionsExt;

use rustix::termios::{Action, tcflow};

use crate::home::{Home, eventually, program};
use crate::pty::{Pty, command};

/// Stops the output as Ctrl-S does.
fn stall(pty: &Pty) -> File {
    let path = pty.master.tty_name().unwrap();
    let terminal = File::options().write(true).custom_flags(libc::O_NOCTTY).open(path).unwrap();
    tcflow(&terminal, Action::OOff).unwrap();
    terminal
}

fn game_in_the_background(home: &Home) -> Pty {
    let mut shell = command(home, "sh", "-i");
    shell.env("GAME", program());
    let mut pty = Pty::spawn(shell);
    pty.send("\"$GAME\" play\r").wait_for("Your turn").press("3").wait_for("go again");
    pty.press("\x1a").wait_for("Stopped");
    pty.send("bg; sleep 0.5; echo $((6 * 7)) done\r").wait_for("42 done");
    pty
}

#[test]
fn a_signal_ends_a_game_whose_terminal_is_stalled_and_no_move_is_lost() {
    for (keys, signal, status) in [("", "TERM", 143), ("", "HUP", 129), ("q", "TERM", 143)] {
        let home = Home::new();
        let mut pty = Pty::start(&home, "play --two-player --speed instant");
        let _terminal = stall(pty.wait_for("turn"));
        pty.press("3");
        assert!(eventually(|| home.saved_moves() == ["3"]));
        pty.press("1").press(keys);
        assert!(eventually(|| home.saved_moves() == ["3-1"]));
        pty.signal(signal);
        assert!(pty.exits());
        assert_eq!(pty.child.wait().unwrap().exit_code(), status);
    }
}

#[test]
fn a_stalled_terminal_is_brought_up_to_date_when_it_reads_again() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --two-player --speed instant");
    let terminal = stall(pty.wait_for("turn"));
    pty.press("\x0c").press("1");
    assert!(eventually(|| home.saved_moves() == ["1"]));
    tcflow(&terminal, Action::OOn).unwrap();
    pty.wait_for("Player 2's turn");
}

#[test]
fn a_game_in_the_background_leaves_the_shell_alone_and_can_be_killed() {
    let home = Home::new();
    let mut pty = game_in_the_background(&home);
    assert!(!pty.parser.screen().alternate_screen());
    pty.send("kill %1; wait %1; echo status $?\r").wait_for("status 143");
    assert!(pty.text().contains("To continue"));
    assert_eq!(home.saved_moves(), ["3"]);
}

#[test]
fn fg_brings_a_game_back_from_the_background() {
    let home = Home::new();
    let mut pty = game_in_the_background(&home);
    pty.send("fg\r").wait_for("go again").press("q").wait_for("To continue");
    assert_eq!(home.saved_moves(), ["3"]);
}

#[test]
fn leaving_tries_a_failed_save_again_and_the_last_words_tell_how_it_went() {
    for is_mended in [true, false] {
        let home = Home::new();
        home.write("games", "a file where the folder should be");
        let mut pty = Pty::start(&home, "play --two-player --speed instant");
        pty.wait_for("turn").press("1").wait_for("Cannot save the game");
        if is_mended {
            fs::remove_file(home.path("games")).unwrap();
        }
        assert_eq!(pty.press("q").finish(), 0);
        let said = ["To continue", "Cannot save", "not be saved"].map(|it| pty.text().contains(it));
        assert_eq!(said, [is_mended, !is_mended, !is_mended], "{}", pty.text());
        assert_eq!(home.saved_moves() == ["1"], is_mended);
    }
}
