//! How the player is getting on in each game.

use mancala_tui::cpu::ideas::Idea;
use mancala_tui::engine::Ruleset;

use super::controller::{Controller, scrolled};
use super::route::{Next, Route, Topic};
use crate::app::context::Context;
use crate::app::events::{Findings, Scan};
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::coach::verdict::FEWEST_MOVES;
use crate::coach::{Answer, Task};
use crate::game::{Kind, Paragraph, SavedGame};
use crate::progress::Results;
use crate::progress::accuracy::AccuracyJob;
use crate::progress::rating::Form;
use crate::storage::Shelf;
use crate::text::named::cycled;

const RECENT: usize = 20;
const IDEAS_LISTED: usize = 3;

pub struct Progress {
    pub kind: Kind,
    /// Once the disk has answered.
    pub results: Option<Results>,
    /// The latest unaided games against the CPU in each game, from the one played last.
    recent: Vec<SavedGame>,
    accuracy_job: AccuracyJob,
    forms: Vec<(Kind, Form)>,
    /// Among the costliest ideas.
    pub chosen: usize,
}

impl Progress {
    pub fn new(context: &mut Context) -> Self {
        context.disk.scan(Scan::Notes);
        let kind = Kind::of(context.settings.rules.ruleset());
        Self {
            kind,
            results: None,
            recent: Vec::new(),
            accuracy_job: AccuracyJob::default(),
            forms: Vec::new(),
            chosen: 0,
        }
    }

    pub fn form(&self) -> Option<&Form> {
        self.forms.iter().find(|(kind, _)| *kind == self.kind).map(|(_, form)| form)
    }

    /// In the recent games, each with how often it was missed.
    pub fn costliest_ideas(&self, context: &Context) -> Vec<(Idea, usize)> {
        let Some(achievements) = &context.progress.achievements else { return Vec::new() };
        let mut ideas = achievements.costliest_ideas(games_of(self.kind, &self.recent));
        ideas.truncate(IDEAS_LISTED);
        ideas
    }

    /// Opens the lesson or the puzzles of the idea in that row.
    fn practise(&self, row: usize, context: &mut Context) -> Option<Next> {
        let &(idea, _) = self.costliest_ideas(context).get(row)?;
        Some(Next::open(Route::Exercise(Topic::practising(idea, self.rules(context), context)?)))
    }

    pub fn is_grading(&self) -> bool {
        self.accuracy_job.is_busy()
    }

    /// In percent, from the earliest of the recent games that have been graded.
    pub fn accuracies(&self, context: &Context) -> Vec<u8> {
        let accuracy = |saved: &SavedGame| {
            context.progress.achievements.as_ref()?.accuracy(saved, saved.seats.viewer())
        };
        games_of(self.kind, &self.recent).rev().filter_map(accuracy).collect()
    }
}

fn games_of(kind: Kind, games: &[SavedGame]) -> impl DoubleEndedIterator<Item = &SavedGame> {
    games.iter().filter(move |saved| Kind::of(saved.ruleset) == kind)
}

impl Controller for Progress {
    fn bindings(&self, context: &Context) -> Vec<Binding> {
        use keys::*;
        let ideas: &[_] = match self.costliest_ideas(context).len() {
            0 => &[],
            1 => &[PRACTISE],
            _ => &[CHOOSE, PRACTISE],
        };
        [&[CHANGE_GAME], ideas, &[HELP, BACK, QUIT]].concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let ideas = self.costliest_ideas(context).len();
        let kind = self.kind;
        match action {
            Action::Back => return Next::Close,
            Action::Sideways(step) => self.kind = cycled(&Kind::all(), &self.kind, step),
            Action::Adjust(tab, _) if tab < Kind::all().len() => self.kind = Kind::all()[tab],
            Action::Scroll(step) if ideas > 0 => self.chosen = scrolled(self.chosen, step, ideas),
            Action::Select(row) if row < ideas => self.chosen = row,
            Action::Open(row) => return self.practise(row, context).unwrap_or(Next::Stay),
            Action::Confirm => return self.practise(self.chosen, context).unwrap_or(Next::Stay),
            _ => {}
        }
        if self.kind != kind {
            self.chosen = 0;
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        let results = "A game from an even start counts under the weakest level that played in it, \
            and one against adaptive under the level nearest to its strength. One with a hint, \
            undo or a head start is helped.";
        let accuracy = "The share of your moves that were best or good, in your latest unaided \
            games against the CPU.";
        let strength = "A rating from your unaided games, where beginner has 500 and \
            master 2,100. It is compared with the one of ten games ago.";
        vec![("Strength", strength), ("Results", results), ("Accuracy", accuracy)]
    }

    fn rules(&self, context: &Context) -> Ruleset {
        self.kind.applied_to(context.settings.rules).ruleset()
    }

    fn enter(&mut self, context: &mut Context) {
        if self.results.is_none() {
            context.disk.scan(Scan::Shelf(Shelf::Games));
        }
    }

    fn proceed(&mut self, context: &mut Context) -> Next {
        let games = games_of(self.kind, &self.recent);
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
        let form = |&kind: &Kind| {
            let earliest_first = listing.iter().flatten().rev().map(|entry| &entry.saved);
            Some((kind, Form::of(earliest_first.filter(|it| Kind::of(it.ruleset) == kind))?))
        };
        self.forms = Kind::all().iter().filter_map(form).collect();
        let latest = |kind| {
            let games = listing.iter().flatten().map(|entry| &entry.saved).filter(move |saved| {
                Kind::of(saved.ruleset) == kind
                    && saved.level().is_some()
                    && saved.counts()
                    && !saved.was_helped()
                    && !saved.is_a_childs()
                    && saved.moves().len() >= FEWEST_MOVES
            });
            games.take(RECENT).cloned()
        };
        self.recent = Kind::all().into_iter().flat_map(latest).collect();
    }
}
