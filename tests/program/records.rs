//! Other programs' records come in whole, once, and go out as they came.

use std::fs::{self, File};
use std::process::Stdio;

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
        for text in [
            record.into(),
            format!("\u{feff}{}", record.replace("1. ", "1.")).replace('\n', "\r\n"),
        ] {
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
    let home = Home::new();
    let both = format!("{TOGUZ}{OWARE}");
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
        ("1. e4 e5 *", "\"e4\" is no move"),
        ("[Variant \"Bao\"] 1. A *", "its variant is Bao"),
        ("[FEN \"4-4-S\"] 1. A *", "the FEN tag"),
        ("[Result \"1-0\"] 1. A 0-1", "the Result tag says 1-0"),
    ] {
        let home = Home::new();
        let run = import(&home, &format!("{TOGUZ}\n{bad}\n\n{OWARE}"));
        assert!(run.errors.contains("club.pgn: game 2: ") && run.errors.contains(cause), "{run:?}");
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
    let home = Home::new();
    let both = format!("{TOGUZ}{OWARE}");
    let run = run_on(&home, "review --number 2 --json", "CLUB.OGN", &both);
    assert!(run.output.starts_with(r#"{"moves":[{"side":"south","pit":6,"best":6"#), "{run:?}");
    let run = run_on(&home, "review --number 3", "CLUB.OGN", &both);
    assert!(run.errors.contains("there is no game 3; it holds 2"), "{run:?}");
    assert!(home.saved_moves().is_empty());
}

#[test]
fn a_file_is_read_by_what_it_holds_and_kalah_comes_back_whole() {
    let home = Home::new();
    let saved = include_str!("../data/version-1.toml");
    assert!(run_on(&home, "review --json", "game.txt", OWARE).output.contains(r#""pit":6"#));
    assert_eq!(run_on(&home, "export", "club.pgn", TOGUZ).output.trim_end(), TOGUZ.trim_end());
    assert!(import(&home, saved).output.starts_with("Added 1 game"));
    let record = home.run("export", "").output;
    let other = Home::new();
    assert!(
        record.contains("[Variant \"Kalah\"]") && record.contains("1. 3-6 5-6 2. 1 3 *"),
        "{record}"
    );
    import(&other, &record);
    assert_eq!(other.saved_moves(), home.saved_moves());
}

#[test]
fn games_can_be_written_a_file_each_and_never_over_one() {
    let home = Home::new();
    import(&home, &format!("{OWARE}\n1. A a *"));
    for _ in 0..2 {
        let export = home.command("export --folder").arg(home.path("out")).output().unwrap();
        assert!(export.stdout.starts_with(b"Wrote 2 games"));
    }
    let read = |number| fs::read_to_string(home.path(&format!("out/oware-000{number}.ogn")));
    let files = [1, 2, 3, 4].map(|number| read(number).unwrap());
    assert_eq!(files.iter().filter(|file| *file == OWARE).count(), 2);
}

#[test]
fn a_study_goes_to_its_own_shelf_and_out_again_unchanged() {
    let home = Home::new();
    let study = OWARE.replace("\n\n1. F+2", "\n[StudyName \"Last move\"]\n\n1. F+2! {Wins}");
    assert_eq!(import(&home, &study).output, "Added 1 study to Studies.\n");
    assert_eq!(home.run("export --studies", "").output.trim_end(), study.trim_end());
    assert!(import(&home, &study).output.contains("1 already there"));
    assert!(home.saved_moves().is_empty());
}

#[test]
fn openings_count_the_next_moves_of_past_games() {
    let home = Home::new();
    import(&home, "[White \"Ama\"] 1. 76 98 1-0 [White \"Bo\"] 1. 76 98 * 1. 76 87 1/2-1/2");
    let said = |more: &str| home.run(&format!("openings --game toguz {more}"), "").output;
    let row = |pit, [games, south, draws]: [u8; 3]| {
        format!(r#"{{"pit":{pit},"games":{games},"south":{south},"draws":{draws},"north":0}}"#)
    };
    let rows = [row(1, [2, 1, 0]), row(2, [1, 0, 1])].join(",");
    assert_eq!(said("--moves 7 --json"), format!("{{\"moves\":[{rows}]}}\n"));
    assert_eq!(said("--player ama --json"), format!("{{\"moves\":[{}]}}\n", row(7, [1, 1, 0])));
    assert!(said("--notation club --moves 76").lines().nth(1).unwrap().starts_with("98  "));
    assert_eq!(said("--moves 1 --json"), "{\"moves\":[]}\n");
}

#[test]
fn a_record_is_reviewed_in_its_clubs_notation_unless_another_is_asked_for() {
    let review = |flags: &str| run_on(&Home::new(), &format!("review {flags}"), "a.ogn", OWARE);
    assert!(review("").output.contains("F+2"));
    assert!(!review("--notation columns").output.contains("F+2"));
}

#[test]
fn a_flood_of_errors_is_a_few_and_a_count() {
    let errors = import(&Home::new(), &"* ".repeat(500_000)).errors;
    assert!(errors.lines().count() == 12 && errors.contains("and 499990 more"), "{errors}");
}

#[test]
fn two_imports_at_once_add_each_game_once() {
    let home = Home::new();
    home.write(
        "club.pgn",
        &String::from_iter((0..300).map(|round| format!("[Round \"{round}\"] 1. 76 *\n"))),
    );
    let imports = [(); 2].map(|()| {
        home.command("import").arg(home.path("club.pgn")).stdout(Stdio::null()).spawn().unwrap()
    });
    assert!(imports.into_iter().all(|mut it| it.wait().unwrap().success()));
    assert_eq!(home.saved_moves().len(), 300);
}

#[test]
fn commands_and_plain_mode_take_club_notation_and_the_other_forms_of_a_position() {
    let home = Home::new();
    let said = |arguments: &str, input: &str| home.run(arguments, input).output;
    assert_eq!(
        said("apply --game toguz --notation club 1.76,98", ""),
        said("apply --game toguz 71", "")
    );
    assert_eq!(
        said("apply --game mangala --notation club 16", ""),
        said("apply --game mangala 11", "")
    );
    assert_eq!(said("move --notation club 0-0-0-0-0-1-1-1-0-0-0-0-23-22-S", ""), "F+2\n");
    assert_eq!(
        said("apply --game oware -", "11S,5/2,23S,3 11 3 S 50\t\n"),
        "3,11,0,0,0,0,0/0,0,23,0,0,0,11/s\n"
    );
    let played = said("play --plain --two-player --game oware --notation club", "B\nc\n");
    assert!(played.contains("Player 2 sowed pit c.") && home.saved_moves() == ["2 4"], "{played}");
}

#[test]
fn uci_answers_while_it_thinks_and_survives_any_line() {
    let junk = format!("\u{1b}[2J\n{}\nposition fen x\ngo\n", "x".repeat(70_000));
    let script = format!("uci\n{junk}position startpos moves AbC\ngo depth 6\n");
    let output = Home::new().run("uci", &script).output;
    let has_line = |text: &str, start: &str| text.lines().any(|it| it.starts_with(start));
    assert!(
        ["uciok", "bestmove 0000", "info depth 6 score cp "].iter().all(|it| has_line(&output, it)),
        "{output}"
    );
    let line = output.lines().find(|it| it.starts_with("info depth 6")).unwrap();
    assert_eq!(line.split(" pv ").nth(1).unwrap().len(), 6, "Aualé wants the moves run together");
    assert!(matches!(
        output.lines().last().unwrap().as_bytes(),
        [.., b'a'..=b'f', b' ', b'p', _, _, _, _, _, b' ', b'A'..=b'F']
    ));
    let output = Home::new().run("uci", "go infinite\nisready\nstop\n").output;
    assert!(output.find("readyok").unwrap() < output.find("bestmove").unwrap());
}

#[test]
fn uci_moves_at_once_below_zero_and_keeps_to_its_searchmoves() {
    let lines = |go: &str| {
        let output = Home::new().run("uci", &format!("position startpos moves A\n{go}\n")).output;
        Vec::from_iter(output.lines().map(String::from))
    };
    // The depth would take years, so only the clock can end these.
    for go in ["go wtime 900 btime -40 depth 99", "go btime 400 movestogo 40 depth 99"] {
        assert!(lines(go).last().unwrap().starts_with("bestmove "), "{go}");
    }
    for (moves, allowed) in [("a", "a"), ("b c", "bc"), ("A e", "e")] {
        let lines = lines(&format!("go searchmoves {moves} depth 5"));
        let best = lines.last().unwrap().split(' ').nth(1).unwrap();
        assert!(allowed.contains(best) && lines.len() == 6, "{moves}: {lines:?}");
    }
    let hurried = lines("go depth 12\ngo depth 99\nstop");
    assert_eq!(hurried.iter().filter(|line| line.starts_with("bestmove")).count(), 2);
}

fn awkward(name: &str) -> String {
    format!("{}/tests/data/records/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_file_from_powershell_or_with_a_comment_like_toml_is_read_as_a_record() {
    let export = |name| Home::new().command("export").arg(awkward(name)).output().unwrap();
    for (name, text) in [
        ("powershell.ogn", "{Très bien, déjà joué à Lomé}"),
        ("comment-like-toml.ogn", "{A question: moves = 3 or 4?}"),
    ] {
        let output = export(name);
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        assert!(String::from_utf8(output.stdout).unwrap().contains(text), "{name}");
    }
}

#[test]
fn a_file_in_an_old_code_page_is_refused_with_the_way_to_save_it() {
    let home = Home::new();
    fs::write(home.path("old.ogn"), b"[South \"Zo\xe9\"] 1. A *").unwrap();
    let output = home.command("import").arg(home.path("old.ogn")).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("Save As with UTF-8"));
}

#[test]
fn an_export_that_skips_a_game_fails_and_an_unknown_player_is_named() {
    let home = Home::new();
    assert!(
        home.command("import").arg(awkward("same-moves.pgn")).output().unwrap().status.success()
    );
    assert_eq!(
        home.run("openings --player Nobody", "").output,
        "No past game has a player called Nobody.\n"
    );
    home.write("games/damaged.toml", "version = 1");
    let Run { status, output, .. } = home.run("export", "");
    assert_eq!((status, output.matches("[Event").count()), (Some(2), 2));
}
