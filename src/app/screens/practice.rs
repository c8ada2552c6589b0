//! One lesson being played.

use mancala_tui::engine::{Place, Side};

use super::{Controller, Next};
use crate::app::context::Context;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::app::message::DiskRequest;
use crate::board::{Board, BoardView, Mark, Occasion, Tone};
use crate::model::Paragraph;
use crate::training::lesson::{self, Goal, Lesson};
use crate::words::Names;

const CAST: Names = Names::YouAgainst("Rival", "the rival");

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Open,
    Met,
    Missed,
}

pub struct Practice {
    index: usize,
    board: Board,
    phase: Phase,
    shows_hint: bool,
}

impl Practice {
    pub fn of(index: usize) -> Self {
        let board = Board::new(lesson::all()[index].game());
        Self { index, board, phase: Phase::Open, shows_hint: false }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn title(&self) -> String {
        format!("Lesson {} of {}: {}", self.index + 1, lesson::all().len(), self.lesson().title)
    }

    pub fn view(&self, context: &Context) -> BoardView {
        let lesson = self.lesson();
        // Lessons are for counting, so they have no preview.
        let mut view = match self.phase {
            Phase::Open => self.board.view_for_choosing(CAST, false, context),
            _ => self.board.view(CAST),
        };
        if self.board.is_moving() {
            return view;
        }
        match self.phase {
            Phase::Open => {
                view.banner = match (lesson.goal, lesson::chain_length(self.board.game())) {
                    (Goal::Chain(length), done @ 1..) => format!("Go again! {done} of {length}"),
                    _ => format!("Goal: {}", lesson.aim),
                };
                view.frame.active = Some(Side::South);
                view.lines.retain(|(tone, _)| *tone == Tone::Warning);
                view.lines.insert(0, (Tone::Plain, lesson.intro.clone()));
                let hint = self.shows_hint.then(|| lesson.goal.next_pit(self.board.game()));
                let marked = hint.flatten().map(|pit| (Place::Pit(Side::South, pit), Mark::Hint));
                view.frame.marks.extend(marked);
            }
            Phase::Met => {
                (view.banner, view.frame.active) = ("Well done!".into(), None);
                view.lines.push((Tone::Good, lesson.success.clone()));
            }
            Phase::Missed => {
                (view.banner, view.frame.active) = ("Not quite".into(), None);
                view.lines.push((Tone::Warning, lesson.miss.clone()));
            }
        }
        view
    }

    fn lesson(&self) -> &'static Lesson {
        &lesson::all()[self.index]
    }

    fn judge(&mut self, context: &mut Context) {
        let (lesson, game) = (self.lesson(), self.board.game());
        self.shows_hint = false;
        if lesson.goal.is_met(game) {
            self.phase = Phase::Met;
            self.board.celebrate(Occasion::Solved, Side::South);
            if !lesson.is_done(context) {
                context.lessons_done.push(lesson.id.clone());
                context.request(DiskRequest::MarkLessonDone(&lesson.id));
            }
        } else if lesson.goal.next_pit(game).is_none() {
            self.phase = Phase::Missed;
        }
    }
}

impl Controller for Practice {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let first: &[Binding] = match self.phase {
            Phase::Open => &[sow(self.board.variant()), AIM, SOW_CHOSEN, HINT, UNDO, SKIP],
            Phase::Met => &[NEXT, UNDO_UNLISTED],
            Phase::Missed => &[TRY_AGAIN, UNDO, SKIP],
        };
        [first, &[REPLAY, SPEED, HELP, BACK, QUIT]].concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        match (action, self.phase) {
            (Action::Back, _) => return Next::Close,
            (Action::Skip, _) | (Action::Confirm, Phase::Met) => {
                if self.index + 1 == lesson::all().len() {
                    return Next::Close;
                }
                *self = Self::of(self.index + 1);
            }
            (Action::Confirm, Phase::Missed) => *self = Self::of(self.index),
            (Action::Undo, _) => {
                let own_sowings = self.board.game().turns().next().map_or(0, <[_]>::len);
                self.board.rewind(own_sowings.saturating_sub(1));
                (self.phase, self.shows_hint) = (Phase::Open, false);
            }
            (Action::Replay, _) => self.board.replay_turn(),
            (Action::Hint, Phase::Open) => {
                self.shows_hint = true;
                if let Some(pit) = self.lesson().goal.next_pit(self.board.game()) {
                    self.board.act(Action::Point(Place::Pit(Side::South, pit)), &CAST);
                }
            }
            (_, Phase::Open) if self.board.act(action, &CAST) => self.judge(context),
            _ => {}
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        vec![("Lesson", &self.lesson().intro)]
    }

    fn board(&self) -> Option<&Board> {
        Some(&self.board)
    }

    fn board_mut(&mut self) -> Option<&mut Board> {
        Some(&mut self.board)
    }

    /// A pupil who fails to guard a pit watches it fall.
    fn proceed(&mut self, _: &mut Context) {
        let game = self.board.game();
        let is_due = matches!(self.lesson().goal, Goal::Guard) && game.turns().count() == 1;
        if is_due
            && !self.board.is_moving()
            && let Some(pit) = lesson::punishment(game)
        {
            self.board.demonstrate(&[pit]);
        }
    }
}
