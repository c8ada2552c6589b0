//! A program in plain mode, typed to and read from as it runs.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::home::{Home, PATIENCE};

/// No game prints as many lines as this.
const MOST_LINES: usize = 20_000;

pub struct Player {
    child: Child,
    lines: Receiver<String>,
    pub heard: String,
}

impl Player {
    pub fn start(home: &Home, arguments: &str) -> Self {
        let mut command = home.command(&format!("{arguments} --plain"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = child.stdout.take().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Self { child, lines, heard: String::new() }
    }

    /// With the address and the code that it shows.
    pub fn host(home: &Home, flags: &str) -> (Self, String, String) {
        let mut host = Self::start(home, &format!("host --listen 127.0.0.1:0 {flags}"));
        let line = host.wait_for("mancala join ");
        let (address, code) = line["mancala join ".len()..].split_once('/').unwrap();
        (host, address.into(), code.into())
    }

    pub fn say(&mut self, line: &str) -> &mut Self {
        // It may have ended in the meantime.
        drop(writeln!(self.child.stdin.as_mut().unwrap(), "{line}"));
        self
    }

    fn next_line(&mut self) -> Option<String> {
        let line = match self.lines.recv_timeout(PATIENCE) {
            Err(mpsc::RecvTimeoutError::Timeout) => {
                panic!("it has gone quiet after:\n{}", self.heard)
            }
            line => line.ok()?,
        };
        self.heard += &format!("{line}\n");
        Some(line)
    }

    pub fn wait_for(&mut self, text: &str) -> String {
        let found = (0..MOST_LINES).map_while(|_| self.next_line()).find(|it| it.contains(text));
        found.unwrap_or_else(|| panic!("no {text:?} in:\n{}", self.heard))
    }

    /// Sows the first pit on offer until the program ends, and returns all that it said.
    pub fn play_out(mut self) -> String {
        for _ in 0..MOST_LINES {
            let Some(line) = self.next_line() else { return self.heard.clone() };
            if let Some((_, pits)) = line.split_once("Choose pit ") {
                self.say(&pits[..1]);
            }
        }
        panic!("the game does not end:\n{}", self.heard)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        drop((self.child.kill(), self.child.wait()));
    }
}
