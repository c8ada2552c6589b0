//! Other programs' records come in whole, once, and go out as they came.

use std::fs::{self, File};

use crate::home::{Home, Run};

const TOGUZ: &str = r#"[Event "Club \"night\""]
[Site "?"]
[Date "2026.03.01"]
[Round "?"]
[White "Айгерім Нұрсұлтанқызы Серікова"]
[Black "C:\\小明"]
[Result "0-1"]
[TimeControl "120"]

1. 98(10) 98(10) 2. 11 0-1
"#;

const OWARE: &str = r#"[Variant "Oware Abapa"]
[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[South "Ama"]
[North "Kofi"]
[Result "25-23"]
[FEN "0-0-0-0-0-1-1-1-0-0-0-0-23-22-S"]

1. F+2 25-23
"#;

fn run_on(home: &Home, arguments: &str, name: &str, text: &str) -> Run {
    home.write(name, text);
    let output = home.command(arguments).current_dir(home.path("")).arg(name).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), output: text(output.stdout), errors: text(output.stderr) }
}

fn import(home: &Home, text: &str) -> Run {
    run_on(home, "import", "club.pgn", text)
}

#[test]
fn a_record_goes_out_as_it_came_in_however_it_was_saved() {
    for (record, moves) in [(TOGUZ, "9 1 1"), (OWARE, "6")] {
        let annotated = record.replace("1. ", "{a (remark)} (1. 11 {or}) 1.");
        for text in [record.into(), format!("\u{feff}{annotated}").replace('\n', "\r\n")] {
            let home = Home::new();
            let run = import(&home, &text);
            assert_eq!((&*run.output, &*run.errors), ("Added 1 game to Past games.\n", ""));
            assert_eq!(home.saved_moves(), [moves]);
            assert_eq!(home.run("export", "").output.trim_end(), record.trim_end());
        }
    }
}

#[test]
fn a_resignation_or_an_agreed_draw_is_kept_and_is_not_resumed() {
    for (result, ended) in [("1-0", "north resigned"), ("1/2-1/2", "draw agreed")] {
        let home = Home::new();
        import(&home, &TOGUZ.replace("0-1", result));
        let file = fs::read_dir(home.path("games")).unwrap().next().unwrap().unwrap();
        let saved: toml::Table = fs::read_to_string(file.path()).unwrap().parse().unwrap();
        assert_eq!(saved["version"].as_integer(), Some(2));
        assert_eq!([&saved["game"], &saved["ended"]], [&"toguz".into(), &ended.into()]);
        assert!(home.run("play --plain --resume", "").errors.contains("no unfinished game"));
    }
}

#[test]
fn importing_twice_or_importing_an_export_adds_nothing() {
    let (home, both) = (Home::new(), format!("{TOGUZ}{OWARE}"));
    let own = include_str!("../data/version-1.toml")
        .replace("version = 1", "version = 2\ngame = 'oware'")
        .replace("3-6 5-6 1 3", "1 1");
    home.write("games/own.toml", &own);
    import(&home, &both);
    assert_eq!(import(&home, &both).output, "Added 0 games to Past games; 2 already there.\n");
    assert!(import(&home, &home.run("export", "").output).output.contains("3 already there"));
    assert_eq!(home.saved_moves().len(), 3);
    assert_eq!(home.run("export --game toguz", "").output.trim_end(), TOGUZ.trim_end());
}

#[test]
fn a_bad_game_is_named_with_its_move_and_the_others_come_in() {
    for (bad, cause) in [
        ("1. A a 2. A *", "move 2, South's \"A\": that pit is empty"),
        ("1. A B *", "move 1, North's \"B\": that is South's pit"),
        ("1. 98 97 *", "move 1, North's \"97\": the last stone reaches pit 8"),
        ("1. e4 e5 *", "move 1, South's \"e4\""),
        ("[Variant \"Bao\"] 1. A *", "its variant is Bao"),
        ("[FEN \"4-4-S\"] 1. A *", "the FEN tag"),
        ("[Result \"1-0\"] 1. A 0-1", "the Result tag says 1-0"),
    ] {
        let home = Home::new();
        let run = import(&home, &format!("{TOGUZ}\n{bad}\n\n{OWARE}"));
        assert!(run.errors.contains(&format!("club.pgn: game 2: {cause}")), "{run:?}");
        assert_eq!(run.status, Some(2));
        assert_eq!(home.saved_moves(), ["6", "9 1 1"]);
    }
}

#[test]
fn a_game_that_runs_past_our_ending_is_kept_up_to_there() {
    let home = Home::new();
    let run = import(&home, &OWARE.replace("F+2", "F+2 b"));
    assert!(run.errors.contains("game 1: by our rules the game ends after 1 of its 2"), "{run:?}");
    assert_eq!((run.status, home.saved_moves()), (Some(0), vec!["6".into()]));
}

#[test]
fn a_file_over_16_mib_is_refused() {
    let home = Home::new();
    File::create(home.path("huge.pgn")).unwrap().set_len((16 << 20) + 1).unwrap();
    let run = home.command("import").arg(home.path("huge.pgn")).output().unwrap();
    assert_eq!(run.status.code(), Some(2));
    assert!(String::from_utf8(run.stderr).unwrap().contains("larger than 16 MiB"));
}

#[test]
fn review_grades_the_chosen_game_of_a_record_and_saves_nothing() {
    let (home, both) = (Home::new(), format!("{TOGUZ}{OWARE}"));
    let run = run_on(&home, "review --number 2 --json", "CLUB.OGN", &both);
    assert!(run.output.starts_with(r#"{"moves":[{"side":"south","pit":6,"best":6"#), "{run:?}");
    let run = run_on(&home, "review --number 3", "CLUB.OGN", &both);
    assert!(run.errors.contains("there is no game 3; it holds 2"), "{run:?}");
    assert!(home.saved_moves().is_empty());
}
