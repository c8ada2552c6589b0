//! The files that the first release stored open whole, and reading them changes nothing.

use std::fs;
use std::path::{Path, PathBuf};

use crate::home::Home;

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release-1").join(name)
}

#[test]
fn the_unfinished_game_continues_where_it_stopped() {
    let (home, name) = (Home::new(), "games/2026-12-26-110616-512052b5.toml");
    let text = fs::read_to_string(stored(&format!("data/mancala/{name}"))).unwrap();
    home.write(name, &text);
    let run = home.run("play --plain --resume", "");
    assert!(run.output.contains("Player 1: 2, Player 2: 1"), "{run:?}");
    assert_eq!(fs::read_to_string(home.path(name)).unwrap(), text);
}

#[test]
fn the_settings_the_theme_and_the_lesson_open_without_a_notice() {
    let home = Home::new();
    for (folder, name) in
        [("config", "config.toml"), ("config", "themes/cherry.toml"), ("data", "lessons/sowing")]
    {
        home.write(name, &fs::read_to_string(stored(&format!("{folder}/mancala/{name}"))).unwrap());
    }
    let run = home.run("play --plain", "");
    assert_eq!((run.status, &*run.errors), (Some(0), ""));
    assert!(run.output.contains("CPU (hard)") && run.output.contains("5   5   5"), "{run:?}");
}
