//! The `mancala` program. docs/architecture.md shows how its modules stand on each other.

mod animation;
mod app;
mod cli;
mod coach;
mod friend;
mod game;
mod progress;
mod records;
mod runtime;
mod settings;
mod storage;
mod study;
mod text;
mod ui;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let Err(error) = cli::run() else { return ExitCode::SUCCESS };
    let io_error = error.downcast_ref::<io::Error>();
    if io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    // There may be nowhere left to report to, and `eprintln!` would panic.
    let _ = writeln!(io::stderr(), "mancala: {}", text::printable(&format!("{error:#}")));
    if io_error.is_some() { ExitCode::FAILURE } else { ExitCode::from(BAD_INPUT) }
}
