//! Putting text on the user's clipboard, wherever their terminal is.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::{env, thread};

use data_encoding::BASE64;

/// Returns what to send to the terminal.
pub fn copy(text: String) -> String {
    let request = format!("\x1b]52;c;{}\x07", BASE64.encode(text.as_bytes()));
    // By default tmux drops that request, but it passes on what is loaded into its own buffer.
    if env::var_os("TMUX").is_some() {
        thread::spawn(move || load_into_tmux(&text));
    }
    request
}

fn load_into_tmux(text: &str) -> io::Result<()> {
    let mut tmux = Command::new("tmux")
        .args(["load-buffer", "-w", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let written = tmux.stdin.take().map(|mut input| input.write_all(text.as_bytes()));
    tmux.wait()?;
    written.unwrap_or(Ok(()))
}
