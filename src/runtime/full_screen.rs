//! The main loop of the full-screen game: wait for a message, update the app, draw.

use std::io::{self, IsTerminal, Stdout, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, mem, process, thread};

use anyhow::{Result, ensure};
use ratatui::Terminal;
use ratatui::layout::Size;

use super::Files;
use super::backend::AnsiBackend;
use super::colors::detected_colors;
use super::input::{self, Message};
use super::tty::Tty;
use super::workers::Workers;
use crate::app::{Action, App, Event};
use crate::config::Colors;
use crate::text::printable;
use crate::ui::{self, AppView, UiState};

const FRAME: Duration = Duration::from_millis(16);
/// How often an idle game checks that its terminal is still there. SIGHUP does not always come.
const HANG_UP_CHECK: Duration = Duration::from_millis(500);
/// How long the first frame waits to learn whether the menu starts with Continue.
const FIRST_ANSWER: Duration = Duration::from_millis(2);
const SIGNAL_DELIVERY: Duration = Duration::from_millis(50);
/// A flood of input does not keep the screen from being drawn.
const MOST_MESSAGES_A_FRAME: usize = 100;
/// Columns and rows beyond this stay blank, so that an absurd size cannot exhaust the memory.
const LARGEST: (u16, u16) = (1000, 300);

pub fn full_screen(app: App, files: Files) -> Result<()> {
    let is_dumb = env::var("TERM").is_ok_and(|term| term == "dumb");
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb,
        "the full-screen game needs a terminal; to play line by line, use `mancala play --plain`"
    );
    let (sender, messages) = mpsc::channel();
    let workers = Workers::start(files, sender.clone());
    let tty = Tty::take()?;
    input::listen(sender)?;
    let detected_colors = detected_colors();
    let mut session = Session {
        app,
        workers,
        tty,
        terminal: Terminal::new(AnsiBackend::new(io::stdout(), detected_colors))?,
        ui: UiState::default(),
        detected_colors,
        hovered: None,
        began: Instant::now(),
        is_stale: true,
        is_visible: true,
        has_lost_terminal: false,
        ending: None,
    };
    let outcome = session.run(&messages);

    let Session { mut app, workers, tty, ending, .. } = session;
    drop(tty);
    workers.finish();
    for message in messages.try_iter() {
        if let Message::App(event) = message {
            app.context.hear_from_disk(event);
        }
    }
    for problem in &app.context.problems {
        let _ = writeln!(io::stderr(), "mancala: {}", printable(problem));
    }
    if let Some(farewell) = app.farewell() {
        let _ = writeln!(io::stdout(), "{farewell}");
    }
    if let Some(Ending::Signal(signal)) = ending {
        process::exit(128 + signal);
    }
    Ok(outcome?)
}

enum Ending {
    Quit,
    Signal(i32),
}

struct Session {
    app: App,
    workers: Workers,
    tty: Tty,
    terminal: Terminal<AnsiBackend<Stdout>>,
    ui: UiState,
    detected_colors: Colors,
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
        let mut wait = if self.app.play().is_some() { Duration::ZERO } else { FIRST_ANSWER };
        while self.ending.is_none() {
            match messages.recv_timeout(wait) {
                Ok(message) => self.handle(message)?,
                Err(_) if !io::stdin().is_terminal() => break,
                Err(_) => {}
            }
            let next_frame = Instant::now() + FRAME;
            for _ in 0..MOST_MESSAGES_A_FRAME {
                let waiting = self.ending.is_none().then(|| messages.try_recv().ok()).flatten();
                let Some(message) = waiting else { break };
                self.handle(message)?;
            }
            if self.ending.is_none() {
                if self.app.is_animating() {
                    self.update(Event::Tick);
                }
                self.draw()?;
            }
            let rest_of_frame = next_frame.saturating_duration_since(Instant::now());
            wait = if self.app.is_animating() { rest_of_frame } else { HANG_UP_CHECK };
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
                self.draw()?;
                let hovered = self.ui.hotspots.hover(at);
                if mem::replace(&mut self.hovered, hovered) != hovered {
                    hovered.into_iter().for_each(|action| self.update(Event::Hover(action)));
                }
            }
            Message::Redraw => self.invalidate()?,
            Message::Suspend { whole_job } => {
                self.tty.suspend(whole_job);
                // `kill %1` wakes us to terminate. Touching the terminal first would stop us again.
                thread::sleep(SIGNAL_DELIVERY);
                self.has_lost_terminal = true;
            }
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
        if !self.workers.perform(effects) {
            self.ending = Some(Ending::Quit);
        }
    }

    fn invalidate(&mut self) -> io::Result<()> {
        self.is_stale = true;
        self.terminal.clear()
    }

    fn draw(&mut self) -> io::Result<()> {
        if mem::take(&mut self.has_lost_terminal) {
            self.tty.take_over()?;
            self.invalidate()?;
        }
        if !self.is_stale {
            return Ok(());
        }
        let (columns, rows) = crossterm::terminal::size()?;
        let size = Size::new(columns.min(LARGEST.0), rows.min(LARGEST.1));
        if ui::fits(size) != self.is_visible {
            self.is_visible = ui::fits(size);
            self.update(Event::Visible(self.is_visible));
        }
        let settings = &self.app.context.settings.display;
        let colors =
            if settings.colors == Colors::Auto { self.detected_colors } else { settings.colors };
        self.tty.set_mouse(settings.mouse)?;
        self.terminal.backend_mut().size = size;
        if mem::replace(&mut self.terminal.backend_mut().colors, colors) != colors {
            self.terminal.clear()?;
        }

        let (view, overflow) = (AppView { app: &self.app, colors }, self.ui.overflow);
        self.terminal
            .draw(|frame| frame.render_stateful_widget(view, frame.area(), &mut self.ui))?;
        self.is_stale = false;
        if self.ui.overflow != overflow {
            self.update(Event::Overflow(self.ui.overflow));
        }
        Ok(())
    }
}
