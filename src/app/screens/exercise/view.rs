//! What is said around the board in each kind of exercise.

use mancala_tui::cpu::goal::{Goal, chain_length};
use mancala_tui::engine::{Pit, Place};

use super::Training;
use crate::animation::Mark;
use crate::app::context::Context;
use crate::app::input::keys;
use crate::app::screens::route::Topic;
use crate::board::{BoardView, Moves, Role};
use crate::coach;
use crate::study::lesson::{self, Lesson};
use crate::study::{Exercise, Phase};
use crate::text::{capitalized, stones};

impl Training {
    /// With where the player stands in this kind.
    pub fn title(&self, context: &Context) -> (String, Option<String>) {
        let achievements = context.progress.achievements.as_ref();
        match self.topic {
            Topic::Lesson(lesson) => {
                let own = context.settings.rules.switches.ruleset(lesson.rules.variant());
                let count = lesson::of(own).len();
                (format!("Lesson {} of {count}: {}", lesson.place(own) + 1, lesson.title()), None)
            }
            Topic::Puzzle(source, _) => {
                (source.title().into(), achievements.map(|it| source.standing(it)))
            }
            Topic::Retry(..) => ("Try again".into(), None),
        }
    }

    /// A lesson of strategy says both why a move fails and what to look for.
    pub fn word_rows(&self) -> u16 {
        match self.topic {
            Topic::Lesson(Lesson { title: None, .. }) => 5,
            _ => 3,
        }
    }

    pub fn moves(&self) -> Option<Moves<'_>> {
        (!matches!(self.topic, Topic::Lesson(_))).then(|| self.exercise.board.moves())
    }

    pub fn view(&self, context: &Context) -> BoardView {
        let Exercise { board, phase, side, .. } = &self.exercise;
        // Exercises are for counting, and a preview could give the answer away.
        let mut view = if self.exercise.awaits_move() {
            board.view_for_choosing(false, &context.label(keys::HINT))
        } else {
            board.view()
        };
        if let Some(refutation) = self.refutation() {
            // The story would credit the person with moves that they did not choose.
            view.hush();
            view.say(Role::Fault, refutation);
            view.say(Role::Aside, "The board shows best play after it.");
        }
        match phase {
            _ if board.is_moving() => return view,
            Phase::Judging => view.banner = "Checking your move…".into(),
            Phase::Missed(..) | Phase::Met => view.frame.active = None,
            _ if !self.exercise.awaits_move() => return view,
            _ => {}
        }
        if self.shows_pit()
            && let Some(pit) = self.exercise.right_pit()
        {
            view.frame.marks.push((Place::Pit(*side, pit), Mark::Hint));
        }
        match &self.topic {
            Topic::Lesson(lesson) => self.word_lesson(lesson, &mut view),
            Topic::Puzzle(source, puzzle) => self.word_puzzle(*source, puzzle, &mut view, context),
            Topic::Retry(_, played, _) => self.word_retry(*played, &mut view),
        }
        view
    }

    fn word_lesson(&self, lesson: &Lesson, view: &mut BoardView) {
        match self.exercise.phase {
            Phase::Met => {
                conclude(view, "Well done!", Role::Advice, view.names.labelled(&lesson.success))
            }
            Phase::Missed(..) => {
                conclude(view, "Not quite", Role::Warning, view.names.labelled(&lesson.miss))
            }
            _ => {
                view.banner = match (lesson.goal, chain_length(self.exercise.board.game())) {
                    (Goal::Chain(length), done @ 1..) => {
                        format!("Go again! {done} of {length}")
                    }
                    _ => format!("Goal: {}", lesson.aim),
                };
                view.unsay(&[Role::Story]);
                view.say(Role::Instruction, &lesson.intro);
            }
        }
    }

    fn word_retry(&self, played: Pit, view: &mut BoardView) {
        let exercise = &self.exercise;
        let tried = exercise.board.game().sowings().get(exercise.start.sowings().len());
        let judged = tried
            .and_then(|it| Some((it, exercise.scores[it.pit.index()]?, exercise.loss(it.pit)?)));
        match (&exercise.phase, judged) {
            (Phase::Open, _) => {
                view.banner = format!("Find the best move for {}", view.names.noun(exercise.side));
                view.frame
                    .marks
                    .retain(|(_, it)| matches!(it, Mark::Cursor | Mark::Hint | Mark::Landing));
                view.frame.marks.push((Place::Pit(exercise.side, played), Mark::Played));
            }
            (Phase::Met, Some((_, score, _))) => {
                let outlook = capitalized(&coach::outlook(score)) + ".";
                conclude(view, "That's the best move!", Role::Advice, outlook);
            }
            (Phase::Missed(..), Some((tried, score, loss))) => {
                let is_better = Some(loss) < exercise.loss(played);
                let banner = if is_better { "Better, but not the best" } else { "Not that one" };
                let outlook = coach::outlook_of(&format!("Pit {}", view.names.sown(tried)), score);
                let about = if score.proven { "" } else { "about " };
                let line = format!("{outlook}. Another pit does {about}{} better.", stones(loss));
                conclude(view, banner, Role::Warning, line);
            }
            _ => {}
        }
    }
}

pub(super) fn conclude(view: &mut BoardView, banner: &str, role: Role, line: String) {
    view.banner = banner.into();
    view.say(role, line);
}
