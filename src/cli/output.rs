//! What a command prints.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;

use crate::text::printable;

/// Says something on standard error, if anyone is still listening.
pub fn note(message: &str) {
    let _ = writeln!(io::stderr(), "mancala: {}", printable(message));
}

/// Prints one answer. Unlike `println!`, it returns an error when the pipe is closed.
pub fn print(answer: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{answer}")?)
}
