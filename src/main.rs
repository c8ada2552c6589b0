//! The `mancala` program. docs/architecture.md shows how its modules stand on each other.

mod app;
mod board;
mod cli;
mod coach;
mod formats;
mod model;
mod progress;
mod runtime;
mod settings;
mod storage;
mod text;
mod training;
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
