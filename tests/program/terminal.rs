//! The terminal is always given back, and any size or colour depth works.

mod capabilities;
mod exits;
mod input;
mod pictures;

use std::io::Read;
use std::sync::mpsc;
use std::thread;

use portable_pty::{PtySize, native_pty_system};
use vt100::MouseProtocolMode;

use crate::home::{Home, PATIENCE, eventually, program};
use crate::pty::{Pty, command};

fn assert_screen_is_given_back(pty: &Pty) {
    let screen = pty.parser.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor());
    assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
}

#[test]
fn every_way_out_gives_the_terminal_back_even_mid_animation() {
    let cooked = native_pty_system().openpty(PtySize::default()).unwrap().master.get_termios();
    for (way_out, status) in [("q", 0), ("\x03", 0), ("TERM", 143), ("INT", 130), ("HUP", 129)] {
        let home = Home::new();
        let mut pty = Pty::start(&home, "play --two-player --speed slow");
        pty.wait_for("turn").press("1").wait_for("sows pit 1");
        assert_ne!(pty.master.get_termios(), cooked);
        let is_a_key = status == 0;
        if is_a_key {
            pty.press(way_out);
        } else {
            pty.signal(way_out);
        }
        assert_eq!(pty.finish(), status);
        assert_screen_is_given_back(&pty);
        assert!(!pty.parser.screen().bracketed_paste());
        assert_eq!(pty.master.get_termios(), cooked);
        assert_eq!(home.saved_moves(), ["1"]);
    }
}

#[test]
fn ctrl_z_suspends_fg_redraws_and_a_suspended_game_can_be_killed() {
    let home = Home::new();
    let mut shell = command(&home, "sh", "-i");
    shell.env("GAME", program());
    let mut pty = Pty::spawn(shell);
    pty.send("\"$GAME\" play\r").wait_for("Your turn").press("\x1a").wait_for("Stopped");
    assert_screen_is_given_back(&pty);
    pty.send("fg\r").wait_for("Your turn").press("3").wait_for("go again");
    assert_ne!(pty.parser.screen().mouse_protocol_mode(), MouseProtocolMode::None);
    pty.press("\x1a").wait_until(|screen| screen.matches("Stopped").count() > 1);
    pty.send("kill %1; kill -CONT %1\r").wait_for("To continue");
}

#[test]
fn the_program_exits_when_its_terminal_disappears_with_or_without_sighup() {
    for gets_sighup in [true, false] {
        let home = Home::new();
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut game = command(&home, program(), "play");
        game.set_controlling_tty(gets_sighup);
        let mut child = pair.slave.spawn_command(game).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, first_frame) = mpsc::channel();
        thread::spawn(move || {
            let mut output = Vec::new();
            let mut byte = [0];
            while !output.ends_with(b"\x1b[?2026l") {
                reader.read_exact(&mut byte).unwrap();
                output.extend(byte);
            }
            sender.send(reader).unwrap();
        });
        let reader = first_frame.recv_timeout(PATIENCE).unwrap();
        // The terminal is gone once its last handle is.
        drop(reader);
        drop(pair);
        assert!(eventually(|| child.try_wait().unwrap().is_some()));
    }
}

#[test]
fn a_game_survives_any_resize_mid_animation() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --two-player");
    pty.wait_for("turn").press("1").wait_for("sows pit 1").resize(30, 8).wait_for("Needs 40x12");
    pty.resize(1, 1).resize(500, 150).wait_for("Moves").resize(40, 12).wait_for("Player 2's turn");
    pty.press("2").wait_for("sows pit 2").press("q").finish();
    assert_eq!(home.saved_moves(), ["1 2"]);
}

#[test]
fn no_color_sends_no_colours_and_ascii_sends_only_ascii() {
    let home = Home::new();
    home.write("config.toml", "[display]\nascii = on\nmouse = off\n");
    let mut game = command(&home, program(), "play");
    game.env("NO_COLOR", "1");
    let mut pty = Pty::spawn(game);
    pty.wait_for("Your turn").press("3").wait_for("go again");
    assert!(pty.bytes.is_ascii());
    let screen = pty.parser.screen();
    let cells = || (0..24).flat_map(|y| (0..80).map(move |x| screen.cell(y, x).unwrap()));
    assert!(cells().all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2]));
    assert!(cells().any(|cell| cell.inverse()));
    assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
}

#[test]
fn a_bad_settings_file_is_reported_on_the_screen_and_the_game_starts() {
    let home = Home::new();
    home.write("config.toml", "[rules]\nstones = 'many'\n");
    Pty::start(&home, "play").wait_for("line 2").press("3").wait_for("go again");
}

#[test]
fn a_paste_that_the_terminal_does_not_mark_is_not_obeyed_as_keys() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --two-player --speed instant");
    pty.wait_for("turn").press("4").wait_for("Player 2's turn");
    pty.send("Your go: take 1, 2 or\x1b[0m 3\r\x03").finish();
    assert_eq!(home.saved_moves(), ["4"]);
}
