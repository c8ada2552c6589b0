//! One lesson being played.

use mancala_tui::engine::{Place, Side};

use super::help::Paragraph;
use super::{Controller, Next};
use crate::app::context::Context;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::app::message::Chore;
use crate::board::{Mark, Occasion, Stage, Tabletop, Tone};
use crate::training::lesson::{self, Goal, Lesson};
use crate::words::Cast;

const CAST: Cast = Cast::YouAgainst("Rival", "the rival");

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Open,
    Met,
    Missed,
}

pub struct Practice {
    index: usize,
    tabletop: Tabletop,
    phase: Phase,
    shows_hint: bool,
}

impl Practice {
    pub fn of(index: usize) -> Self {
        let tabletop = Tabletop::new(lesson::all()[index].game());
        Self { index, tabletop, phase: Phase::Open, shows_hint: false }
    }

    pub fn tabletop(&self) -> &Tabletop {
        &self.tabletop
    }

    pub fn title(&self) -> String {
        format!("Lesson {} of {}: {}", self.index + 1, lesson::all().len(), self.lesson().title)
    }

    pub fn stage(&self, context: &Context) -> Stage {
        let lesson = self.lesson();
        // Lessons are for counting, so they have no preview.
        let mut stage = match self.phase {
            Phase::Open => self.tabletop.stage_for_choosing(CAST, false, context),
            _ => self.tabletop.stage(CAST),
        };
        if self.tabletop.is_moving() {
            return stage;
        }
        match self.phase {
            Phase::Open => {
                stage.banner = match (lesson.goal, lesson::chain_length(self.tabletop.game())) {
                    (Goal::Chain(length), done @ 1..) => format!("Go again! {done} of {length}"),
                    _ => format!("Goal: {}", lesson.aim),
                };
                stage.scene.active = Some(Side::South);
                stage.lines.retain(|(tone, _)| *tone == Tone::Warning);
                stage.lines.insert(0, (Tone::Plain, lesson.intro.clone()));
                let hint = self.shows_hint.then(|| lesson.goal.next_pit(self.tabletop.game()));
                let marked = hint.flatten().map(|pit| (Place::Pit(Side::South, pit), Mark::Hint));
                stage.scene.marks.extend(marked);
            }
            Phase::Met => {
                (stage.banner, stage.scene.active) = ("Well done!".into(), None);
                stage.lines.push((Tone::Good, lesson.success.clone()));
            }
            Phase::Missed => {
                (stage.banner, stage.scene.active) = ("Not quite".into(), None);
                stage.lines.push((Tone::Warning, lesson.miss.clone()));
            }
        }
        stage
    }

    fn lesson(&self) -> &'static Lesson {
        &lesson::all()[self.index]
    }

    fn judge(&mut self, context: &mut Context) {
        let (lesson, game) = (self.lesson(), self.tabletop.game());
        self.shows_hint = false;
        if lesson.goal.is_met(game) {
            self.phase = Phase::Met;
            self.tabletop.celebrate(Occasion::Solved, Side::South);
            if !lesson.is_done(context) {
                context.lessons_done.push(lesson.id.clone());
                context.request(Chore::MarkLessonDone(&lesson.id));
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
            Phase::Open => &[sow(self.tabletop.variant()), AIM, SOW_CHOSEN, HINT, UNDO, SKIP],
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
                let own_sowings = self.tabletop.game().turns().next().map_or(0, <[_]>::len);
                self.tabletop.rewind(own_sowings.saturating_sub(1));
                (self.phase, self.shows_hint) = (Phase::Open, false);
            }
            (Action::Replay, _) => self.tabletop.replay_turn(),
            (Action::Hint, Phase::Open) => {
                self.shows_hint = true;
                if let Some(pit) = self.lesson().goal.next_pit(self.tabletop.game()) {
                    self.tabletop.act(Action::Point(Place::Pit(Side::South, pit)), &CAST);
                }
            }
            (_, Phase::Open) if self.tabletop.act(action, &CAST) => self.judge(context),
            _ => {}
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        vec![("Lesson", self.lesson().intro.clone())]
    }

    fn tabletop(&self) -> Option<&Tabletop> {
        Some(&self.tabletop)
    }

    fn tabletop_mut(&mut self) -> Option<&mut Tabletop> {
        Some(&mut self.tabletop)
    }

    /// A pupil who fails to guard a pit watches it fall.
    fn proceed(&mut self, _: &mut Context) {
        let game = self.tabletop.game();
        let is_due = matches!(self.lesson().goal, Goal::Guard) && game.turns().count() == 1;
        if is_due
            && !self.tabletop.is_moving()
            && let Some(pit) = lesson::punishment(game)
        {
            self.tabletop.demonstrate(&[pit]);
        }
    }
}
