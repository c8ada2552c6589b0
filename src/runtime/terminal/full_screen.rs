//! The main loop of the full-screen game: wait for a message, update the app, draw.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, mem, process, thread};

use anyhow::{Result, ensure};
use ratatui::Terminal;
use ratatui::layout::Size;

use super::backend::AnsiBackend;
use super::capabilities::{Capabilities, Characters};
use super::clipboard::Clipboard;
use super::graphics::{Graphics, Protocols};
use super::input::{self, Message};
use super::output::Output;
use super::title;
use super::tty::{self, FOREGROUND_CHECK, STALL, Tty};
use crate::app::{Action, App, Effect, Event};
use crate::runtime::disk::{Files, today};
use crate::runtime::workers::Workers;
use crate::settings::Colors;
use crate::text::printable;
use crate::ui::{self, AppView, UiState};

const FRAME: Duration = Duration::from_millis(16);
const CLOCK_TICK: Duration = Duration::from_millis(50);
/// How often an idle game checks that its terminal is still there. SIGHUP does not always come.
const HANG_UP_CHECK: Duration = Duration::from_millis(500);
/// How long the first frame waits to learn whether the menu starts with Continue, or has pictures.
const FIRST_ANSWER: Duration = Duration::from_millis(2);
/// A flood of input does not keep the screen from being drawn.
const MOST_MESSAGES_A_FRAME: usize = 100;
/// Columns and rows beyond this stay blank, so that an absurd size cannot exhaust the memory.
const LARGEST: (u16, u16) = (1000, 300);
/// For a terminal that reports no size, as on a serial line.
const USUAL: (u16, u16) = (80, 24);

pub fn full_screen(mut app: App, files: Files) -> Result<()> {
    let is_dumb = env::var("TERM").is_ok_and(|term| term == "dumb");
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb,
        "the full-screen game needs a terminal; to play line by line, use `mancala play --plain`"
    );
    let (sender, messages) = mpsc::channel();
    let workers = Workers::start(files, sender.clone());
    let output = Output::start();
    let tty = Tty::take(output.clone())?;
    input::listen(sender)?;
    let capabilities = Capabilities::detect();
    app.context.settings.display.ascii |= capabilities.characters == Characters::Ascii;
    let mut session = Session {
        app,
        workers,
        tty,
        terminal: Terminal::new(AnsiBackend::new(output.clone(), capabilities.colors))?,
        output,
        ui: UiState::default(),
        graphics: Graphics::default(),
        clipboard: Clipboard::default(),
        capabilities,
        title: None,
        suspension: None,
        hovered: None,
        began: Instant::now(),
        is_stale: true,
        is_visible: true,
        has_lost_terminal: false,
        ending: None,
    };
    let outcome = session.run(&messages).and_then(|()| session.hear_out(&messages));
    session.update(Event::Quit);

    let Session { mut app, workers, tty, output, ending, .. } = session;
    drop(tty);
    let mut signal = if let Some(Ending::Signal(signal)) = ending { Some(signal) } else { None };
    workers.finish(&mut app, || {
        let mut events = Vec::new();
        for message in messages.try_iter() {
            match message {
                Message::App(event) => events.push(event),
                Message::Terminate(late) => signal = signal.or(late),
                _ => {}
            }
        }
        events
    });
    let last_words = say_last_words(&app, output);
    if let Some(signal) = wait_unless_stalled_and_killed(&last_words, &messages, signal) {
        process::exit(128 + signal);
    }
    Ok(outcome?)
}

/// On a thread, because the terminal may never take them. The channel closes once they are said.
fn say_last_words(app: &App, output: Output) -> Receiver<()> {
    let problems = app.context.notices.problems.clone();
    let farewell = app.farewell();
    let (speaking, said) = mpsc::channel();
    thread::spawn(move || {
        while !output.drains_within(STALL) {}
        for problem in problems {
            let _ = writeln!(io::stderr(), "mancala: {}", printable(&problem));
        }
        if let Some(farewell) = farewell {
            let _ = writeln!(io::stdout(), "{farewell}");
        }
        drop(speaking);
    });
    said
}

/// A slow terminal gets all the time that it needs, until a signal asks for the end.
/// Returns that signal.
fn wait_unless_stalled_and_killed(
    last_words: &Receiver<()>,
    messages: &Receiver<Message>,
    mut signal: Option<i32>,
) -> Option<i32> {
    while last_words.recv_timeout(STALL) == Err(RecvTimeoutError::Timeout) && signal.is_none() {
        signal = messages.try_iter().find_map(|message| match message {
            Message::Terminate(signal) => signal,
            _ => None,
        });
    }
    signal
}

enum Ending {
    Quit,
    Signal(i32),
}

struct Session {
    app: App,
    workers: Workers,
    tty: Tty,
    terminal: Terminal<AnsiBackend<Output>>,
    output: Output,
    ui: UiState,
    graphics: Graphics,
    clipboard: Clipboard,
    capabilities: Capabilities,
    /// The window's, unless it has the user's own.
    title: Option<String>,
    /// Whether to stop the whole job, if a suspension was asked for.
    suspension: Option<bool>,
    hovered: Option<Action>,
    began: Instant,
    /// Whether the app has changed since it was drawn.
    is_stale: bool,
    is_visible: bool,
    has_lost_terminal: bool,
    ending: Option<Ending>,
}

impl Session {
    fn run(&mut self, messages: &Receiver<Message>) -> io::Result<()> {
        self.update(Event::Tick);
        let has_asked = self.ask_for_pictures()?;
        let mut wait = if self.app.game_screen().is_some() && !has_asked {
            Duration::ZERO
        } else {
            FIRST_ANSWER
        };
        while self.ending.is_none() {
            match messages.recv_timeout(wait) {
                Ok(message) => self.handle(message)?,
                Err(_) if !io::stdin().is_terminal() => break,
                Err(_) => {}
            }
            let next_frame = Instant::now() + FRAME;
            for _ in 0..MOST_MESSAGES_A_FRAME {
                if self.ending.is_some() || self.suspension.is_some() {
                    break;
                }
                let Ok(message) = messages.try_recv() else { break };
                self.handle(message)?;
            }
            if let Some(whole_job) = self.suspension.take() {
                self.hear_out(messages)?;
                self.suspend(whole_job);
            }
            if self.ending.is_none() {
                self.follow_the_date();
                if self.app.is_animating() || self.app.keeps_time() {
                    self.update(Event::Tick);
                }
                // A slow terminal gets fewer frames, not a backlog of them.
                if self.is_ready_for_a_frame(FRAME) {
                    self.draw()?;
                }
            }
            let rest_of_frame = next_frame.saturating_duration_since(Instant::now());
            wait = if self.has_lost_terminal {
                FOREGROUND_CHECK
            } else if self.app.is_animating() || self.is_stale {
                rest_of_frame
            } else if self.app.keeps_time() {
                CLOCK_TICK
            } else {
                HANG_UP_CHECK
            };
        }
        Ok(())
    }

    fn handle(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::App(event) => self.update(event),
            Message::Click(at) => {
                self.draw()?;
                self.update(Event::Click(self.ui.hotspots.click(at), at.into()));
            }
            Message::Motion(at) => {
                if self.is_ready_for_a_frame(Duration::ZERO) {
                    self.draw()?;
                }
                let hovered = self.ui.hotspots.hover(at);
                let is_new = hovered != self.hovered;
                self.hovered = hovered;
                if is_new && let Some(action) = hovered {
                    self.update(Event::Hover(action));
                }
            }
            Message::Reply(reply) if self.graphics.hear(&reply) => self.invalidate()?,
            Message::Reply(_) => {}
            Message::Redraw => self.invalidate()?,
            Message::Suspend { whole_job } => self.suspension = Some(whole_job),
            Message::Continued => self.has_lost_terminal = true,
            Message::Terminate(signal) => {
                self.ending = Some(signal.map_or(Ending::Quit, Ending::Signal));
            }
        }
        Ok(())
    }

    fn update(&mut self, event: Event) {
        let effects = self.app.update(event, self.began.elapsed());
        self.is_stale = true;
        for effect in self.workers.perform(effects) {
            match effect {
                Effect::Copy(text) => {
                    let request = self.clipboard.copy(text);
                    self.send(request.as_deref().unwrap_or_default());
                    self.update(Event::Copied { is_sure: request.is_none() });
                }
                Effect::Bell => self.send("\x07"),
                Effect::Title(title) => {
                    self.send(&title::change(self.title.as_deref(), title.as_deref()));
                    self.title = title;
                }
                Effect::Quit => {
                    self.ending.get_or_insert(Ending::Quit);
                }
                _ => {}
            }
        }
    }

    fn follow_the_date(&mut self) {
        if self.app.context.progress.achievements.as_ref().is_some_and(|it| it.today != today()) {
            self.update(Event::Today(today()));
        }
    }

    fn set_visible(&mut self, is_visible: bool) {
        if self.is_visible != is_visible {
            self.is_visible = is_visible;
            self.update(Event::Visible(is_visible));
        }
    }

    fn invalidate(&mut self) -> io::Result<()> {
        self.is_stale = true;
        self.terminal.clear()
    }

    fn wanted_protocols(&self) -> Protocols {
        let display = &self.app.context.settings.display;
        let colors =
            if display.colors == Colors::Auto { self.capabilities.colors } else { display.colors };
        if display.ascii || colors == Colors::None {
            return Protocols::default();
        }
        self.capabilities.protocols(display.pictures)
    }

    fn ask_for_pictures(&mut self) -> io::Result<bool> {
        let has_asked = self.graphics.want(self.wanted_protocols(), &mut self.output)?;
        if has_asked {
            self.output.flush()?;
            self.invalidate()?;
        }
        Ok(has_asked)
    }

    /// Waits for the terminal's last answers before the shell gets the keyboard.
    fn hear_out(&mut self, messages: &Receiver<Message>) -> io::Result<()> {
        while let Some(patience) = self.graphics.patience()
            && !matches!(self.ending, Some(Ending::Signal(_)))
            && let Ok(message) = messages.recv_timeout(patience)
        {
            self.handle(message)?;
        }
        Ok(())
    }

    fn suspend(&mut self, whole_job: bool) {
        self.send(&title::change(self.title.as_deref(), None));
        self.tty.suspend(whole_job);
        self.has_lost_terminal = true;
        self.send(&title::change(None, self.title.as_deref()));
    }

    /// A terminal that is gone will be noticed by the next frame.
    fn send(&mut self, command: &str) {
        let _ = self.output.write_all(command.as_bytes());
        let _ = self.output.flush();
    }

    fn is_ready_for_a_frame(&self, patience: Duration) -> bool {
        self.graphics.is_ready() && self.output.drains_within(patience)
    }

    fn draw(&mut self) -> io::Result<()> {
        if self.has_lost_terminal {
            if tty::is_in_background() {
                self.set_visible(false);
                return Ok(());
            }
            self.has_lost_terminal = false;
            self.graphics.forget_questions();
            self.tty.take_over()?;
            self.invalidate()?;
        }
        if !self.is_stale {
            return Ok(());
        }
        self.ask_for_pictures()?;
        let (size, pixels) = window_size()?;
        let cell = self.graphics.start_frame(size, pixels);
        self.set_visible(ui::fits(size));
        let settings = &self.app.context.settings.display;
        let colors = match settings.colors {
            Colors::Auto if cell.is_some() => Colors::Full,
            Colors::Auto => self.capabilities.colors,
            colors => colors,
        };
        let has_mouse = settings.mouse;
        let backend = self.terminal.backend_mut();
        if (backend.size, backend.colors) != (size, colors) {
            backend.size = size;
            backend.colors = colors;
            self.terminal.autoresize()?;
            self.terminal.clear()?;
        }
        let backend = self.terminal.backend_mut();
        if mem::take(&mut backend.was_cleared) {
            self.graphics.start_over(&mut backend.bytes)?;
        }
        let view = AppView { app: &self.app, colors, cell, has_seams: self.capabilities.has_seams };
        let scrolling = (self.ui.overflow, self.ui.first_row);
        let was_upright = self.ui.is_upright();
        self.terminal.draw(|frame| {
            frame.render_stateful_widget(view, frame.area(), &mut self.ui);
            if self.capabilities.characters == Characters::Console {
                ui::reduce_to_console_font(frame.buffer_mut());
            }
            self.graphics.compose(mem::take(&mut self.ui.pictures), frame.buffer_mut());
        })?;
        self.tty.set_mouse(has_mouse && !self.ui.has_line_to_select)?;
        let backend = self.terminal.backend_mut();
        self.graphics.show(&mut backend.bytes)?;
        backend.send_frame(self.ui.focus)?;
        self.is_stale = false;
        if self.ui.is_upright() != was_upright {
            self.update(Event::Upright(!was_upright));
        }
        if (self.ui.overflow, self.ui.first_row) != scrolling {
            self.update(Event::Overflow { rows: self.ui.overflow, first_row: self.ui.first_row });
        }
        Ok(())
    }
}

/// In cells, and in pixels if the system knows them.
fn window_size() -> io::Result<(Size, Size)> {
    let (columns, rows) = crossterm::terminal::size()?;
    let pixels =
        crossterm::terminal::window_size().map_or(Size::ZERO, |it| Size::new(it.width, it.height));
    let side =
        |reported: u16, usual, largest| if reported == 0 { usual } else { reported.min(largest) };
    Ok((Size::new(side(columns, USUAL.0, LARGEST.0), side(rows, USUAL.1, LARGEST.1)), pixels))
}
