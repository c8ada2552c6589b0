//! Borrowing the terminal, and giving it back whatever happens.

use std::io::{self, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, process};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode,
    enable_raw_mode,
};
use crossterm::{cursor, execute};

/// The status of a Rust program that has panicked.
const PANICKED: i32 = 101;

/// Global, because the panic hook may run on any thread.
static IS_BORROWED: AtomicBool = AtomicBool::new(false);

/// Holds the terminal until it is dropped.
pub struct Tty {
    has_mouse: bool,
}

impl Tty {
    pub fn take() -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // Holding the lock keeps the main thread from drawing over the report.
            let _output = stdout().lock();
            give_back();
            report(info);
            process::exit(PANICKED);
        }));
        let mut terminal = Self { has_mouse: false };
        terminal.take_over()?;
        Ok(terminal)
    }

    /// Also after a shell has had the terminal and reset its modes.
    pub fn take_over(&mut self) -> io::Result<()> {
        disable_raw_mode()?;
        IS_BORROWED.store(true, Ordering::SeqCst);
        enable_raw_mode()?;
        self.has_mouse = false;
        execute!(
            stdout(),
            EnterAlternateScreen,
            cursor::Hide,
            DisableLineWrap,
            EnableBracketedPaste
        )
    }

    pub fn set_mouse(&mut self, is_on: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.has_mouse, is_on), is_on) {
            (false, true) => execute!(stdout(), EnableMouseCapture),
            (true, false) => execute!(stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// Stops this process, or its whole job as Ctrl-Z does, and returns when it is continued.
    /// The terminal is then the shell's, until `take_over`.
    #[cfg(unix)]
    #[expect(unsafe_code, reason = "no safe call stops a job the way a terminal does")]
    pub fn suspend(&mut self, whole_job: bool) {
        give_back();
        // Unlike SIGSTOP, SIGTSTP is ignored where there is no shell to continue us.
        // SAFETY: all-zero bytes are a valid `sigaction`, with the default handler. The pointers
        // are to live locals, and the handler that is put back is the one that was taken out.
        unsafe {
            let (default, mut ours) = (std::mem::zeroed(), std::mem::zeroed());
            libc::sigaction(libc::SIGTSTP, &default, &mut ours);
            libc::kill(if whole_job { 0 } else { libc::getpid() }, libc::SIGTSTP);
            libc::sigaction(libc::SIGTSTP, &ours, std::ptr::null_mut());
        }
    }

    #[cfg(not(unix))]
    pub fn suspend(&mut self, _whole_job: bool) {}
}

impl Drop for Tty {
    fn drop(&mut self) {
        give_back();
    }
}

/// Failures are ignored: the terminal may be gone.
fn give_back() {
    if IS_BORROWED.swap(false, Ordering::SeqCst) {
        let _ = execute!(stdout(), DisableMouseCapture);
        let _ = execute!(stdout(), DisableBracketedPaste, SetAttribute(Attribute::Reset));
        let _ = execute!(stdout(), EnableLineWrap, LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;
    use std::{env, thread};

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const CHILD: &str = "MANCALA_TEST_CHILD";

    /// Runs itself again in a pseudo-terminal, where it panics.
    #[test]
    fn a_panic_on_another_thread_gives_the_terminal_back() {
        if env::var_os(CHILD).is_some() {
            let mut terminal = Tty::take().unwrap();
            terminal.set_mouse(true).unwrap();
            thread::spawn(|| panic!("a worker failed"));
            loop {
                thread::park();
            }
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pty.master.get_termios();
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_on_another_thread"]);
        command.env(CHILD, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        pty.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();

        let mut parser = vt100::Parser::default();
        parser.process(&output);
        let screen = parser.screen();
        assert_eq!(child.wait().unwrap().exit_code(), PANICKED as u32);
        assert!(screen.contents().contains("a worker failed"));
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(pty.master.get_termios(), modes);
    }
}
