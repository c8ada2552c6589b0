//! What a review shows and says.

use mancala_tui::cpu::{Grade, Verdict};
use mancala_tui::engine::Place;

use super::{Excursion, Review};
use crate::animation::Mark;
use crate::app::context::Context;
use crate::app::input::keys;
use crate::board::{BoardView, Moves, Role};
use crate::coach::{self, Judgement, verdict};
use crate::text::capitalized;
use crate::words::{self, Names};

impl Review {
    pub fn moves(&self) -> Moves<'_> {
        let sowings = self.game.sowings();
        Moves { sowings, shown: sowings.len(), look_back: 0, current: Some(self.at()) }
    }

    /// Whether the grading has ended with some moves unproved.
    pub fn has_settled_on_estimates(&self) -> bool {
        self.is_finished && self.grades.iter().flatten().any(|it| !it.grade.proven)
    }

    /// The share of moves that are proved, while the CPU is still at work.
    pub fn progress(&self) -> Option<f32> {
        let proven = self.grades.iter().flatten().filter(|it| it.grade.proven).count();
        (!self.is_finished).then(|| proven as f32 / self.grades.len().max(1) as f32)
    }

    /// The viewer's final margin with best play, before each move and after the last.
    pub fn margins(&self) -> Vec<Option<i32>> {
        let for_viewer = |grade: &Grade, margin: i32| {
            if grade.side == self.names().viewer { margin } else { -margin }
        };
        let before =
            |Judgement { grade, .. }: &Judgement| for_viewer(grade, verdict::margins(grade).0);
        let after =
            |Judgement { grade, .. }: &Judgement| for_viewer(grade, verdict::margins(grade).1);
        let last = self.grades.last().and_then(|grade| grade.as_ref().map(after));
        self.grades.iter().map(|grade| grade.as_ref().map(before)).chain([last]).collect()
    }

    pub fn summaries(&self) -> [Vec<String>; 2] {
        let grades = self.graded();
        self.names().sides().map(|side| {
            verdict::summary(&self.game, &grades, self.saved.outcome(), side, self.names())
        })
    }

    pub fn view(&self, context: &Context) -> BoardView {
        let mut view = self.board.view();
        if let Some(excursion @ Excursion { at, is_better, fault, .. }) = &self.excursion {
            if !self.board.is_moving() {
                let line = if *is_better { "The better line" } else { "Best play after it" };
                view.banner = format!(
                    "Move {}. {line}: step {} of {}",
                    view.names.number(self.game.sowings(), *at),
                    self.played() - at,
                    excursion.length()
                );
                view.say(Role::Warning, fault.clone());
            }
            return view;
        }
        let Some(sowing) = self.game.sowings().get(self.at()) else { return view };
        let [at, last] =
            [self.at(), self.grades.len() - 1].map(|it| view.names.number(self.game.sowings(), it));
        let number = format!("Move {at} of {last}");
        let verb = if view.names.is_club() { "played" } else { "sowed pit" };
        let what =
            format!("{} {verb} {}", view.names.noun(sowing.side), view.names.written(sowing));
        view.banner = format!("{number}: {what}");
        view.hush();
        for (role, text) in self.judgement(&view.names, context) {
            view.say(role, text);
        }
        if let Some(annotation) = self.annotation() {
            view.say(Role::Note, annotation);
        }
        if !self.board.is_moving() {
            let place = |pit| Place::Pit(sowing.side, pit);
            view.frame.marks = vec![(place(sowing.pit), Mark::Played)];
            if self.revealed == Some(self.at())
                && let Some(Judgement { grade, .. }) = self.error()
            {
                view.frame.marks.push((place(grade.solution.best), Mark::Best));
            }
        }
        view
    }

    /// What the record says about the move under review.
    fn annotation(&self) -> Option<String> {
        let tree = self.saved.annotations()?;
        words::annotation(tree.annotation(tree.find(&self.saved.moves()[..=self.at()])?))
    }

    fn judgement(&self, names: &Names, context: &Context) -> Vec<(Role, String)> {
        let Some(judgement @ Judgement { grade, .. }) = self.grade() else {
            let note = if self.is_finished { "Not graded." } else { "Grading…" };
            return vec![(Role::Aside, note.into())];
        };
        let doubt = if grade.proven { "" } else { " (unproven)" };
        let name = capitalized(grade.verdict().name());
        if grade.verdict() <= Verdict::Good {
            let mut score = grade.solution.score;
            score.margin -= grade.loss;
            let outlook = capitalized(&coach::outlook(score));
            return vec![(Role::Answer, format!("{name} move{doubt}. {outlook}."))];
        }
        let fault = format!("{name}{doubt}: {}. {}", verdict::damage(grade), judgement.why(names));
        let [retry, reveal, reply] =
            [keys::RETRY, keys::REVEAL, keys::PUNISH].map(|key| context.label(key));
        let next = if self.revealed == Some(self.at()) {
            (Role::Advice, format!("{} Press {reveal} for its line.", judgement.better_move(names)))
        } else {
            let keys = format!(
                "{reply} shows what follows, {reveal} a better move, and {retry} lets you try."
            );
            (Role::Aside, keys)
        };
        vec![(Role::Fault, fault), next]
    }
}
