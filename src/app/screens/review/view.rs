//! What a review shows and says.

use mancala_tui::cpu::Grade;
use mancala_tui::engine::{Place, Sowing};

use super::{Review, Tour};
use crate::animation::Mark;
use crate::app::context::Context;
use crate::app::input::keys;
use crate::board::{BoardView, GameBoard, Moves, Role};
use crate::coach::{self, Judgement, verdict};
use crate::text::capitalized;
use crate::words;

impl Review {
    pub fn moves(&self) -> Moves<'_> {
        let sowings = self.game.sowings();
        Moves { sowings, shown: sowings.len(), look_back: 0, current: Some(self.at()) }
    }

    pub fn title(&self) -> String {
        self.shown_tour().map_or("Review".into(), Tour::title)
    }

    pub fn is_grading(&self) -> bool {
        !self.is_finished
    }

    /// Whether the grading has ended with some moves unproved.
    pub fn has_settled_on_estimates(&self) -> bool {
        self.is_finished && self.judgements.iter().any(|it| !it.grade.proven)
    }

    /// The viewer's final margin with best play, before each move and after the last.
    pub fn margins(&self) -> Vec<i32> {
        let for_viewer = |grade: &Grade, margin: i32| {
            if grade.side == self.names().viewer { margin } else { -margin }
        };
        let grades = self.judgements.iter().map(|it| &it.grade);
        let last = grades.clone().next_back().map(|it| for_viewer(it, verdict::margins(it).1));
        grades.map(|it| for_viewer(it, verdict::margins(it).0)).chain(last).collect()
    }

    /// Empty until the grades are final.
    pub fn summaries(&self) -> [Vec<String>; 2] {
        let judgements = if self.is_finished { &self.judgements[..] } else { &[] };
        self.names().sides().map(|side| {
            verdict::summary(&self.game, judgements, self.saved.outcome(), side, self.names())
        })
    }

    pub fn view(&self, context: &Context) -> BoardView {
        match self.shown_tour() {
            Some(tour) => tour.view(context),
            None if self.shows_moves => self.view_of_move(context),
            None => self.view_without_moments(context),
        }
    }

    fn view_without_moments(&self, context: &Context) -> BoardView {
        let mut view = GameBoard::new(self.game.clone(), self.names().clone()).view();
        view.hush();
        view.frame.marks.clear();
        view.frame.active = None;
        if self.judgements.is_empty() && !self.is_finished {
            view.banner = "Looking through the game…".into();
            return view;
        }
        view.banner = "Well played!".into();
        view.say(Role::Answer, "You missed no stones that could be counted on the board.");
        let key = context.label(keys::NEXT_MOMENT);
        let offer = match self.turning_point().map(|at| view.names.number(self.game.sowings(), at))
        {
            Some(number) => format!("The game turned at move {number}. Press {key} to see it."),
            None => format!("Press {key} to go through the moves."),
        };
        view.say(Role::Note, offer);
        view
    }

    fn view_of_move(&self, context: &Context) -> BoardView {
        let mut view = self.board.view();
        let Some(sowing) = self.game.sowings().get(self.at()) else { return view };
        let [at, last] =
            [self.at(), self.length() - 1].map(|it| view.names.number(self.game.sowings(), it));
        if let Some((_, is_better)) = self.excursion {
            let line = if is_better { "a better line" } else { "what follows" };
            view.banner = format!("Move {at}: {line}");
            if let Some(fault) = self.fault() {
                view.say(Role::Fault, fault.why(sowing, self.names()));
            }
            return view;
        }
        let verb = if view.names.is_club() { "played" } else { "sowed pit" };
        let what =
            format!("{} {verb} {}", view.names.noun(sowing.side), view.names.written(sowing));
        view.banner = format!("Move {at} of {last}: {what}");
        view.hush();
        self.say_judgement(sowing, &mut view, context);
        if let Some(annotation) = self.annotation() {
            view.say(Role::Note, annotation);
        }
        if !self.board.is_moving() {
            view.frame.marks = vec![(Place::Pit(sowing.side, sowing.pit), Mark::Played)];
        }
        view
    }

    /// What the record says about the move under review.
    fn annotation(&self) -> Option<String> {
        let tree = self.saved.annotations()?;
        words::annotation(tree.annotation(tree.find(&self.saved.moves()[..=self.at()])?))
    }

    fn say_judgement(&self, sowing: &Sowing, view: &mut BoardView, context: &Context) {
        let Some(judgement @ Judgement { grade, moment }) = self.judgements.get(self.at()) else {
            return view
                .say(Role::Aside, if self.is_finished { "Not graded." } else { "Grading…" });
        };
        let doubt = if grade.proven { "" } else { " (unproven)" };
        let word = capitalized(judgement.word());
        if !judgement.is_fault() {
            let mut score = grade.solution.score;
            score.margin -= grade.loss;
            let outlook = capitalized(&coach::outlook(score));
            return view.say(Role::Answer, format!("{word} move{doubt}. {outlook}."));
        }
        let damage = verdict::damage(grade);
        match moment {
            Some(_) => view.say(
                Role::Fault,
                format!("{word}{doubt}: {damage}. {}", judgement.why(sowing, self.names())),
            ),
            None => view.say(
                Role::Note,
                format!("{word}{doubt}: {damage}, in a way that nobody could count."),
            ),
        }
        let [retry, reveal, reply] =
            [keys::RETRY, keys::REVEAL, keys::PUNISH].map(|key| context.label(key));
        view.say(
            Role::Aside,
            format!(
                "{reply} shows what follows, {reveal} a better move, and {retry} lets you try."
            ),
        );
    }
}
