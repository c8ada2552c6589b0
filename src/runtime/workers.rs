//! Hands the app's slow work to threads: one thinks, and the others use the disk or the network.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use mancala_tui::cpu::{Cpu, Limit};

use super::Reply;
use super::disk::{Disk, Files};
use super::network::Network;
use crate::app::{App, Effect, Event, JobId};
use crate::coach::Task;

/// How long an exit waits for the disk. It leaves room to be gone within two seconds.
const LONGEST_EXIT: Duration = Duration::from_millis(1500);

pub struct Workers {
    jobs: Sender<(JobId, Task, Limit)>,
    /// Stops the latest job.
    limit: Limit,
    disk: Disk,
    network: Network,
}

impl Workers {
    pub fn start<M: From<Event> + Send + 'static>(files: Files, replies: Sender<M>) -> Self {
        let reply: Reply = Arc::new(move |event: Event| {
            // A reply that nobody is left to read is of no further use.
            let _ = replies.send(event.into());
        });
        let network = Network::new(files.archive.clone(), Arc::clone(&reply));
        let disk = Disk::start(files, Arc::clone(&reply));
        let (jobs, job_queue) = mpsc::channel();
        thread::spawn(move || think(job_queue, &reply));
        Self { jobs, limit: Limit::none(), disk, network }
    }

    /// Hands out the work, and returns the effects that are for the terminal.
    pub fn perform(&mut self, effects: Vec<Effect>) -> Vec<Effect> {
        let mut for_the_terminal = Vec::new();
        for effect in effects {
            match effect {
                Effect::Think(id, task) => {
                    self.limit.stop();
                    self.limit = Limit::none();
                    self.jobs.send((id, task, self.limit.clone())).expect("the CPU is running");
                }
                Effect::Stop => self.limit.stop(),
                Effect::Disk(request) => self.disk.request(request),
                Effect::Line(request) => self.network.request(request),
                other => for_the_terminal.push(other),
            }
        }
        for_the_terminal
    }

    /// For an app that has quit. It waits for the writes, tries again those that failed, and then
    /// lets the last words go to a friend. Scans and the CPU's work are abandoned.
    pub fn finish(mut self, app: &mut App, replies: impl FnOnce() -> Vec<Event>) {
        self.limit.stop();
        let report = self.disk.finish(LONGEST_EXIT);
        for event in replies() {
            let effects = app.update(event, Duration::ZERO);
            self.perform(effects);
        }
        report.tell(&mut app.context);
        self.network.finish();
    }
}

fn think(jobs: Receiver<(JobId, Task, Limit)>, reply: &Reply) {
    let mut cpu = Cpu::default();
    let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    for (id, task, limit) in jobs.into_iter().filter(|(.., limit)| !limit.is_reached()) {
        let threads = task.threads().min(cores);
        if cpu.threads() != threads.get() {
            cpu = cpu.with_threads(threads);
        }
        let within = |time| limit.within(time);
        let outcome = task.run(&mut cpu, &within, |answer| reply(Event::Answer(id, answer)));
        outcome.expect("screens ask only about games that are not over");
    }
}
