//! `solve --checkpoint` and `solve --target`.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::home::{Home, eventually};

/// `solve` with the file. Its path may hold spaces.
fn solve(home: &Home, flags: &str, file: &Path) -> Command {
    let mut command = home.command(&format!("solve --no-book {flags} --checkpoint"));
    command.arg(file);
    command
}

fn report(mut command: Command) -> Value {
    serde_json::from_slice(&command.arg("--json").output().unwrap().stdout).unwrap()
}

#[test]
fn a_second_run_goes_on_from_the_first() {
    let home = Home::new();
    let file = home.path("proof.tsv");
    let [first, second] = [(); 2].map(|()| report(solve(&home, "--stones 3 --threads 1", &file)));
    assert_eq!(first["bounds"], json!([2, 2]));
    assert_eq!(second["bounds"], json!([2, 2]));
    assert!(second["nodes"].as_u64() < first["nodes"].as_u64(), "{first} {second}");
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains("proved\t0,3,3,3,3,3,3/3,3,3,3,3,3,0/s\t2\t2\t"), "{text}");
}

#[test]
fn a_killed_proof_leaves_a_file_that_the_next_run_keeps() {
    let home = Home::new();
    let file = home.path("proof.tsv");
    let flags = "--stones 6 --threads 1 --memory 64";
    let mut running = solve(&home, flags, &file).stdout(Stdio::null()).spawn().unwrap();
    let has_saved = eventually(|| fs::read_to_string(&file).is_ok_and(|it| it.contains("guessed")));
    running.kill().unwrap();
    running.wait().unwrap();
    assert!(has_saved);

    let before = fs::read_to_string(&file).unwrap();
    assert_eq!(report(solve(&home, &format!("{flags} --time 0"), &file))["proven"], false);
    let after = fs::read_to_string(&file).unwrap();
    assert!(before.lines().all(|line| after.contains(line)), "{before}\n{after}");
}

#[test]
fn a_file_that_cannot_be_believed_is_refused_with_its_cause_and_left_as_it_is() {
    let home = Home::new();
    let file = home.path("proof.tsv");
    report(solve(&home, "--stones 2", &file));
    let good = fs::read_to_string(&file).unwrap();
    let cases = [
        (
            good.clone(),
            "--capture-style empty",
            "made with --simple-mode on --capture-style standard",
        ),
        (good.clone(), "--game mangala", "and not --game mangala"),
        (good.clone(), "--game oware", "only a proof of Kalah or Turkish Mangala"),
        (good.replacen("proved\t0", "proved\t1", 1), "", "line 2 is damaged"),
        (good.replace("end\n", ""), "", "cut short"),
        (good.replace("checkpoint 1", "checkpoint 2"), "", "line 1 is damaged"),
        (good.replace("checkpoint 1", "checkpoint 3"), "", "not of version 1 or 2"),
        ("my shopping list\n".into(), "", "not a checkpoint"),
    ];
    for (text, flags, cause) in cases {
        fs::write(&file, &text).unwrap();
        let run = solve(&home, flags, &file).output().unwrap();
        let errors = String::from_utf8(run.stderr).unwrap();
        assert_eq!(run.status.code(), Some(2), "{errors}");
        assert!(errors.contains(cause), "{errors}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn programs_that_share_a_file_keep_each_others_findings() {
    let home = Home::new();
    let file = home.path("proof.tsv");
    let mut first = solve(&home, "-", &file);
    let mut first = first.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    assert!(eventually(|| file.exists()));
    report(solve(&home, "--stones 2", &file));
    let mut input = first.stdin.take().unwrap();
    input.write_all(b"0,1,1,1,1,1,1/1,1,1,1,1,1,0/s\n").unwrap();
    drop(input);
    assert!(first.wait().unwrap().success());

    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains("proved\t0,1,1,1,1,1,1/1,1,1,1,1,1,0/s\t2\t2\t"), "{text}");
    assert!(text.contains("proved\t0,2,2,2,2,2,2/2,2,2,2,2,2,0/s\t6\t6\t"), "{text}");
}

#[test]
fn a_proof_whose_file_is_spoilt_meanwhile_is_kept_beside_it() {
    let home = Home::new();
    let file = home.path("proof.tsv");
    let mut running = solve(&home, "-", &file);
    running.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut running = running.spawn().unwrap();
    assert!(eventually(|| file.exists()));
    fs::write(&file, b"\xff junk").unwrap();
    running.stdin.take().unwrap().write_all(b"0,1,1,1,1,1,1/1,1,1,1,1,1,0/s\n").unwrap();
    let run = running.wait_with_output().unwrap();
    assert_eq!(run.status.code(), Some(2));
    assert!(String::from_utf8(run.stderr).unwrap().contains("proof.tsv.unsaved"));
    assert_eq!(fs::read(&file).unwrap(), b"\xff junk");
    assert!(fs::read_to_string(home.path("proof.tsv.unsaved")).unwrap().contains("proved"));
}

#[test]
fn a_target_is_reached_missed_or_left_open() {
    let home = Home::new();
    let cases = [
        ("--stones 2 --target 6", "reached"),
        ("--stones 2 --target 7", "missed"),
        ("--stones 2 --target -128", "reached"),
        ("--stones 2 --target 127", "missed"),
        ("--stones 9 --target 1 --time 0", "open"),
    ];
    for (flags, answer) in cases {
        assert_eq!(report(home.command(&format!("solve {flags}")))["target"], answer, "{flags}");
        let output = home.run(&format!("solve {flags}"), "").output;
        assert!(output.contains(&format!("Target    {answer}\n")), "{output}");
    }
    let piped = home.run("solve - --target 1", "0,2,2,2,2,2,2/2,2,2,2,2,2,0/s\n");
    assert!(piped.output.ends_with("\treached\n"), "{piped:?}");
}
