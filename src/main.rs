//! The `mancala` program. docs/architecture.md shows how its modules stand on each other.

mod animation;
mod app;
mod board;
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

/// glibc sets 64 MiB of addresses aside for each thread's heap. Under a limit on addresses, that can
/// leave none for the next thread's stack, so the threads then share one heap.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "no safe call tunes the allocator")]
fn share_one_heap_if_limited() {
    use rustix::process::{Resource, getrlimit};
    if getrlimit(Resource::As).current.is_some() {
        // SAFETY: it only sets a number, and no other thread has started.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    share_one_heap_if_limited();
    let Err(error) = cli::run() else { return ExitCode::SUCCESS };
    let io_error = error.downcast_ref::<io::Error>();
    if io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    // There may be nowhere left to report to, and `eprintln!` would panic.
    let _ = writeln!(io::stderr(), "mancala: {}", text::printable(&format!("{error:#}")));
    if io_error.is_some() { ExitCode::FAILURE } else { ExitCode::from(BAD_INPUT) }
}
