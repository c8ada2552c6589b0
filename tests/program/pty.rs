//! A program in a real pseudo-terminal, and the screen that it draws.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::home::{Home, PATIENCE, PROGRAM, eventually};

/// No game has as many moves as this.
const MOST_MOVES: usize = 1000;
const FRAME_START: &[u8] = b"\x1b[?2026h";
const FRAME_END: &[u8] = b"\x1b[?2026l";

pub struct Pty {
    pub master: Box<dyn MasterPty + Send>,
    pub child: Box<dyn Child + Send + Sync>,
    pub parser: vt100::Parser,
    /// Everything that the program has written.
    pub bytes: Vec<u8>,
    is_mid_frame: bool,
    keyboard: Sender<String>,
    output: Receiver<Vec<u8>>,
}

pub fn command(home: &Home, program: &str, arguments: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(arguments.split_whitespace());
    for (name, value) in home.variables() {
        command.env(name, value);
    }
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    for name in [
        "NO_COLOR",
        "STY",
        "TERM_PROGRAM",
        "KONSOLE_VERSION",
        "KITTY_WINDOW_ID",
        "LC_ALL",
        "LC_CTYPE",
        "LANG",
    ] {
        command.env_remove(name);
    }
    command
}

impl Pty {
    pub fn start(home: &Home, arguments: &str) -> Self {
        Self::spawn(command(home, PROGRAM, arguments))
    }

    pub fn spawn(command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                drop(sender.send(chunk[..length].to_vec()));
            }
        });
        // Writing would wait for ever on a program that has stopped reading.
        let (mut writer, (keyboard, keys)) =
            (pair.master.take_writer().unwrap(), mpsc::channel::<String>());
        thread::spawn(move || {
            for keys in keys {
                drop(writer.write_all(keys.as_bytes()));
            }
        });
        let parser = vt100::Parser::default();
        Self {
            master: pair.master,
            child,
            parser,
            bytes: Vec::new(),
            is_mid_frame: false,
            keyboard,
            output,
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.send(keys.to_owned()).unwrap();
        self
    }

    pub fn click(&mut self, text: &str) -> &mut Self {
        let place =
            |(row, line): (usize, &str)| Some((line[..line.find(text)?].chars().count() + 1, row));
        let (column, row) = (1..).zip(self.text().lines()).find_map(place).unwrap();
        self.press(&format!("\x1b[<0;{column};{row}M"))
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Answers as a terminal with pictures does, and waits for the frame that has them.
    pub fn offer_pictures(&mut self, width: u16, height: u16) -> &mut Self {
        self.press(&format!("\x1b[6;{height};{width}t\x1b_Gi=31;OK\x1b\\"));
        self.wait_until(|screen| !screen.contains('▄'))
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let process = self.child.process_id().unwrap().to_string();
        let kill = Command::new("sh").args(["-c", r#"kill -s "$0" "$1""#, name, &process]).status();
        assert!(kill.unwrap().success());
        self
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// Takes in what the program writes next. Whether anything came in time.
    pub fn read(&mut self, within: Duration) -> bool {
        let Ok(chunk) = self.output.recv_timeout(within) else { return false };
        self.parser.process(&chunk);
        // A marker may have been cut in two.
        let unread = self.bytes.len().saturating_sub(FRAME_START.len());
        self.bytes.extend(chunk);
        let is_marker = |window: &&[u8]| [FRAME_START, FRAME_END].contains(window);
        let marker = self.bytes[unread..].windows(FRAME_START.len()).rfind(is_marker);
        self.is_mid_frame = marker.map_or(self.is_mid_frame, |it| it == FRAME_START);
        true
    }

    /// False after the deadline, even if the program never stops writing.
    fn read_before(&mut self, deadline: Instant) -> bool {
        deadline.checked_duration_since(Instant::now()).is_some_and(|rest| self.read(rest))
    }

    pub fn wait_until(&mut self, is_ready: impl Fn(&str) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while self.is_mid_frame || !is_ready(&self.text()) {
            assert!(self.read_before(deadline), "gave up waiting at this screen:\n{}", self.text());
        }
        self
    }

    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.contains(text))
    }

    /// Sows the pit under the cursor until the game ends, by two keys so that none seems held down.
    pub fn play_out(&mut self) -> &mut Self {
        let mut before = String::new();
        for key in [" ", "\r"].into_iter().cycle().take(MOST_MOVES) {
            let is_ready = |screen: &str| {
                screen.contains("turn ") || screen.contains("turn:") || screen.contains("rematch")
            };
            before = self.wait_until(|screen| screen != before && is_ready(screen)).text();
            if before.contains("rematch") {
                return self;
            }
            self.press(key);
        }
        panic!("the game does not end:\n{before}")
    }

    /// The exit status, once all the output is in.
    pub fn finish(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        while self.read_before(deadline) {}
        assert!(self.exits(), "the program does not exit:\n{}", self.text());
        self.child.wait().unwrap().exit_code()
    }

    pub fn exits(&mut self) -> bool {
        eventually(|| self.child.try_wait().unwrap().is_some())
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal("KILL");
            self.exits();
        }
    }
}
