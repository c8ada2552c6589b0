//! Progress on standard error, shown only on a terminal, and Ctrl-C as a way to stop early.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use mancala_tui::cpu::Limit;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

const TICK: Duration = Duration::from_millis(100);

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    bar.with_style(ProgressStyle::with_template(template).expect("the templates here are valid"))
}

pub fn bar(length: u64, things: &str) -> ProgressBar {
    styled(ProgressBar::new(length), &format!("{{bar:30}} {{pos}}/{{len}} {things}, {{elapsed}}"))
}

/// Watches over searches. Between them, Ctrl-C ends the program as usual.
pub struct Watch {
    is_idle: Arc<AtomicBool>,
    interrupted: Arc<AtomicBool>,
}

impl Watch {
    pub fn new() -> Result<Self> {
        let watch = Self { is_idle: Arc::new(true.into()), interrupted: Arc::default() };
        flag::register_conditional_default(SIGINT, Arc::clone(&watch.is_idle))?;
        flag::register(SIGINT, Arc::clone(&watch.interrupted))?;
        Ok(watch)
    }

    pub fn was_interrupted(&self) -> bool {
        self.interrupted.load(SeqCst)
    }

    /// Runs `search`, shows how far it has come, and stops `limit` on Ctrl-C.
    pub fn over<T>(&self, limit: &Limit, shows_bounds: bool, search: impl FnOnce() -> T) -> T {
        let (running, finished) = mpsc::channel();
        self.is_idle.store(false, SeqCst);
        let result = thread::scope(|scope| {
            scope.spawn(move || self.spin(limit, shows_bounds, &finished));
            // Dropping this ends the spinner, even if the search panics.
            let _running = running;
            search()
        });
        self.is_idle.store(true, SeqCst);
        result
    }

    fn spin(&self, limit: &Limit, shows_bounds: bool, finished: &Receiver<()>) {
        let template =
            "{spinner} {human_pos} positions, {elapsed}{msg}. Ctrl-C gives the best so far.";
        let spinner = styled(ProgressBar::no_length(), template);
        while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            spinner.set_position(limit.nodes());
            if shows_bounds && let Some([least, most]) = limit.bounds() {
                spinner.set_message(format!(", proved {least:+} to {most:+}"));
            }
            if self.was_interrupted() {
                limit.stop();
            }
        }
        spinner.finish_and_clear();
    }
}
