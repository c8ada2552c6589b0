//! A program in a real pseudo-terminal, and the screen that it draws.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::home::{Home, PATIENCE, eventually, program};

/// No game has as many moves as this.
const MOST_MOVES: usize = 1000;
const ASK_FEATURES: &[u8] = b"\x1b[c";
const HAS_SIXEL: &str = "\x1b[?62;4c";
const FRAME_START: &[u8] = b"\x1b[?2026h";
const FRAME_END: &[u8] = b"\x1b[?2026l";

pub struct Pty {
    pub master: Box<dyn MasterPty + Send>,
    pub child: Box<dyn Child + Send + Sync>,
    pub parser: vt100::Parser,
    /// Everything that the program has written.
    pub bytes: Vec<u8>,
    is_mid_frame: bool,
    has_sixel: bool,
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
    // No test may touch the real clipboard.
    command.env("SSH_TTY", "/dev/null");
    for name in [
        "TMUX",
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

fn read_on_a_thread(mut reader: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, chunks) = mpsc::channel();
    thread::spawn(move || {
        let mut chunk = [0; 1 << 16];
        while let Ok(length @ 1..) = reader.read(&mut chunk) {
            let _ = sender.send(chunk[..length].to_vec());
        }
    });
    chunks
}

/// Writing directly would wait for ever on a program that has stopped reading.
fn write_on_a_thread(mut writer: impl Write + Send + 'static) -> Sender<String> {
    let (keyboard, presses) = mpsc::channel::<String>();
    thread::spawn(move || {
        for keys in presses {
            let _ = writer.write_all(keys.as_bytes());
        }
    });
    keyboard
}

impl Pty {
    pub fn start(home: &Home, arguments: &str) -> Self {
        Self::spawn(command(home, program(), arguments))
    }

    pub fn spawn(command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        Self {
            output: read_on_a_thread(pair.master.try_clone_reader().unwrap()),
            keyboard: write_on_a_thread(pair.master.take_writer().unwrap()),
            master: pair.master,
            child,
            parser: vt100::Parser::default(),
            bytes: Vec::new(),
            is_mid_frame: false,
            has_sixel: false,
        }
    }

    /// As one burst.
    pub fn send(&mut self, bytes: &str) -> &mut Self {
        self.keyboard.send(bytes.to_owned()).unwrap();
        self
    }

    /// Plain keys are kept apart by an empty paste, or they would come together.
    /// A pause would not do, since a busy machine may read them all at once.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        if keys.contains(['\x1b', '\x1a']) {
            return self.send(keys);
        }
        self.send(&String::from_iter(keys.chars().map(|key| format!("{key}\x1b[200~\x1b[201~"))))
    }

    pub fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.text();
        for (row, line) in (1..).zip(screen.lines()) {
            if let Some(start) = line.find(text) {
                let column = line[..start].chars().count() + 1;
                return self.press(&format!("\x1b[<0;{column};{row}M"));
            }
        }
        panic!("{text:?} is not on this screen:\n{screen}")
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

    /// The same for a terminal with sixel, which goes on answering.
    pub fn offer_sixel(&mut self, width: u16, height: u16) -> &mut Self {
        self.has_sixel = true;
        self.press(&format!("\x1b[6;{height};{width}t{HAS_SIXEL}"));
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

    /// Takes in what the program writes next, and says whether anything came in time.
    pub fn read(&mut self, within: Duration) -> bool {
        let Ok(chunk) = self.output.recv_timeout(within) else { return false };
        self.parser.process(&chunk);
        // A marker may have been cut in two.
        let unread = self.bytes.len().saturating_sub(FRAME_START.len());
        let unanswered = self.bytes.len().saturating_sub(ASK_FEATURES.len() - 1);
        self.bytes.extend(chunk);
        if self.has_sixel {
            let windows = self.bytes[unanswered..].windows(ASK_FEATURES.len());
            self.send(&HAS_SIXEL.repeat(windows.filter(|it| *it == ASK_FEATURES).count()));
        }
        let is_marker = |window: &&[u8]| [FRAME_START, FRAME_END].contains(window);
        if let Some(last) = self.bytes[unread..].windows(FRAME_START.len()).rfind(is_marker) {
            self.is_mid_frame = last == FRAME_START;
        }
        true
    }

    /// False after the deadline, even if the program never stops writing.
    fn read_before(&mut self, deadline: Instant) -> bool {
        let Some(rest) = deadline.checked_duration_since(Instant::now()) else { return false };
        self.read(rest)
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

    /// Sows the pit under the cursor until the game ends. Two keys take turns, so that neither
    /// seems held down.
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
