//! The files that the first release stored open whole, and reading them changes nothing.

use std::fs;
use std::path::{Path, PathBuf};

use crate::home::Home;

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release-1").join(name)
}

#[test]
fn every_move_of_each_game_is_read() {
    let files: Vec<_> = fs::read_dir(stored("data/mancala/games")).unwrap().flatten().collect();
    assert_eq!(files.len(), 6);
    for file in files {
        let (home, text) = (Home::new(), fs::read_to_string(file.path()).unwrap());
        home.write("games/old.toml", &text);
        let moves = home.saved_moves().remove(0);
        // `export` opens every game, and names any that it cannot.
        assert!(!home.run("export", "").errors.contains("old.toml"), "{text}");
        let run = home.run("play --plain --resume", "");
        assert_eq!(fs::read_to_string(home.path("games/old.toml")).unwrap(), text);
        if moves == "3-6 5" {
            assert!(run.output.contains("Player 1 2, Player 2 1"), "{run:?}");
        }
    }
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
