//! Putting text on the user's clipboard, wherever their terminal is.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::{env, thread};

use data_encoding::BASE64;

/// Under X11 the text is served from here, so this must be kept.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    /// If the system's clipboard is out of reach, returns a request for the terminal, which never
    /// says whether it obeys.
    pub fn copy(&mut self, text: String) -> Option<String> {
        let is_remote = ["SSH_CONNECTION", "SSH_TTY"].iter().any(|it| env::var_os(it).is_some());
        if !is_remote && self.copy_to_system(&text).is_ok() {
            return None;
        }
        let request = format!("\x1b]52;c;{}\x07", BASE64.encode(text.as_bytes()));
        // By default tmux drops that request, but it passes on what is loaded into its own buffer.
        if env::var_os("TMUX").is_some() {
            thread::spawn(move || load_into_tmux(&text));
        }
        Some(request)
    }

    fn copy_to_system(&mut self, text: &str) -> Result<(), arboard::Error> {
        let system = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
        self.0.insert(system).set_text(text)
    }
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
