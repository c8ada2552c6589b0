//! Past games.

use super::play::Play;
use super::review::Review;
use super::{Controller, Next, Screen, scrolled};
use crate::app::context::Context;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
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
    listing: Option<Listing>,
    record: Results,
    chosen: usize,
    /// Each with the row that it had, from the first deleted.
    deleted: Vec<(usize, Entry)>,
    accuracy_job: AccuracyJob,
}

impl PastGames {
    pub fn listing(&self) -> Option<&Listing> {
        self.listing.as_ref()
    }

    pub fn record(&self) -> &Results {
        &self.record
    }

    pub fn chosen(&self) -> usize {
        self.chosen
    }

    pub fn deleted(&self) -> usize {
        self.deleted.len()
    }

    fn entry(&self) -> Option<&Entry> {
        self.listing.as_ref()?.get(self.chosen)?.as_ref().ok()
    }

    fn open(&self, action: Action, context: &mut Context) -> Next {
        let Some(entry @ Entry { saved, file, .. }) = self.entry() else { return Next::Stay };
        if action == Action::Confirm && saved.is_under_way() {
            return Next::open(Screen::Play(Play::reopening(entry, context)));
        }
        let mut helped = saved.clone();
        if saved.is_under_way() && saved.tags.is_empty() && helped.terms.note_aid(Aid::Hint) {
            let id = context.id(Some(file.clone()));
            context.save_game(id, helped);
            context.look_for_unfinished();
        }
        let review = if action == Action::Replay { Review::replaying } else { Review::of };
        Next::open(Screen::Review(review(saved)))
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
            Some(entry) if entry.saved.is_under_way() => &[CONTINUE, REVIEW, DELETE, WATCH],
            Some(_) => &[REVIEW_CHOSEN, DELETE, WATCH],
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
            Action::Confirm | Action::Review | Action::Replay => return self.open(action, context),
            Action::Delete if self.entry().is_some() => self.delete(context),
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

    fn proceed(&mut self, context: &mut Context) {
        let ahead = self.listing.iter().flatten().skip(self.chosen).take(GRADED_AHEAD);
        self.accuracy_job.proceed(ahead.flatten().map(|entry| &entry.saved), context);
    }

    fn task(&self) -> Option<Task> {
        self.accuracy_job.task()
    }

    fn receive(&mut self, answer: Answer) {
        self.accuracy_job.receive(answer);
    }

    fn show(&mut self, listing: Listing) {
        self.record = Results::of(&listing);
        self.chosen = scrolled(self.chosen, 0, listing.len());
        self.listing = Some(listing);
    }
}
