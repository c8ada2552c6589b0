//! Progress on standard error, and Ctrl-C as a way to stop early.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{FormattedDuration, HumanCount, ProgressBar, ProgressStyle};
use mancala_tui::cpu::{Limit, Progress};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::output::note;

const TICK: Duration = Duration::from_millis(100);
/// Where there is no terminal, a long search writes a line this often.
const LOG_EVERY: Duration = Duration::from_secs(30);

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

    /// Runs `search`, shows how far it has come, and stops `limit` on Ctrl-C. Another thread calls
    /// `meanwhile` several times a second.
    pub fn over<T>(
        &self,
        limit: &Limit,
        shows_bounds: bool,
        meanwhile: impl FnMut() + Send,
        search: impl FnOnce() -> T,
    ) -> T {
        let (running, finished) = mpsc::channel();
        self.is_idle.store(false, SeqCst);
        let result = thread::scope(|scope| {
            scope.spawn(move || self.spin(limit, shows_bounds, meanwhile, &finished));
            // Dropping this ends the spinner, even if the search panics.
            let _running = running;
            search()
        });
        self.is_idle.store(true, SeqCst);
        result
    }

    fn spin(
        &self,
        limit: &Limit,
        shows_bounds: bool,
        mut meanwhile: impl FnMut(),
        finished: &Receiver<()>,
    ) {
        let template = "{spinner} {msg}\n  {human_pos} positions in {elapsed_precise}{prefix}.\n  \
                        Ctrl-C gives the best so far.";
        let spinner = styled(ProgressBar::no_length(), template);
        let mut last_logged = Instant::now();
        while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let activity = activity(limit.progress());
            let bounds = match limit.bounds() {
                Some([least, most]) if shows_bounds => format!(", proved {least:+} to {most:+}"),
                _ => String::new(),
            };
            if spinner.is_hidden() && last_logged.elapsed() >= LOG_EVERY {
                let nodes = HumanCount(limit.nodes());
                let time = FormattedDuration(spinner.elapsed());
                note(&format!("{activity} {nodes} positions in {time}{bounds}."));
                last_logged = Instant::now();
            }
            spinner.set_position(limit.nodes());
            spinner.set_prefix(bounds);
            spinner.set_message(activity);
            if self.was_interrupted() {
                limit.stop();
            }
            meanwhile();
        }
        spinner.finish_and_clear();
    }
}

/// A sentence on what the search is doing.
fn activity(progress: Option<Progress>) -> String {
    let Some(Progress { side, margin, is_proof, settled, tabling, .. }) = progress else {
        return "Looking ahead.".into();
    };
    let verb = if is_proof { "Proving" } else { "Guessing" };
    let mut text = format!("{verb} whether {side:?} gets {margin:+} or more");
    if settled > 0.0 {
        text += &format!(": {:.0}% settled", (100.0 * settled).floor());
    }
    match tabling {
        Some(stones) => format!("{text}. Tabling {stones}-stone endings."),
        None => format!("{text}."),
    }
}

#[cfg(test)]
mod tests {
    use mancala_tui::cpu::Cpu;
    use mancala_tui::engine::{Game, Position, Rules};

    use super::*;

    #[test]
    fn progress_names_the_question_and_how_much_of_it_is_settled() {
        let limit = Limit::none();
        assert_eq!(activity(limit.progress()), "Looking ahead.");
        let game = Game::new(Rules::default(), Position::start(2).unwrap());
        Cpu::default().decide_in(&game, 4, &limit).unwrap();
        let mut progress = limit.progress().unwrap();
        assert_eq!(activity(Some(progress)), "Proving whether South gets +4 or more.");
        progress.is_proof = false;
        progress.settled = 0.999;
        progress.tabling = Some(28);
        assert_eq!(
            activity(Some(progress)),
            "Guessing whether South gets +4 or more: 99% settled. Tabling 28-stone endings."
        );
    }
}
