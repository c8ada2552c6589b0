//! The commands for scripts. Their flags and JSON fields can never change.

use std::io::{Read, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::home::Home;

const START: &str = "0,4,4,4,4,4,4/4,4,4,4,4,4,0/s";

fn output(arguments: &str, input: &str) -> String {
    let run = Home::new().run(arguments, input);
    assert_eq!(run.errors, "", "{arguments}");
    assert_eq!(run.status, Some(0), "{arguments}");
    run.output
}

fn json_of(arguments: &str) -> Value {
    serde_json::from_str(&output(arguments, "")).unwrap()
}

#[test]
fn apply_answers_an_argument_or_each_line() {
    let after = "0,4,4,4,4,4,4/4,4,0,5,5,5,1/s\n";
    assert_eq!(output(&format!("apply {START} 3"), ""), after);
    assert_eq!(output("apply -", &format!("{START}\t3\r\n{START}\t3\n")), after.repeat(2));
}

#[test]
fn single_flags_override_the_preset_and_the_users_settings_do_not_count() {
    let home = Home::new();
    home.write("config.toml", "[rules]\nsimple_mode = false\n");
    let apply = |flags: &str| home.run(&format!("apply {START} 1 {flags}"), "").output;
    assert_eq!(apply(""), "0,4,4,4,4,4,4/0,5,5,5,5,4,0/n\n");
    assert_eq!(apply("--simple-mode on --rules avalanche"), apply(""));
    assert_ne!(apply("--rules avalanche"), apply(""));
}

#[test]
fn solve_reports_the_documented_fields() {
    let report = json_of("solve --json --all");
    let fields: Vec<_> = report.as_object().unwrap().keys().collect();
    assert_eq!(
        fields,
        [
            "at_least",
            "best",
            "bounds",
            "line",
            "line_cut",
            "margin",
            "margins",
            "margins_proven",
            "nodes",
            "proven",
            "seconds"
        ]
    );
    assert_eq!(report["best"], 3);
    assert_eq!(report["margin"], 8);
    assert_eq!(report["proven"], true);
    assert_eq!(report["margins"], json!([-14, -10, 8, -2, -8, 4]));
    assert_eq!(json_of("solve --json --all --stones 2 --moves 5")["margins"][4], Value::Null);
}

#[test]
fn a_search_that_runs_out_of_time_is_marked_unproven() {
    assert_eq!(json_of("solve --json --stones 9 --time 0.05")["proven"], false);
    assert!(output("solve --stones 9 --time 0.05", "").contains("unproven"));
}

#[test]
fn move_and_match_repeat_with_a_seed() {
    assert_eq!(output("move --level master", ""), "3\n");
    let report = json_of("match hard random --games 10 --seed 3 --json");
    assert_eq!(report, json_of("match hard random --games 10 --seed 3 --json"));
    let count = |field: &str| report[field].as_u64().unwrap();
    assert_eq!(count("wins") + count("draws") + count("losses"), 10);
    assert!(count("wins") > count("losses"));
}

#[test]
fn review_grades_the_latest_game_as_it_grades_the_same_moves() {
    let home = Home::new();
    home.run("play --plain --two-player", "6\n");
    home.run("play --plain --two-player", "1\nundo\n");
    let latest = serde_json::from_str::<Value>(&home.run("review --json", "").output).unwrap();
    for mut report in [latest, json_of("review --json --moves 6")] {
        // Lines of equal worth may differ from run to run.
        let first_move = report["moves"][0].as_object_mut().unwrap();
        let mut take = |field| first_move.remove(field).unwrap().as_str().unwrap().to_owned();
        let reason = take("reason");
        let reply = take("reply");
        let better = take("better");
        assert!(reason.contains("deep") && better.starts_with('3'), "{reason}");
        assert_eq!(home.run(&format!("apply 6{}", reply.replace(' ', "")), "").status, Some(0));
        let graded = json!({"side": "south", "pit": 6, "best": 3, "loss": 4, "proven": true,
            "grade": "slip", "position": "0,4,4,4,4,4,4/4,4,4,4,4,4,0/s"});
        assert_eq!(report, json!({"moves": [graded], "turning_point": null, "moments": []}));
    }
}

#[test]
fn a_flag_of_kalahs_means_kalah_whichever_game_the_settings_name() {
    for (flags, moves) in [("", "3 6"), ("--stones 4", "3-6"), ("--game kalah", "3-6")] {
        let home = Home::new();
        home.write("config.toml", "[rules]\ngame = 'oware'\n");
        home.run(&format!("play --plain --two-player {flags}"), "3\n6\n");
        assert_eq!(home.saved_moves(), [moves], "{flags}");
    }
}

#[test]
fn apply_plays_the_chosen_game() {
    let after = "0,9,0,10,10,10,10,10,10,10/9,9,9,9,9,9,9,9,1,10/n\n";
    assert_eq!(output("apply --game toguz 9", ""), after);
}

#[test]
fn a_line_may_have_moves_after_a_tab() {
    let start = "0,2,2,2,2,2,2/2,2,2,2,2,2,0/s";
    let line = format!("{start}\t5\n");
    let solved = |flags: &str, input: &str| output(&format!("solve - --threads 1{flags}"), input);
    assert_eq!(solved("", &line), solved(" --moves 5", start));
    assert_eq!(solved("", &start.replace(',', "\t")), solved("", start));
    let run = Home::new().run("move - --threads 1 --moves 5", &line);
    assert!(run.errors.contains("move 2: pit 5 is empty"), "{run:?}");
}

#[test]
fn config_and_completions_print_what_they_promise() {
    assert!(output("config", "").parse::<toml::Table>().unwrap().contains_key("rules"));
    assert!(output("completions bash", "").contains("--simple-mode"));
    assert!(output("--help", "").contains("Examples:"));
}

#[test]
fn bad_input_exits_2_with_one_message_that_names_the_cause() {
    let long_line = "4".repeat(70_000);
    for (arguments, input, cause) in [
        (&*format!("apply {START} 3-3"), "", "move 2: pit 3 is empty"),
        ("apply 1,2,3 1", "", "two rows of 7 numbers"),
        ("solve 24,0,0,0,0,0,0/0,0,0,0,0,0,24/-", "", "the game is over"),
        ("solve --stones 11", "", "1 to 10"),
        ("move -", &long_line, "64 KiB"),
        ("apply --game oware --stones 4 1", "", "--stones is for Kalah only"),
        ("play --game toguz --shuffled", "", "--shuffled is for Kalah only"),
        ("solve --rules oware", "", "--game oware"),
        ("move --game mangala --moves 7", "", "pits are 1 to 6"),
        ("export", "", "no game to export"),
        ("review", "", "no saved game"),
        ("play --resume", "", "no unfinished game"),
    ] {
        let run = Home::new().run(arguments, input);
        assert_eq!(run.status, Some(2), "{arguments}");
        assert_eq!(run.output, "", "{arguments}");
        assert!(run.errors.contains(cause), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = Home::new().command("move - --level easy");
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    drop(child.stdout.take());
    writeln!(child.stdin.take().unwrap(), "{START}").unwrap();
    let mut errors = String::new();
    child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
    assert_eq!(errors, "");
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[cfg(target_os = "linux")]
#[test]
fn the_cpu_thinks_with_smaller_tables_under_an_address_limit() {
    // The emulator itself needs more than that.
    if crate::home::emulator().is_some() {
        return;
    }
    let small = "20,1,2,0,3,1,2/2,0,3,1,2,1,10/s";
    for (arguments, expected) in [
        ("solve --stones 2 --no-book --threads 256 --json", "\"proven\":true"),
        (&format!("move {small} --level master"), "\n"),
        ("review --stones 2 --moves 5-1 --json", "\"proven\":true"),
    ] {
        let home = Home::new();
        let mut limited = std::process::Command::new("sh");
        limited.args(["-c", r#"ulimit -v 200000 && exec "$0" "$@""#, crate::home::program()]);
        let run = limited.args(arguments.split(' ')).envs(home.variables()).output().unwrap();
        assert!(run.status.success(), "{arguments}: {run:?}");
        assert!(String::from_utf8(run.stdout).unwrap().contains(expected), "{arguments}");
    }
}

#[test]
fn no_argument_or_line_of_input_can_command_the_terminal() {
    let home = Home::new();
    for text in ["a\x1b]0;title\x07", "a\x1b[2J", "a\u{9b}2J", "a\x08\u{202e}"] {
        for arguments in [
            "@",
            "--@",
            "-\x07@",
            "play --level hard@",
            "play --seed=@",
            "solve --rules @",
            "solve --stones @",
            "solve @",
            "solve --moves @",
            "apply @ 1",
            "completions @",
            "config @",
            "--config @",
            "review @",
            "review @.pgn",
            "import @",
            "export @",
            "play --position @",
            "apply -",
            "solve -",
            "move -",
            "play --plain",
        ] {
            let mut command =
                assert_cmd::Command::from_std(home.command(&arguments.replace('@', text)));
            // Without this, clap strips some sequences because it is not writing to a terminal.
            command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
            let run = command.write_stdin(text).output().unwrap();
            let said = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
            let is_raw = said.contains(['\x07', '\x08', '\u{9b}', '\u{202e}'])
                || said.to_lowercase().contains("\x1b[2j");
            assert!(!is_raw, "{arguments}: {said:?}");
            assert_eq!(run.status.success(), arguments == "play --plain", "{arguments}");
        }
    }
}

#[test]
fn an_unfinished_proof_gives_both_bounds_and_a_finished_one_its_margin() {
    let report = json_of("solve --game mangala --no-book --memory 8 --time 0 --json");
    assert_eq!(report["proven"], false);
    assert_eq!(report["bounds"], json!([-48, 48]));
    assert_eq!(json_of("solve --stones 2 --memory 4 --json")["bounds"], json!([6, 6]));
}

#[test]
fn the_manual_page_has_every_command_and_the_version_is_the_changelogs() {
    let home = Home::new();
    let page = home.run("man", "").output;
    for part in [".TH mancala 1", "MANCALA SOLVE", "\\-\\-two\\-player"] {
        assert!(page.contains(part), "{part}");
    }
    for once in
        ["DESCRIPTION", "SH KEYS", "SH FILES", "ENVIRONMENT", "EXIT STATUS", "Off is Avalanche"]
    {
        assert_eq!(page.matches(once).count(), 1, "{once}");
    }
    let changelog = include_str!("../../CHANGELOG.md");
    let latest = changelog.lines().find_map(|line| line.strip_prefix("## ")).unwrap();
    assert_eq!(home.run("--version", "").output.trim(), format!("mancala {latest}"));
}

#[test]
fn moves_that_could_be_misread_are_refused_with_the_cause() {
    let home = Home::new();
    for command in ["solve", "review", "openings", "move"] {
        let dash = home.run(&format!("{command} --moves 1-2"), "");
        assert!(dash.status == Some(2) && dash.errors.contains("a dash means an extra turn"));
        let club = home.run(&format!("{command} --game toguz --moves 76,98,66,87"), "");
        assert!(club.status == Some(2) && club.errors.contains("--notation club"), "{club:?}");
    }
    let apply = |arguments| home.run(&format!("apply --game toguz {arguments}"), "");
    assert_eq!(apply("76").status, Some(2));
    assert_eq!(apply("76 --notation columns").output, apply("7,6").output);
    assert_eq!(apply("76,98 --notation club").output, apply("7,1").output);
}

#[test]
fn solve_says_which_margins_are_proved() {
    let home = Home::new();
    let all = |flags| home.run(&format!("solve --all --json {flags}"), "").output;
    assert!(
        all("--stones 2 --moves 5").contains(r#""margins_proven":[true,true,true,true,null,true]"#)
    );
    assert!(all("--game oware --time 0.05").contains(r#""margins_proven":[false,false,"#));
}

#[cfg(unix)]
#[test]
fn ctrl_c_among_piped_positions_is_no_success() {
    let home = Home::new();
    let mut pty = crate::pty::Pty::start(&home, "solve - --game oware");
    pty.send("0,4,4,4,4,4,4/4,4,4,4,4,4,0/s\n").wait_for("Ctrl-C gives").send("\x03");
    assert_eq!(pty.finish(), 130);
}
