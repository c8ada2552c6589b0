//! Plain mode: a game played line by line.

use crate::home::Home;

#[test]
fn a_plain_game_says_everything_and_asks_again_after_a_bad_entry() {
    let arguments = "play --plain --level master --position 18,1,5,0,0,0,1/1,0,0,0,2,1,19/s";
    let input = "7\n2\nsow\nundo\nhelp\n5\r\n UNDO \nhint\nhint\n6\n5\n1\n6\n6\n";
    let run = Home::new().run(arguments, input);
    assert_eq!(run.errors, "");
    assert_eq!(run.status, Some(0));
    assert!(run.output.is_ascii());
    insta::assert_snapshot!(run.output);
}

#[test]
fn the_end_of_input_leaves_a_game_that_can_be_resumed() {
    let home = Home::new();
    let first = home.run("play --plain --two-player", "3\n6\n");
    assert!(first.output.ends_with("To continue: mancala play --resume\n"));
    assert!(home.run("play --plain --resume", "5\nquit\n").output.contains("Player 2 sowed pit 5"));
    assert_eq!(home.saved_moves(), ["3-6 5"]);
}

#[test]
fn a_flag_beside_resume_or_a_position_is_honoured_or_refused() {
    let home = Home::new();
    for flags in ["--game oware", "--stones 6", "--rules avalanche", ""] {
        home.run(&format!("play --plain --two-player {flags}"), "2\n");
    }
    for (flags, shown) in [
        ("--game oware", "Mancala: Oware"),
        ("--stones 6", "  0   7   7"),
        ("--rules avalanche", "Mancala: Avalanche"),
    ] {
        let run = home.run(&format!("play --plain --resume {flags}"), "");
        assert!(run.output.contains(shown), "{run:?}");
    }
    for flags in [
        "--resume --game toguz",
        "--resume --level hard",
        "--resume --first you",
        "--resume --fair",
        "--stones 5 --position 0,1,1,1,1,1,1/1,1,1,1,1,1,0/s",
    ] {
        assert_eq!(home.run(&format!("play --plain {flags}"), "").status, Some(2), "{flags}");
    }
}

#[test]
fn players_take_turns_to_start_from_one_run_to_the_next() {
    let home = Home::new();
    for player_1_starts in [true, false, true] {
        let run = home.run("play --plain --two-player --first alternate", "1\n");
        assert_eq!(run.output.contains("Player 1 sowed"), player_1_starts);
    }
}

#[test]
fn a_strong_cpu_that_starts_an_avalanche_comes_with_a_warning() {
    let run = Home::new().run("play --plain --rules avalanche --level master --first opponent", "");
    assert!(run.output.contains("the first player can win in one turn"), "{run:?}");
}

#[test]
fn without_a_terminal_the_program_points_to_plain() {
    let run = Home::new().run("", "");
    assert_eq!(run.status, Some(2));
    assert!(run.errors.contains("--plain"));
}

#[test]
fn a_fair_start_is_dealt_where_there_is_one_and_refused_elsewhere() {
    for rules in ["", "--rules avalanche", "--simple-mode off"] {
        let run = Home::new().run(&format!("play --plain --two-player --fair {rules}"), "");
        assert!(run.output.contains("A fair start"), "{run:?}");
    }
    for rules in ["--rules mankala", "--capture-mode off", "--game oware", "--stones 5"] {
        let run = Home::new().run(&format!("play --plain --fair {rules}"), "");
        assert!(run.status == Some(2) && run.errors.contains("no fair start"), "{run:?}");
    }
}
