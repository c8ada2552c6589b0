//! Saved games are never lost, overwritten or taken on trust.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::home::Home;

const VERSION_1: &str = include_str!("../data/version-1.toml");

#[test]
fn a_version_1_file_opens_whole_however_an_editor_saved_it() {
    let from_windows = format!("\u{feff}# Mine\n{VERSION_1}").replace('\n', "\r\n");
    for text in [VERSION_1, &from_windows] {
        let home = Home::new();
        home.write("games/old.toml", text);
        let run = home.run("play --plain --resume", "undo\n");
        for expected in ["Kalah", "CPU (hard)", "You 2, CPU 2"] {
            assert!(run.output.contains(expected), "{expected}: {run:?}");
        }
        assert_eq!(home.saved_moves(), ["3-6 5-6"]);
    }
}

#[test]
fn a_bare_date_opens_and_stays_as_it_was_written() {
    let home = Home::new();
    home.write("games/old.toml", &VERSION_1.replace("\"2026-01-31T18:30:00Z\"", "2026-01-31"));
    home.run("play --plain --resume", "undo\n");
    assert_eq!(home.saved_moves(), ["3-6 5-6"]);
    let text = fs::read_to_string(home.path("games/old.toml")).unwrap();
    assert!(text.contains("started = 2026-01-31\n"), "{text}");
}

#[test]
fn a_resigned_game_is_saved_as_version_2_and_is_not_resumed() {
    let home = Home::new();
    home.write("games/old.toml", VERSION_1);
    let run = home.run("play --plain --resume", "finish\nresign\n");
    assert!(run.output.contains("Nobody has over half") && run.output.contains("You resigned."));
    let text = fs::read_to_string(home.path("games/old.toml")).unwrap();
    assert!(text.contains("version = 2") && text.contains("ended = \"south resigned\""), "{text}");
    let again = home.run("play --plain --resume", "");
    assert!(again.errors.ends_with("no unfinished game to continue\n"));
}

#[test]
fn a_bad_file_is_named_with_its_cause_and_left_untouched() {
    for (from, to, cause) in [
        ("version = 1", "version = 99", "newer Mancala"),
        ("version = 1", "version = '1'", "`version` takes a number, without quotes"),
        ("moves = ", "moves =\u{a0}", "line 4: it has a no-break space"),
        ("3-6", "3-3", "move 2: pit 3 is empty"),
        ("[rules]", "[rules", "line 6"),
        ("[rules]", "ended = 'decided'\n[rules]", "no store holds more than half"),
        ("hard", "harder", "expected chick, duck, beginner"),
    ] {
        let home = Home::new();
        let text = VERSION_1.replace(from, to);
        home.write("games/bad.toml", &text);
        let run = home.run("play --plain --resume", "");
        assert_eq!(run.status, Some(2));
        assert!(run.errors.contains("bad.toml") && run.errors.contains(cause), "{run:?}");
        assert_eq!(fs::read_to_string(home.path("games/bad.toml")).unwrap(), text);
    }
}

#[test]
fn two_copies_that_continue_one_game_both_keep_their_moves() {
    let home = Home::new();
    home.run("play --plain --two-player", "3\n");
    let open_copy = || {
        let mut command = home.command("play --plain --resume");
        let mut copy = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(copy.stdout.take().unwrap()).lines();
        lines.find(|line| line.as_ref().unwrap().contains("Choose pit"));
        (copy, lines)
    };
    let copies = [open_copy(), open_copy()];
    for ((mut copy, _output), pit) in copies.into_iter().zip([1, 2]) {
        writeln!(copy.stdin.take().unwrap(), "{pit}").unwrap();
        assert!(copy.wait().unwrap().success());
    }
    assert_eq!(home.saved_moves(), ["3-1", "3-2"]);
}

#[test]
fn play_goes_on_after_one_notice_when_nothing_can_be_saved() {
    let home = Home::new();
    home.write("games", "a file where the folder should be");
    let run = home.run("play --plain --two-player", "3\n6\n5\n");
    assert_eq!(run.errors.matches("Cannot save the game").count(), 1, "{run:?}");
    assert!(run.output.contains("Player 2 sowed pit 5"));
    assert!(run.output.ends_with("The game could not be saved.\n"));
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let home = Home::new();
    home.write("config.toml", "[game]\nnames = [\"Zo\\u001b[2Jë\", \"小明\"]\n");
    let run = home.run("play --plain --two-player", "1\n");
    assert!(run.output.contains("小明's turn") && !run.output.contains('\x1b'), "{run:?}");
}

#[test]
fn a_game_is_saved_on_leaving_plain_mode_if_its_folder_has_been_mended() {
    let home = Home::new();
    home.write("games", "a file where the folder should be");
    let mut command = home.command("play --plain --two-player");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut game = command.spawn().unwrap();
    writeln!(game.stdin.as_ref().unwrap(), "1").unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.contains("Player 2's turn"));
    fs::remove_file(home.path("games")).unwrap();
    assert!(game.wait().unwrap().success());
    assert!(lines.last().unwrap().ends_with("To continue: mancala play --resume"));
    assert_eq!(home.saved_moves(), ["1"]);
}
