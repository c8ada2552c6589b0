//! Past games.

use std::path::PathBuf;

use super::controller::{Controller, scrolled};
use super::route::{Next, Route};
use crate::app::context::Context;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, StudyAction};
use crate::app::message::DiskRequest;
use crate::model::{Aid, Answer, Task};
use crate::progress::Results;
use crate::progress::accuracy::AccuracyJob;
use crate::storage::{Entry, Listing};

/// This many games from the chosen one are graded, if they were not.
const GRADED_AHEAD: usize = 8;

#[derive(Default)]
pub struct PastGames {
    /// From the one played last, once the disk has answered.
    pub listing: Option<Listing>,
    pub results: Results,
    pub chosen: usize,
    /// The file that was opened, which the cursor stays on wherever play has moved it.
    opened: Option<PathBuf>,
    /// Each with the row that it had, from the first deleted.
    pub deleted: Vec<(usize, Entry)>,
    accuracy_job: AccuracyJob,
}

impl PastGames {
    fn entry(&self) -> Option<&Entry> {
        self.listing.as_ref()?.get(self.chosen)?.as_ref().ok()
    }

    fn open(&mut self, action: Action, context: &mut Context) -> Next {
        let Some(entry) = self.entry().cloned() else { return Next::Stay };
        self.opened = Some(entry.file.path().into());
        if action == Action::Confirm && entry.saved.is_under_way() {
            return Next::open(Route::Play(context.reopen(&entry).into()));
        }
        let Entry { mut saved, file, .. } = entry;
        if saved.is_under_way()
            && saved.tags.is_empty()
            && !saved.assistance.aids.contains(&Aid::Hint)
        {
            saved.assistance.note_aid(Aid::Hint);
            let id = context.id(Some(file));
            context.save_game(id, saved.clone());
            context.look_for_unfinished();
        }
        Next::open(Route::Review { saved, is_playing: action == Action::Replay })
    }

    fn delete(&mut self, context: &mut Context) {
        let Some((entry, mut listing)) = self.entry().cloned().zip(self.listing.take()) else {
            return;
        };
        drop(listing.remove(self.chosen));
        context.request(DiskRequest::DeleteGame(entry.file.clone()));
        context.look_for_unfinished();
        self.deleted.push((self.chosen, entry));
        self.show(listing);
    }

    fn restore(&mut self, context: &mut Context) {
        let Some(mut listing) = self.listing.take() else { return };
        if let Some((row, entry)) = self.deleted.pop() {
            context.request(DiskRequest::RestoreGame(entry.file.clone()));
            context.look_for_unfinished();
            self.chosen = row.min(listing.len());
            listing.insert(self.chosen, Ok(entry));
        }
        self.show(listing);
    }
}

impl Controller for PastGames {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let undo = (!self.deleted.is_empty()).then_some(UNDELETE);
        let for_entry: &[Binding] = match self.entry() {
            Some(entry) if entry.saved.is_under_way() => &[CONTINUE, REVIEW, DELETE, WATCH, TURN],
            Some(_) => &[REVIEW_CHOSEN, DELETE, WATCH, TURN],
            None => &[],
        };
        [undo.as_slice(), for_entry, &[CHOOSE, HELP, BACK, QUIT]].concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let count = self.listing.as_ref().map_or(0, Vec::len);
        match action {
            Action::Back => return Next::Close,
            Action::Scroll(step) => self.chosen = scrolled(self.chosen, step, count),
            Action::Open(row) if row == self.chosen => return self.open(Action::Confirm, context),
            Action::Open(row) if row < count => self.chosen = row,
            Action::Confirm | Action::Study(StudyAction::Review) | Action::Replay => {
                return self.open(action, context);
            }
            Action::Study(StudyAction::Delete) if self.entry().is_some() => self.delete(context),
            Action::Undo => self.restore(context),
            _ => {}
        }
        Next::Stay
    }

    fn enter(&mut self, context: &mut Context) {
        // Until the disk answers, an entry could be older than its file.
        self.listing = None;
        context.request(DiskRequest::ListGames);
        context.request(DiskRequest::ReadNotes);
    }

    fn proceed(&mut self, context: &mut Context) -> Next {
        let ahead = self.listing.iter().flatten().skip(self.chosen).take(GRADED_AHEAD);
        let games = ahead.flatten().map(|entry| &entry.saved);
        if let Some(note) = self.accuracy_job.proceed(games, context.progress.totals.as_ref()) {
            context.note(note);
        }
        Next::Stay
    }

    fn task(&self, _: &Context) -> Option<Task> {
        self.accuracy_job.task()
    }

    fn receive(&mut self, answer: Answer, _: &mut Context) {
        self.accuracy_job.receive(answer);
    }

    fn show(&mut self, listing: Listing) {
        self.results = Results::of(listing.iter().flatten().map(|entry| &entry.saved));
        let opened = self.opened.take();
        let is_opened = |entry: &Entry| Some(entry.file.path()) == opened.as_deref();
        let row = listing.iter().position(|it| it.as_ref().is_ok_and(is_opened));
        self.chosen = row.unwrap_or(scrolled(self.chosen, 0, listing.len()));
        self.listing = Some(listing);
    }
}
