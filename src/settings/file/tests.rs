use std::fs;
use std::path::PathBuf;

use mancala_tui::cpu::Level;
use tempfile::TempDir;

use super::*;
use crate::animation::Speed;
use crate::settings::key::Key;
use crate::settings::{Command, Group, annotated_defaults};

const NO_PROBLEMS: [&str; 0] = [];

fn file_with(text: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("config.toml");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn read(text: &str) -> (Settings, Vec<String>) {
    let (_folder, path) = file_with(text);
    load(&path, &Themes::default())
}

#[track_caller]
fn assert_only_problem(problems: &[String], expected: &str) {
    assert!(matches!(problems, [only] if only.contains(expected)), "{problems:?}");
}

#[test]
fn the_annotated_defaults_are_a_valid_settings_file() {
    let (settings, problems) = read(&annotated_defaults());
    assert_eq!(settings, Settings::default());
    assert_eq!(problems, NO_PROBLEMS);
}

#[test]
fn the_copy_at_the_top_of_the_project_is_what_mancala_config_prints() {
    assert_eq!(include_str!("../../../config.toml").replace("\r\n", "\n"), annotated_defaults());
}

#[test]
fn every_value_that_the_panel_reaches_comes_back_from_the_file() {
    let themes = Themes::default();
    let pages = [Group::first_page(), Group::more(true), Group::more(false)];
    let rows = pages.into_iter().flatten().flat_map(|group| group.settings);
    for setting in rows.filter(|&setting| setting != Setting::More) {
        let (_folder, path) = file_with("");
        let mut settings = Settings::default();
        // No setting has more values than this.
        for _ in 0..19 {
            setting.step(1, &mut settings, &themes);
            save(&path, &settings, &[setting]).unwrap();
            let (loaded, problems) = load(&path, &themes);
            assert_eq!(setting.written(&loaded), setting.written(&settings));
            assert_eq!(problems, NO_PROBLEMS);
        }
    }
}

#[test]
fn a_file_as_people_write_it_means_the_same_as_a_clean_one() {
    let clean = read("[rules]\nsimple_mode = false\nshuffled = true\n[display]\nspeed = 'fast'\n");
    let (settings, _) = &clean;
    assert!(!settings.rules.switches.rules().simple_mode());
    assert_eq!(settings.display.speed, Speed::Fast);
    for text in [
        "\u{feff}[rules]\r\nsimple_mode = \"OFF\"\r\nshuffled = 'on'\r\n\
         [display]\r\nspeed = 'Fast'",
        "[rules]\nsimple_mode = off # Avalanche\nshuffled = True\n[display]\nspeed = 'FAST'\n",
    ] {
        assert_eq!(read(text), clean, "{text}");
    }
}

#[test]
fn a_problem_names_the_file_the_line_and_what_is_allowed() {
    for (line, complaint) in [
        ("stones = 11", "`stones` takes"),
        ("capture_style = 'all'", "standard"),
        ("stoned = 3", "[rules] takes game, simple_mode"),
        ("speed = 'fast'", "belongs under [display]"),
    ] {
        let (settings, problems) = read(&format!("[rules]\nboth_stores = true\n{line}\n"));
        assert!(settings.rules.switches.rules().both_stores(), "the other lines still count");
        assert!(problems[0].contains("config.toml: line 3: "), "{problems:?}");
        assert!(problems[0].contains(complaint), "{problems:?}");
    }
}

#[test]
fn who_starts_is_one_of_the_names_for_two_players() {
    let (settings, _) = read("[game]\nfirst = 'opponent'\nnames = ['Ann', 'Bo']");
    assert_eq!([false, true].map(|two| Setting::First.value(&settings, two)), ["opponent", "Bo"]);
    assert!(Setting::First.about(&settings, true).starts_with("Bo moves first"));
}

#[test]
fn a_level_wins_over_harder_cpu() {
    let level = |lines: &str| read(&format!("[cpu]\n{lines}")).0.cpu.level();
    assert_eq!(level("harder_cpu = true"), Level::Hard.into());
    assert_eq!(level("harder_cpu = true\nlevel = 'beginner'"), Level::Beginner.into());
}

#[test]
fn saving_changes_its_own_keys_and_keeps_comments_and_order() {
    let (_folder, path) =
        file_with("# Mine\n[cpu]\nlevel = \"medium\" # for Sundays\n\n[rules]\nstones = 3\n");
    let settings = Settings { cpu: CpuSettings::at(Level::Hard), ..Settings::default() };
    save(&path, &settings, &[Setting::Level]).unwrap();
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        "# Mine\n[cpu]\nlevel = \"hard\" # for Sundays\nharder_cpu = true\n\n[rules]\nstones = 3\n"
    );
}

#[cfg(unix)]
#[test]
fn saving_writes_through_a_symlink() {
    let (folder, target) = file_with("");
    let link = folder.path().join("link.toml");
    std::os::unix::fs::symlink(&target, &link).unwrap();
    save(&link, &Settings::default(), &[Setting::Stones]).unwrap();
    assert!(link.is_symlink());
    assert!(fs::read_to_string(target).unwrap().contains("stones = 4"));
}

#[test]
fn a_file_that_cannot_be_read_gives_the_defaults_and_is_never_overwritten() {
    let not_text = b"[rules]\n\xff".to_vec();
    let too_long = vec![b'#'; (1 << 20) + 1];
    for (bytes, cause) in [(not_text, "UTF-8"), (too_long, "1 MiB")] {
        let (_folder, path) = file_with("");
        fs::write(&path, &bytes).unwrap();
        let (settings, problems) = load(&path, &Themes::default());
        assert_eq!(settings, Settings::default());
        assert!(problems[0].contains(cause), "{problems:?}");
        assert!(save(&path, &settings, &[Setting::Stones]).is_err());
        assert_eq!(fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn a_bad_line_costs_only_itself_and_is_shown_as_it_should_be_written() {
    for (lines, level, advice) in [
        ("level = hard", Level::Hard, r#"line 4: write it as level = "hard""#),
        ("level = “hard” # mine", Level::Hard, r#"line 4: write it as level = "hard""#),
        ("level: 'hard", Level::Hard, r#"line 4: write it as level = "hard""#),
        ("harder_cpu = yes", Level::Hard, "line 4: write it as harder_cpu = true"),
        ("level =", Level::Easy, r#"or adaptive; for example, level = "medium""#),
        ("level = [", Level::Easy, "line 4: `level` takes"),
        ("level = 'hard'\nlevel = 'easy'", Level::Hard, "line 5: `level` is already set on line 4"),
        ("hard", Level::Easy, "line 4: write a setting like"),
        ("[game\nnames = [\n'A', # first\n'B']", Level::Easy, "line 4: write it as [game]"),
    ] {
        let (settings, problems) =
            read(&format!("[rules]\nstones = 3\n[cpu]\n{lines}\n[rules]\nshuffled = true"));
        assert_eq!(settings.rules.stones, 3, "{lines}");
        assert!(settings.rules.shuffled, "{lines}");
        assert_eq!(settings.cpu.level(), level.into(), "{lines}");
        assert_only_problem(&problems, advice);
    }
}

#[test]
fn saving_keeps_a_bad_line_and_finds_a_key_however_it_is_written() {
    for (before, after) in [
        ("oops\r\n[rules]\r\nstones = # mine", "oops\r\n[rules]\r\nstones = 4 # mine\r\n"),
        ("[rules]\n[cpu]\n[rules]\nstones = 3\n", "[rules]\n[cpu]\n[rules]\nstones = 4\n"),
        ("\u{feff}rules.stones = 3\n", "rules.stones = 4\n"),
        ("rules.shuffled = true\n", "rules.shuffled = true\nrules.stones = 4\n"),
        ("rules = { fair = true } # mine", "rules = { fair = true, stones = 4 } # mine"),
        ("rules = {}", "rules = { stones = 4 }"),
        ("[rules.old]\nstones = 3\n", "[rules.old]\nstones = 3\n\n[rules]\nstones = 4\n"),
        ("[rules]\n[rules.old]\nstones = 3", "[rules]\nstones = 4\n[rules.old]\nstones = 3"),
        ("[rules]\nx = '''\nstones = 3\n'''", "[rules]\nx = '''\nstones = 3\n'''\nstones = 4\n"),
        ("[cpu]\nlevel = hard", "[cpu]\nlevel = hard\n\n[rules]\nstones = 4\n"),
    ] {
        let (_folder, path) = file_with(before);
        save(&path, &Settings::default(), &[Setting::Stones]).unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), after);
    }
}

#[test]
fn a_key_counts_only_directly_under_its_section() {
    for (lines, notice) in [
        ("[game.other]\nfirst = 'opponent'", "line 3: unknown key `other`"),
        ("[game.first]\nfirst = 'opponent'", "line 3: `first` takes"),
        ("[[game]]\nfirst = 'opponent'", "line 3: write [game] with one pair"),
        ("[game]\n[[game]]\nfirst = 'opponent'", "line 4: `[[game]]`"),
        ("[game]\n[my game]\nfirst = 'opponent'", "line 4: unknown section `my game`"),
        ("[game]\nother.first = 'opponent'", "line 4: unknown key `other`"),
        ("[game]\nother = {\nfirst = 'opponent'\n}", "line 4: unknown key `other`"),
        ("[game]\nother = '''\nfirst = opponent\n'''", "line 4: unknown key `other`"),
    ] {
        let (settings, problems) = read(&format!("[display]\nmouse = on\n{lines}"));
        assert_eq!(settings, Settings::default(), "{lines}");
        assert_only_problem(&problems, notice);
    }
}

#[test]
fn only_the_first_few_of_many_problems_are_told() {
    let keys: String = (0..80_000).map(|number| format!("k{number} = 1\n")).collect();
    let (settings, problems) = read(&format!("[rules]\n{keys}stones = 3"));
    assert_eq!(settings.rules.stones, 3);
    assert_eq!(problems.len(), 6);
    assert!(problems[5].ends_with("and 79995 more problems"), "{problems:?}");
}

#[test]
fn the_harder_cpu_switch_goes_back_to_its_level_in_a_later_run() {
    let (_folder, path) = file_with("[cpu]\nlevel = 'beginner'");
    for expected in [Level::Hard, Level::Beginner, Level::Hard] {
        let (mut settings, _) = load(&path, &Themes::default());
        settings.cpu = settings.cpu.switched();
        save(&path, &settings, &[Setting::HarderCpu]).unwrap();
        assert_eq!(settings.cpu.level(), expected.into());
    }
}

#[test]
fn the_azerty_example_puts_every_pit_on_the_digit_row() {
    let defaults = annotated_defaults();
    let (_, comments) = defaults.split_once("without Shift:\n").unwrap();
    let example = comments.replace("# ", "");
    let (settings, problems) = read(&format!("[keys]\n{example}"));
    assert_eq!(problems, NO_PROBLEMS);
    for (key, pit) in "&é\"'(-è_ç".chars().zip(1..) {
        assert_eq!(settings.keys.command(Key::Char(key)), Some(Command::Pit(pit)));
    }
}

#[test]
fn keys_replace_the_defaults_and_may_be_swapped() {
    let (settings, problems) = read("[keys]\nundo = ['Г', 'q']\nquit = 'x'\nstop = 'TAB'");
    assert_eq!(problems, NO_PROBLEMS);
    let command = |key| settings.keys.command(Key::Char(key));
    assert_eq!(['г', 'Г', 'q'].map(command), [Some(Command::Undo); 3]);
    assert_eq!(command('u'), None);
    assert_eq!(command('x'), Some(Command::Quit));
}

#[test]
fn a_clash_or_an_unknown_name_among_the_keys_is_reported_with_its_line() {
    for (line, complaint) in [
        ("redo = ['z']", "line 3: the key z already belongs to `undo`"),
        ("redo = ['enter']", "line 3: the key Enter already belongs to `confirm`"),
        ("redo = ['t']", "line 3: the key t clashes with `hint`"),
        ("redo = ['ctrl-r']", "line 3: `redo` takes one character"),
        ("pit_10 = ['0']", "line 3: unknown key `pit_10`"),
    ] {
        let (settings, problems) = read(&format!("[keys]\nundo = ['z']\n{line}"));
        assert_only_problem(&problems, complaint);
        assert_eq!(settings.keys.command(Key::Char('z')), Some(Command::Undo));
        assert_eq!(settings.keys.command(Key::Enter), Some(Command::Confirm));
    }
}

#[test]
fn a_file_from_before_a_command_takes_its_key_without_a_notice() {
    let (settings, problems) = read("[keys]\nundo = 'z'\nhint = 'i'");
    assert_eq!(settings.keys.command(Key::Char('z')), Some(Command::Undo));
    assert_eq!(problems, NO_PROBLEMS);
}
