//! The two threads that do the app's slow work: one thinks, and one uses the disk.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use mancala_tui::cpu::{Cpu, Limit};

use super::Files;
use crate::app::{Chore, Effect, Event, JobId};
use crate::config;
use crate::storage::GameFile;
use crate::task::Task;

struct Job(JobId, Task, Limit);

pub struct Workers {
    jobs: Sender<Job>,
    /// Stops the latest job.
    limit: Limit,
    chores: Sender<Chore>,
    disk: JoinHandle<()>,
}

impl Workers {
    pub fn start<M: From<Event> + Send + 'static>(files: Files, replies: Sender<M>) -> Self {
        // A reply that nobody is left to read is of no further use.
        let reply = move |event: Event| drop(replies.send(event.into()));
        let ((jobs, job_queue), (chores, chore_queue)) = (mpsc::channel(), mpsc::channel());
        let thinker_reply = reply.clone();
        thread::spawn(move || think(job_queue, thinker_reply));
        let disk = thread::spawn(move || {
            let mut written = HashMap::new();
            chore_queue.into_iter().for_each(|chore| do_chore(chore, &files, &mut written, &reply));
        });
        Self { jobs, limit: Limit::none(), chores, disk }
    }

    /// Hands out the work. Returns false if one of the effects was to quit.
    pub fn perform(&mut self, effects: Vec<Effect>) -> bool {
        let mut goes_on = true;
        for effect in effects {
            match effect {
                Effect::Think(id, task) => {
                    self.limit.stop();
                    self.limit = Limit::none();
                    self.jobs.send(Job(id, task, self.limit.clone())).expect("the CPU is running");
                }
                Effect::Stop => self.limit.stop(),
                Effect::Disk(chore) => self.chores.send(chore).expect("the disk is running"),
                Effect::Quit => goes_on = false,
            }
        }
        goes_on
    }

    /// Waits until everything is on the disk. The CPU's work is abandoned.
    pub fn finish(self) {
        self.limit.stop();
        drop(self.chores);
        self.disk.join().expect("the disk thread does not panic");
    }
}

fn think(jobs: Receiver<Job>, reply: impl Fn(Event)) {
    let mut cpu = Cpu::new(Default::default());
    for Job(id, task, limit) in jobs.into_iter().filter(|Job(.., limit)| !limit.is_reached()) {
        if cpu.rules() != task.rules() {
            cpu = Cpu::new(task.rules());
        }
        let outcome = task.run(&mut cpu, &limit, |answer| reply(Event::Answer(id, answer)));
        outcome.expect("screens ask only about games that are not over");
    }
}

/// `written` has the file of each game that was saved, by the number of its ticket.
fn do_chore(
    chore: Chore,
    files: &Files,
    written: &mut HashMap<u64, GameFile>,
    reply: impl Fn(Event),
) {
    let Files { settings: path, archive } = files;
    let report = |what: &str, outcome: anyhow::Result<()>| {
        if let Err(error) = outcome {
            reply(Event::Problem(format!("Cannot save {what}: {error:#}")));
        }
    };
    match chore {
        Chore::SaveGame(ticket, saved) => {
            // A file's name differs each time. Without it, the same problem is reported once.
            let folder = archive.games.display();
            let explain = |error: anyhow::Error| {
                format!("Cannot save the game in {folder}: {}. Play goes on.", error.root_cause())
            };
            let file = archive.save(written.get(&ticket.number).or(ticket.origin.as_ref()), &saved);
            let outcome = file.map(|file| drop(written.insert(ticket.number, file)));
            reply(Event::Saved(outcome.map_err(explain)));
        }
        Chore::SaveSettings(settings, keys) => {
            report("the settings", config::save(path, &settings, keys));
        }
        Chore::MarkLessonDone(id) => report("your progress", archive.mark_lesson_done(id)),
        Chore::FindUnfinished => {
            let (entry, problems) = archive.latest_unfinished();
            for problem in problems {
                reply(Event::Problem(format!("Cannot open {problem}")));
            }
            reply(Event::Unfinished(entry));
        }
        Chore::ListGames => reply(Event::Listing(archive.entries().collect())),
    }
}
