//! The ending of Kalah is kept wherever a game is, and told truly.

use crate::home::Home;

/// South leads by 2, and can end the game with five of North's stones in their row.
const LATE: &str = "10,0,2,1,0,2,0/0,0,0,0,0,1,12/s";

#[test]
fn each_ending_gives_its_own_result_and_is_kept_by_the_saved_game_and_its_record() {
    for (ending, said, version) in [
        ("owner", "Player 2 wins!", 1),
        ("finisher", "Player 1 takes the last 5 stones", 5),
        ("nobody", "Player 1 wins! Player 1: 13, Player 2: 10", 5),
    ] {
        let home = Home::new();
        let flags = format!("--two-player --last-stones {ending} --position {LATE}");
        let run = home.run(&format!("play --plain {flags}"), "6\n");
        assert!(run.output.contains(said), "{run:?}");
        let saved = std::fs::read_to_string(&home.game_files()[0]).unwrap();
        assert!(saved.starts_with(&format!("version = {version}")), "{saved}");
        assert_eq!(saved.contains("last_stones"), version == 5, "{saved}");

        let record = home.run("export", "").output;
        assert_eq!(record.contains(&format!("[LastStones \"{ending}\"]")), version == 5);
        let other = Home::new();
        other.write("game.pgn", &record);
        other.run(&format!("import {}", other.path("game.pgn").display()), "");
        assert_eq!(other.run("export", "").output, record);
    }
}

#[test]
fn a_checkpoint_is_for_one_ending_only() {
    let home = Home::new();
    let file = home.path("proof.tsv");
    let solve = |ending: &str| {
        let flags = format!("--stones 2 --last-stones {ending} --checkpoint {}", file.display());
        home.run(&format!("solve --json {flags}"), "")
    };
    let first = solve("nobody");
    assert!(std::fs::read_to_string(&file).unwrap().starts_with("mancala checkpoint 2"));
    let margin =
        |json: &str| serde_json::from_str::<serde_json::Value>(json).unwrap()["margin"].clone();
    assert_eq!(margin(&solve("nobody").output), margin(&first.output));
    assert!(solve("owner").errors.contains("--last-stones nobody"));
}
