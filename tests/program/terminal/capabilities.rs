//! The board is readable wherever it opens.

use std::fs;

use crate::home::{Home, program};
use crate::pty::{Pty, command};

/// All that the program writes up to its first screen.
fn first_screen(home: &Home, arguments: &str, (name, value): (&str, &str)) -> String {
    let mut game = command(home, program(), arguments);
    game.env(name, value);
    let mut pty = Pty::spawn(game);
    pty.wait_for(if arguments.contains("play") { "Your turn" } else { "Two players" });
    String::from_utf8_lossy(&pty.bytes).into_owned()
}

#[test]
fn the_flag_the_locale_or_the_terminal_asks_for_ascii_and_the_setting_stays() {
    for (arguments, variable) in [
        ("--ascii", ("LANG", "C.UTF-8")),
        ("--ascii play", ("LANG", "C.UTF-8")),
        ("play --ascii", ("LANG", "C.UTF-8")),
        ("play", ("LANG", "de_DE.ISO-8859-1")),
        ("play", ("TERM", "vt220")),
    ] {
        let home = Home::new();
        home.write("config.toml", "");
        assert!(first_screen(&home, arguments, variable).is_ascii(), "{arguments} {variable:?}");
        assert_eq!(fs::read_to_string(home.path("config.toml")).unwrap(), "");
    }
    assert!(first_screen(&Home::new(), "play", ("LANG", "C")).contains('▄'));
}

#[test]
fn gnu_screen_gets_no_true_colour() {
    let output = first_screen(&Home::new(), "play", ("TERM", "screen.xterm-256color"));
    assert!(output.contains("[48;5;") && !output.contains("[48;2;"));
}

#[test]
fn the_linux_console_gets_glyphs_that_its_fonts_have() {
    let output = first_screen(&Home::new(), "play", ("TERM", "linux"));
    assert!(output.contains('•') && !output.contains(['●', '╭', '▸']));
}

#[test]
fn a_terminal_with_no_size_is_taken_as_80_by_24() {
    let home = Home::new();
    let usual = Pty::start(&home, "play").wait_for("Your turn").text();
    let home = Home::new();
    let mut shell = command(&home, "sh", "-c");
    shell.args(["stty rows 0 cols 0 && exec \"$0\" play", program()]);
    assert_eq!(Pty::spawn(shell).wait_for("Your turn").text(), usual);
}
