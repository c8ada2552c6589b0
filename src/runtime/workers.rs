//! The threads that do the app's slow work: one thinks, and the others use the disk or the network.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use mancala_tui::cpu::{Cpu, Limit};

use super::disk::{Disk, Files, FinalReport};
use super::network::Link;
use crate::app::{Effect, Event, JobId};
use crate::coach::Task;

/// How long an exit waits for the disk. It leaves room to be gone within two seconds.
const LONGEST_EXIT: Duration = Duration::from_millis(1500);

pub struct Workers {
    jobs: Sender<(JobId, Task, Limit)>,
    /// Stops the latest job.
    limit: Limit,
    disk: Disk,
    link: Link,
}

impl Workers {
    pub fn start<M: From<Event> + Send + 'static>(files: Files, replies: Sender<M>) -> Self {
        // A reply that nobody is left to read is of no further use.
        let reply = move |event: Event| drop(replies.send(event.into()));
        let disk = Disk::start(files, Arc::new(reply.clone()));
        let link = Link::new(Arc::new(reply.clone()));
        let (jobs, job_queue) = mpsc::channel();
        thread::spawn(move || think(job_queue, reply));
        Self { jobs, limit: Limit::none(), disk, link }
    }

    /// Hands out the work. Returns false if one of the effects was to quit.
    pub fn perform(&mut self, effects: Vec<Effect>) -> bool {
        let mut goes_on = true;
        for effect in effects {
            match effect {
                Effect::Think(id, task) => {
                    self.limit.stop();
                    self.limit = Limit::none();
                    self.jobs.send((id, task, self.limit.clone())).expect("the CPU is running");
                }
                Effect::Stop => self.limit.stop(),
                Effect::Disk(request) => self.disk.request(request),
                Effect::Link(request) => self.link.request(request),
                // The terminal does that.
                Effect::Copy(_) => {}
                Effect::Quit => goes_on = false,
            }
        }
        goes_on
    }

    /// Waits for the writes, and tries again those that failed. Scans and the CPU's work are
    /// abandoned.
    pub fn finish(self) -> FinalReport {
        self.limit.stop();
        self.link.finish();
        self.disk.finish(LONGEST_EXIT)
    }
}

fn think(jobs: Receiver<(JobId, Task, Limit)>, reply: impl Fn(Event)) {
    let mut cpu = Cpu::new(Default::default());
    for (id, task, limit) in jobs.into_iter().filter(|(.., limit)| !limit.is_reached()) {
        let outcome = task
            .run(&mut cpu, &|time| limit.within(time), |answer| reply(Event::Answer(id, answer)));
        outcome.expect("screens ask only about games that are not over");
    }
}
