//! A signal ends the game, saved, even when the terminal is stalled or belongs to the shell.

use std::fs::File;
use std::os::unix::fs::OpenOptionsExt;
use std::thread;
use std::time::Duration;

use rustix::termios::{Action, tcflow};

use crate::home::{Home, PROGRAM};
use crate::pty::{Pty, command};

fn eventually(mut is_so: impl FnMut() -> bool) -> bool {
    (0..600).any(|_| {
        thread::sleep(Duration::from_millis(50));
        is_so()
    })
}

/// Stops the output as Ctrl-S does.
fn stall(pty: &Pty) -> File {
    let path = pty.master.tty_name().unwrap();
    let terminal = File::options().write(true).custom_flags(libc::O_NOCTTY).open(path).unwrap();
    tcflow(&terminal, Action::OOff).unwrap();
    terminal
}

fn game_in_the_background(home: &Home) -> Pty {
    let mut shell = command(home, "sh", "-i");
    shell.env("GAME", PROGRAM);
    let mut pty = Pty::spawn(shell);
    pty.press("\"$GAME\" play\r").wait_for("Your turn").press("3").wait_for("go again");
    pty.press("\x1a").wait_for("Stopped");
    pty.press("bg; sleep 0.5; echo $((6 * 7)) done\r").wait_for("42 done");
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
        assert!(eventually(|| pty.child.try_wait().unwrap().is_some()));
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
    pty.press("kill %1; wait %1; echo status $?\r").wait_for("status 143");
    assert!(pty.text().contains("To continue"));
    assert_eq!(home.saved_moves(), ["3"]);
}

#[test]
fn fg_brings_a_game_back_from_the_background() {
    let home = Home::new();
    let mut pty = game_in_the_background(&home);
    pty.press("fg\r").wait_for("go again").press("q").wait_for("To continue");
    assert_eq!(home.saved_moves(), ["3"]);
}
