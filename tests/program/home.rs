//! A throwaway home, so that no test touches the user's own files.

use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

/// Only a test that fails waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// What cargo runs these tests with, if they were built for another processor.
pub fn emulator() -> Option<String> {
    let is_runner = |name: &str| name.starts_with("CARGO_TARGET_") && name.ends_with("_RUNNER");
    // Wine starts a program's children by itself.
    env::vars().find(|(name, _)| cfg!(unix) && is_runner(name)).map(|(_, runner)| runner)
}

/// The program's path. Under an emulator, it is that of a script which starts it in one too.
pub fn program() -> &'static str {
    static PATH: LazyLock<String> = LazyLock::new(|| {
        let built = env!("CARGO_BIN_EXE_mancala");
        let Some(emulator) = emulator() else { return built.into() };
        let script = concat!(env!("CARGO_TARGET_TMPDIR"), "/mancala");
        fs::write(script, format!("#!/bin/sh\nexec {emulator} '{built}' \"$@\"\n")).unwrap();
        assert!(Command::new("chmod").args(["+x", script]).status().unwrap().success());
        script.into()
    });
    &PATH
}

/// Waits for something to be so, and says whether it came to be.
pub fn eventually(mut is_so: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + PATIENCE;
    while !is_so() {
        if Instant::now() > deadline {
            return false;
        }
        thread::sleep(Duration::from_millis(10));
    }
    true
}

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn variables(&self) -> [(&'static str, PathBuf); 4] {
        ["HOME", "APPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|it| (it, self.0.path().into()))
    }

    /// A path among the program's files, with its folder made.
    pub fn path(&self, name: &str) -> PathBuf {
        let path = self.0.path().join("mancala").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Without the lock file that Windows needs.
    pub fn game_files(&self) -> Vec<PathBuf> {
        let Ok(entries) = fs::read_dir(self.path("games")) else { return Vec::new() };
        entries
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension().is_some())
            .collect()
    }

    /// The moves of each saved game, sorted.
    pub fn saved_moves(&self) -> Vec<String> {
        let mut all = Vec::new();
        for path in self.game_files() {
            let file: toml::Table = fs::read_to_string(path).unwrap().parse().unwrap();
            all.push(file["moves"].as_str().unwrap().to_owned());
        }
        all.sort();
        all
    }

    /// The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(program());
        command.args(arguments.split_whitespace()).envs(self.variables());
        command
    }

    pub fn run(&self, arguments: &str, input: &str) -> Run {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        let Output { status, stdout, stderr } =
            command.write_stdin(input).timeout(PATIENCE).output().unwrap();
        let [output, errors] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: status.code(), output, errors }
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub output: String,
    pub errors: String,
}
