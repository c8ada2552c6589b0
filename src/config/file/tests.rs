use std::fs;
use std::path::PathBuf;

use mancala_tui::cpu::Level;
use tempfile::TempDir;

use super::*;
use crate::config::{CpuSettings, Speed};

fn file_with(text: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("config.toml");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn read(text: &str) -> (Settings, Vec<String>) {
    load(&file_with(text).1, &Themes::default())
}

#[test]
fn the_annotated_defaults_are_a_valid_settings_file() {
    let (settings, problems) = read(DEFAULTS);
    assert_eq!((settings, problems), (Settings::default(), vec![]));
}

#[test]
fn a_file_as_people_write_it_means_the_same_as_a_clean_one() {
    let clean = read("[rules]\nsimple_mode = false\nshuffled = true\n[display]\nspeed = 'fast'\n");
    assert_eq!((clean.0.rules.simple_mode, clean.0.display.speed), (false, Speed::Fast));
    for text in [
        "\u{feff}[rules]\r\nsimple_mode = \"OFF\"\r\nshuffled = 'on'\r\n[display]\r\nspeed = 'Fast'",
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
        ("stoned = 3", "[rules] takes simple_mode"),
        ("speed = 'fast'", "belongs under [display]"),
    ] {
        let (settings, problems) = read(&format!("[rules]\nboth_stores = true\n{line}\n"));
        assert!(settings.rules.both_stores, "the other lines still count");
        assert!(problems[0].contains("config.toml: line 3: "), "{problems:?}");
        assert!(problems[0].contains(complaint), "{problems:?}");
    }
}

#[test]
fn a_level_wins_over_harder_cpu() {
    let level = |lines: &str| read(&format!("[cpu]\n{lines}")).0.cpu.level();
    assert_eq!(level("harder_cpu = true"), Level::Hard);
    assert_eq!(level("harder_cpu = true\nlevel = 'beginner'"), Level::Beginner);
}

#[test]
fn saving_changes_its_own_keys_and_keeps_comments_and_order() {
    let (_folder, path) =
        file_with("# Mine\n[cpu]\nlevel = \"medium\" # for Sundays\n\n[rules]\nstones = 3\n");
    let settings = Settings { cpu: CpuSettings::harder(true), ..Settings::default() };
    save(&path, &settings, &[Setting::HARDER_CPU, Setting::LEVEL]).unwrap();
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
    save(&link, &Settings::default(), &[Setting::STONES]).unwrap();
    assert!(link.is_symlink());
    assert!(fs::read_to_string(target).unwrap().contains("stones = 4"));
}

#[test]
fn a_file_that_cannot_be_read_gives_the_defaults_and_is_never_overwritten() {
    for (text, cause) in [("\n[rules\n".into(), "line 2"), ("#".repeat((1 << 20) + 1), "1 MiB")] {
        let (_folder, path) = file_with(&text);
        let (settings, problems) = load(&path, &Themes::default());
        assert_eq!(settings, Settings::default());
        assert!(problems[0].contains(cause), "{problems:?}");
        assert!(save(&path, &settings, &[Setting::STONES]).is_err());
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}
