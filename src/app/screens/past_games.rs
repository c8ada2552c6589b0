//! The list of past games, or of studies.

use std::cmp::Reverse;
use std::path::PathBuf;

use mancala_tui::engine::Variant;

use super::controller::{Controller, scrolled};
use super::route::{Next, Route};
use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::events::{DiskRequest, Findings, Scan};
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, Field, StudyAction};
use crate::app::open_study::OpenStudy;
use crate::coach::{Answer, Task};
use crate::friend::by_message;
use crate::game::{Aid, Origin, SavedGame, describe};
use crate::progress::Results;
use crate::progress::accuracy::AccuracyJob;
use crate::storage::{Entry, Listing, Shelf};
use crate::text::named::cycled;
use crate::{records, words};

/// This many games from the chosen one are graded, if they were not.
const GRADED_AHEAD: usize = 8;

#[derive(Default)]
pub struct PastGames {
    pub shelf: Shelf,
    /// The games that pass the filters, once the disk has answered: your own from the latest,
    /// and then the imported ones by their dates.
    pub listing: Option<Listing>,
    all: Listing,
    pub variant: Option<Variant>,
    /// Part of a name, an event or a title.
    pub search: String,
    /// What is being typed, and what for.
    pub typing: Option<(StudyAction, Field)>,
    pub results: Results,
    pub chosen: usize,
    /// The file that was opened, which the cursor stays on wherever play has moved it.
    opened: Option<PathBuf>,
    /// From the first deleted, each with its place among all the games.
    pub deleted: Vec<(usize, Entry)>,
    accuracy_job: AccuracyJob,
}

impl PastGames {
    pub fn new(shelf: Shelf) -> Self {
        Self { shelf, ..Self::default() }
    }

    fn entry(&self) -> Option<&Entry> {
        self.listing.as_ref()?.get(self.chosen)?.as_ref().ok()
    }

    fn open(&mut self, action: Action, context: &mut Context) -> Next {
        let Some(entry) = self.entry().cloned() else { return Next::Stay };
        self.opened = Some(entry.file.path().into());
        if self.shelf == Shelf::Studies {
            return Next::open(Route::Analysis(OpenStudy::saved(entry, &mut context.disk)));
        }
        if action == Action::Confirm && self.has_more_to_do(&entry) {
            return Next::open(Route::Game(
                CurrentGame::reopened(&entry, &mut context.disk).into(),
            ));
        }
        let Entry { mut saved, file, .. } = entry;
        if saved.bars_help() {
            context.notices.show(words::NO_HELP_YET);
            return Next::Stay;
        }
        let is_own_and_unaided =
            saved.origin == Origin::Played && !saved.assistance.aids.contains(&Aid::Hint);
        let id = context.disk.new_id(Some(file));
        if saved.is_under_way() && is_own_and_unaided {
            saved.assistance.note_aid(Aid::Hint);
            context.disk.save(id.clone(), saved.clone());
            context.disk.scan(Scan::Unfinished);
        }
        let record = (saved.origin != Origin::Played).then_some(id);
        Next::open(Route::Review { saved, record, is_playing: action == Action::Replay })
    }

    /// Whether Enter opens the game itself: to play on, or to send a friend its last line.
    fn has_more_to_do(&self, Entry { saved, file, .. }: &Entry) -> bool {
        let id = |saved: &SavedGame| saved.series.map(|series| series.id);
        let mut of_its_series = self.all.iter().flatten().filter(|it| id(&it.saved) == id(saved));
        let is_latest = saved.series.is_none()
            || of_its_series.next().is_some_and(|latest| latest.file.path() == file.path());
        saved.is_under_way()
            || is_latest && saved.can_continue()
            || by_message::reply(saved).is_some()
    }

    fn delete(&mut self, context: &mut Context) {
        let Some(entry) = self.entry().cloned() else { return };
        let place = self
            .all
            .iter()
            .position(|it| it.as_ref().is_ok_and(|it| it.file.path() == entry.file.path()))
            .expect("it is among them");
        let _ = self.all.remove(place);
        context.disk.request(DiskRequest::DeleteGame(entry.file.clone()));
        context.disk.scan(Scan::Unfinished);
        self.deleted.push((place, entry));
        self.sift();
    }

    fn restore(&mut self, context: &mut Context) {
        if self.listing.is_none() {
            return;
        }
        let Some((place, entry)) = self.deleted.pop() else { return };
        context.disk.request(DiskRequest::RestoreGame(entry.file.clone()));
        context.disk.scan(Scan::Unfinished);
        self.opened = Some(entry.file.path().into());
        self.all.insert(place.min(self.all.len()), Ok(entry));
        self.sift();
    }

    fn sift(&mut self) {
        self.results = Results::of(self.all.iter().flatten().map(|entry| &entry.saved));
        let search = self.search.to_lowercase();
        let passes = |entry: &&Result<Entry, String>| match entry {
            Ok(Entry { saved, .. }) => {
                let mut texts = saved.real_names().chain(saved.tag("Event")).chain(saved.title());
                self.variant.is_none_or(|it| it == saved.start.variant())
                    && (search.is_empty() || texts.any(|it| it.to_lowercase().contains(&search)))
            }
            Err(_) => self.variant.is_none() && search.is_empty(),
        };
        let listing: Listing = self.all.iter().filter(passes).cloned().collect();
        let opened = self.opened.take();
        let is_opened = |entry: &Entry| Some(entry.file.path()) == opened.as_deref();
        let row = listing.iter().position(|it| it.as_ref().is_ok_and(is_opened));
        self.chosen = row.unwrap_or(scrolled(self.chosen, 0, listing.len()));
        self.listing = Some(listing);
    }

    fn record(&self) -> Option<String> {
        self.entry().map(|it| records::write(&it.saved, Some(it.started.date())))
    }

    fn ask(&mut self, action: StudyAction) {
        let suggestion = match (action, self.entry()) {
            (StudyAction::Export, Some(Entry { saved, started, .. })) => {
                let game = describe(saved.ruleset.variant());
                format!(
                    "{}-{}.{}",
                    game.variant.name(),
                    started.strftime("%Y-%m-%d-%H%M"),
                    game.record.format.extension()
                )
            }
            (StudyAction::Filter, _) => self.search.clone(),
            _ => String::new(),
        };
        self.typing = Some((action, Field::selecting(&suggestion)));
    }

    fn accept(&mut self, context: &mut Context) {
        let Some((action, text)) = self.typing.take().map(|(action, field)| (action, field.text()))
        else {
            return;
        };
        match (action, self.record()) {
            (StudyAction::Filter, _) => {
                self.search = text.trim().into();
                self.chosen = 0;
                self.sift();
            }
            _ if text.trim().is_empty() => {}
            (StudyAction::Export, Some(record)) => {
                context.disk.request(DiskRequest::Export(text, record))
            }
            _ => context.disk.request(DiskRequest::Import(text, self.shelf)),
        }
    }
}

impl Controller for PastGames {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        if self.typing.is_some() {
            return vec![ACCEPT, CANCEL];
        }
        let undo = (!self.deleted.is_empty()).then_some(UNDELETE);
        let for_entry: &[Binding] = match self.entry() {
            Some(_) if self.shelf == Shelf::Studies => &[OPEN, DELETE, EXPORT, COPY_RECORD, TURN],
            Some(entry) if self.has_more_to_do(entry) => &[
                CONTINUE,
                REVIEW,
                DELETE.unlisted(),
                EXPORT.unlisted(),
                WATCH.unlisted(),
                COPY_RECORD,
                TURN,
            ],
            Some(_) => {
                &[REVIEW_CHOSEN, DELETE, EXPORT.unlisted(), WATCH.unlisted(), COPY_RECORD, TURN]
            }
            None => &[],
        };
        [
            undo.as_slice(),
            for_entry,
            &[CHANGE_GAME, FILTER, IMPORT, CHOOSE.unlisted(), HELP, BACK, QUIT],
        ]
        .concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let count = self.listing.as_ref().map_or(0, Vec::len);
        match action {
            Action::Back if self.typing.is_some() => self.typing = None,
            Action::Confirm if self.typing.is_some() => self.accept(context),
            _ if self.typing.is_some() => {}
            Action::Back => return Next::Close,
            Action::Study(
                asked @ (StudyAction::Filter | StudyAction::Import | StudyAction::Export),
            ) => self.ask(asked),
            Action::Sideways(step) => {
                let games: Vec<_> =
                    [None].into_iter().chain(Variant::ALL.iter().copied().map(Some)).collect();
                self.variant = cycled(&games, &self.variant, step);
                self.chosen = 0;
                self.sift();
            }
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
        context.disk.scan(Scan::Shelf(self.shelf));
        context.disk.scan(Scan::Notes);
    }

    fn proceed(&mut self, context: &mut Context) -> Next {
        if self.shelf == Shelf::Studies {
            return Next::Stay;
        }
        let ahead = self.listing.iter().flatten().skip(self.chosen).take(GRADED_AHEAD);
        let games = ahead.flatten().map(|entry| &entry.saved);
        if let Some(note) = self.accuracy_job.proceed(games, context.progress.achievements.as_ref())
        {
            context.add_note(note);
        }
        Next::Stay
    }

    fn task(&self, _: &Context) -> Option<Task> {
        self.accuracy_job.task()
    }

    fn receive(&mut self, answer: Answer, _: &mut Context) {
        self.accuracy_job.receive(answer);
    }

    fn field_mut(&mut self) -> Option<&mut Field> {
        self.typing.as_mut().map(|(_, field)| field)
    }

    fn text_to_copy(&self, _: &Context) -> Option<String> {
        self.record()
    }

    fn show(&mut self, findings: Findings) {
        let Findings::Listing(shelf, mut listing) = findings else { return };
        if shelf != self.shelf {
            return;
        }
        listing.sort_by_cached_key(|entry| match entry {
            Ok(Entry { saved, .. }) if matches!(saved.origin, Origin::Imported { .. }) => {
                Some(Reverse(saved.recorded_day()))
            }
            _ => None,
        });
        self.all = listing;
        self.sift();
    }
}
