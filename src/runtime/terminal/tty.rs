//! Borrowing the terminal, and giving it back whatever happens.

use std::io::{self, Write, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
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

use super::kitty;
use super::output::Output;

/// How often a job in the background looks whether it has the terminal. `fg` may send no signal.
pub const FOREGROUND_CHECK: Duration = Duration::from_millis(100);
/// How long a terminal may hold up a suspension or an exit, before it counts as stalled.
pub const STALL: Duration = Duration::from_millis(500);
/// The status of a Rust program that has panicked.
const PANICKED: i32 = 101;

/// Global, because the panic hook may run on any thread.
static IS_BORROWED: AtomicBool = AtomicBool::new(false);

/// Pictures outlive the screen that they were on, unless they are deleted.
pub static HAS_PICTURES: AtomicBool = AtomicBool::new(false);

/// Holds the terminal until it is dropped.
pub struct Tty {
    output: Output,
    has_mouse: bool,
}

impl Tty {
    pub fn take(output: Output) -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // Holding the lock keeps frames from being drawn over the report.
            let mut output = stdout().lock();
            give_back(&mut output, || {});
            report(info);
            process::exit(PANICKED);
        }));
        let mut terminal = Self { output, has_mouse: false };
        terminal.take_over()?;
        #[cfg(unix)]
        keep_running_in_the_background();
        Ok(terminal)
    }

    /// Sets the modes that the game needs. Call it again after a shell has had the terminal.
    pub fn take_over(&mut self) -> io::Result<()> {
        disable_raw_mode()?;
        IS_BORROWED.store(true, Ordering::SeqCst);
        enable_raw_mode()?;
        self.has_mouse = false;
        execute!(
            self.output,
            EnterAlternateScreen,
            cursor::Hide,
            DisableLineWrap,
            EnableBracketedPaste
        )
    }

    pub fn set_mouse(&mut self, is_on: bool) -> io::Result<()> {
        if self.has_mouse == is_on {
            return Ok(());
        }
        self.has_mouse = is_on;
        if is_on {
            execute!(self.output, EnableMouseCapture)
        } else {
            execute!(self.output, DisableMouseCapture)
        }
    }

    /// Stops this process, or its whole job as Ctrl-Z does, and returns when it is continued.
    /// The terminal is then the shell's, until `take_over`.
    #[cfg(unix)]
    #[expect(unsafe_code, reason = "no safe call stops a job the way a terminal does")]
    pub fn suspend(&mut self, whole_job: bool) {
        self.give_back();
        // Unlike SIGSTOP, SIGTSTP is ignored where there is no shell to continue us.
        // SAFETY: all-zero bytes are a valid `sigaction`, with the default handler. The pointers
        // are to live locals, and the handler that is put back is the one that was taken out.
        unsafe {
            let default = std::mem::zeroed();
            let mut ours = std::mem::zeroed();
            libc::sigaction(libc::SIGTSTP, &default, &mut ours);
            libc::kill(if whole_job { 0 } else { libc::getpid() }, libc::SIGTSTP);
            libc::sigaction(libc::SIGTSTP, &ours, std::ptr::null_mut());
        }
    }

    #[cfg(not(unix))]
    pub fn suspend(&mut self, _whole_job: bool) {}

    fn give_back(&self) {
        give_back(&mut self.output.clone(), || {
            self.output.drains_within(STALL);
        });
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        self.give_back();
    }
}

/// Whether another job has the terminal, as after `bg`.
#[cfg(unix)]
pub fn is_in_background() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|job| job != rustix::process::getpgrp())
}

#[cfg(not(unix))]
pub fn is_in_background() -> bool {
    false
}

/// A job that is stopped for touching the terminal cannot answer `kill`.
#[cfg(unix)]
#[expect(unsafe_code, reason = "a handler would not do: the call would be retried for ever")]
fn keep_running_in_the_background() {
    for signal in [libc::SIGTTIN, libc::SIGTTOU] {
        // SAFETY: ignoring a signal runs no code, and nothing else handles these two.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
}

/// Failures are ignored: the terminal may be gone.
fn give_back(output: &mut impl Write, wait_for_output: impl FnOnce()) {
    let was_borrowed = IS_BORROWED.swap(false, Ordering::SeqCst);
    if !was_borrowed {
        return;
    }
    if HAS_PICTURES.load(Ordering::SeqCst) {
        let _ = output.write_all(kitty::DELETE_ALL.as_bytes());
    }
    let _ = execute!(output, DisableMouseCapture);
    let _ = execute!(output, DisableBracketedPaste, SetAttribute(Attribute::Reset));
    let _ = execute!(output, EnableLineWrap, LeaveAlternateScreen, cursor::Show);
    // The mouse must be off before raw mode ends, or its reports would be echoed.
    wait_for_output();
    if !is_in_background() {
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
            let mut terminal = Tty::take(Output::start()).unwrap();
            terminal.set_mouse(true).unwrap();
            thread::spawn(|| panic!("a worker failed"));
            // The panic ends the process. If it does not, the test fails and does not hang.
            thread::sleep(Duration::from_secs(60));
            return;
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pty.master.get_termios();
        // If cargo runs this test in an emulator, its child needs one too.
        let is_runner = |name: &str| name.starts_with("CARGO_TARGET_") && name.ends_with("_RUNNER");
        let runner = env::vars().find(|(name, _)| is_runner(name)).map(|(_, it)| it.into());
        let program = runner.into_iter().chain([env::current_exe().unwrap().into()]);
        let mut command = CommandBuilder::from_argv(program.collect());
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
