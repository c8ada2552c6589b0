//! How the player is getting on in each game.

use mancala_tui::engine::Variant;

use super::controller::Controller;
use super::route::Next;
use crate::app::context::Context;
use crate::app::events::{Findings, Scan};
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::coach::{Answer, Task};
use crate::game::{GameSetup, Paragraph, Ruleset, SavedGame};
use crate::progress::Results;
use crate::progress::accuracy::AccuracyJob;
use crate::storage::Shelf;
use crate::text::named::Named;

const RECENT: usize = 20;
/// A game that was given up sooner says nothing about accuracy.
const FEWEST_MOVES: usize = 8;

pub struct Progress {
    pub variant: Variant,
    /// Once the disk has answered.
    pub results: Option<Results>,
    /// The latest unaided games against the CPU in each game, from the one played last.
    recent: Vec<SavedGame>,
    accuracy_job: AccuracyJob,
}

impl Progress {
    pub fn new(context: &mut Context) -> Self {
        context.disk.scan(Scan::Notes);
        let variant = context.settings.rules.game;
        Self { variant, results: None, recent: Vec::new(), accuracy_job: AccuracyJob::default() }
    }

    pub fn is_grading(&self) -> bool {
        self.accuracy_job.is_busy()
    }

    /// In percent, from the earliest of the recent games that have been graded.
    pub fn accuracies(&self, context: &Context) -> Vec<u8> {
        let accuracy = |saved: &SavedGame| {
            context.progress.achievements.as_ref()?.accuracy(saved, saved.seats.viewer())
        };
        games_of(self.variant, &self.recent).rev().filter_map(accuracy).collect()
    }
}

fn games_of(variant: Variant, games: &[SavedGame]) -> impl DoubleEndedIterator<Item = &SavedGame> {
    games.iter().filter(move |saved| saved.start.variant() == variant)
}

impl Controller for Progress {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        vec![keys::CHANGE_GAME, keys::HELP, keys::BACK, keys::QUIT]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Next {
        match action {
            Action::Back => return Next::Close,
            Action::Sideways(step) => self.variant = self.variant.cycled(step),
            Action::Open(tab) if tab < Variant::ALL.len() => self.variant = Variant::ALL[tab],
            _ => {}
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        let results = "A game from an even start counts under the weakest level that played in it. \
            One with a hint, undo or a head start is helped.";
        let accuracy = "The share of your moves that were the best, in your latest unaided games \
            against the CPU.";
        vec![("Results", results), ("Accuracy", accuracy)]
    }

    fn rules(&self, context: &Context) -> Ruleset {
        GameSetup { game: self.variant, ..context.settings.rules }.ruleset()
    }

    fn enter(&mut self, context: &mut Context) {
        if self.results.is_none() {
            context.disk.scan(Scan::Shelf(Shelf::Games));
        }
    }

    fn proceed(&mut self, context: &mut Context) -> Next {
        let games = games_of(self.variant, &self.recent);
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

    fn show(&mut self, findings: Findings) {
        let Findings::Listing(Shelf::Games, listing) = findings else { return };
        self.results = Some(Results::of(listing.iter().flatten().map(|entry| &entry.saved)));
        let latest = |variant| {
            let games = listing.iter().flatten().map(|entry| &entry.saved).filter(move |saved| {
                saved.start.variant() == variant
                    && saved.level().is_some()
                    && saved.counts()
                    && !saved.was_helped()
                    && saved.moves().len() >= FEWEST_MOVES
            });
            games.take(RECENT).cloned()
        };
        self.recent = Variant::ALL.iter().copied().flat_map(latest).collect();
    }
}
