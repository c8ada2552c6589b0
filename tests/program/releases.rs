//! The files that each release stored open whole, and reading them changes nothing.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::home::Home;

#[cfg(unix)]
use crate::pty::Pty;

/// The text of every file below a folder, by its path from there.
fn files_in(folder: &Path) -> BTreeMap<PathBuf, String> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let path = entry.path();
        let name = PathBuf::from(entry.file_name());
        if path.is_dir() {
            files.extend(files_in(&path).into_iter().map(|(rest, text)| (name.join(rest), text)));
        } else {
            files.insert(name, fs::read_to_string(path).unwrap());
        }
    }
    files
}

/// Runs `check` in a home with those of a release's files that are `wanted`.
fn with_files(release: u8, wanted: impl Fn(&str) -> bool, check: impl FnOnce(&Home)) {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/release-{release}"));
    let mut files = files_in(&stored.join("config/mancala"));
    files.extend(files_in(&stored.join("data/mancala")));
    files.retain(|name, _| wanted(name.to_str().unwrap()));
    let home = Home::new();
    for (name, text) in &files {
        home.write(name.to_str().unwrap(), text);
    }
    check(&home);
    for (name, text) in &files {
        let after = fs::read_to_string(home.path(name.to_str().unwrap())).unwrap();
        assert_eq!(apart_from_the_time(&after), apart_from_the_time(text));
    }
}

/// A game on the clock is saved again if a millisecond passes while it is open.
fn apart_from_the_time(text: &str) -> String {
    let Some((game, clock)) = text.split_once("[clock]") else { return text.into() };
    let is_of_the_time = |line: &&str| {
        ["version", "milliseconds_left", "history"].iter().any(|key| line.starts_with(key))
    };
    game.lines().chain(clock.lines()).filter(|line| !is_of_the_time(line)).collect()
}

#[test]
fn an_unfinished_game_continues_where_it_stopped() {
    for (release, game, score) in [
        (1, "512052b5", "Player 1: 2, Player 2: 1"),
        (2, "7cdefe5f", "Player 1: 10, Player 2: 2."),
        (2, "b515d704", "You 1, CPU 11."),
        (3, "8d3f7adb", "Player 1 5:0"),
    ] {
        let check = |home: &Home| {
            let run = home.run("play --plain --resume", "");
            assert!(run.output.contains(score), "{run:?}");
        };
        with_files(release, |name| name.contains(game), check);
    }
}

#[test]
fn the_settings_and_the_theme_open_without_a_notice() {
    for (release, expected) in [
        (1, ["CPU (hard)", "5   5   5"]),
        (2, ["CPU (easy)", "4   4   4"]),
        (3, ["CPU (adaptive)", "3 stones ahead"]),
    ] {
        let check = |home: &Home| {
            let run = home.run("play --plain", "");
            assert_eq!((run.status, &*run.errors), (Some(0), ""));
            assert!(expected.iter().all(|it| run.output.contains(it)), "{run:?}");
        };
        with_files(release, |_| true, check);
    }
}

#[test]
fn every_game_opens_even_a_deleted_one() {
    for release in [1, 2, 3, 4] {
        let check = |home: &Home| {
            for (name, text) in files_in(&home.path("")) {
                if let Ok(name) = name.strip_prefix("deleted") {
                    home.write(&format!("games/{}", name.display()), &text);
                }
            }
            // To export them, it reads them all, and names any that it cannot open.
            let run = home.run("export", "");
            assert!(!run.errors.contains("cannot open"), "{run:?}");
            assert_eq!(run.output.contains("Club night"), release == 2, "{run:?}");
            assert_eq!(run.output.contains("{sharper}"), release == 3, "{run:?}");
        };
        with_files(release, |_| true, check);
    }
}

#[cfg(unix)]
#[test]
fn the_second_releases_keys_and_progress_hold_on_the_full_screen() {
    let check = |home: &Home| {
        let mut pty = Pty::start(home, "play --two-player");
        pty.wait_for("1's turn").press("é").wait_for("sowed pit 2").press("z").wait_for("1's turn");
        // The rows move down when the disk has answered.
        pty.press("\x1b")
            .wait_for("Continue")
            .wait_for("More")
            .click("Puzzles")
            .wait_for("Your rating 737");
        assert_eq!(pty.press("q").finish(), 0);
        assert!(!pty.text().contains("Cannot"), "{}", pty.text());
    };
    with_files(2, |_| true, check);
}

#[test]
fn the_third_releases_game_by_message_takes_the_friends_answer() {
    let home = Home::new();
    let game = "games/2026-12-31-052504-96924709.toml";
    home.write(
        game,
        include_str!("../release-3/data/mancala/games/2026-12-31-052504-96924709.toml"),
    );
    let answer = include_str!("../release-3/answer.txt").trim().strip_prefix("mancala ").unwrap();
    let run = home.run(&format!("{answer} --plain"), "");
    assert!(run.output.contains("Bo sowed pit"), "{run:?}");
    assert_eq!(home.saved_moves(), ["3 6"]);
}
