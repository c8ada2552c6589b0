//! A lesson, a puzzle or a second try being played, and what it adds to the player's progress.

mod puzzle_words;
mod view;

use std::time::Duration;

use super::controller::Controller;
use super::route::{Next, Route, Topic};
use crate::app::context::Context;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, StudyAction};
use crate::app::new_game::{self, Opponent};
use crate::app::open_study::OpenStudy;
use crate::board::GameBoard;
use crate::coach::{Answer, Task};
use crate::game::Paragraph;
use crate::progress::{Attempt, Note, Source};
use crate::study::{Exercise, Phase};

pub struct Training {
    pub topic: Topic,
    pub exercise: Exercise,
    /// The first thing that happened to it, which is all that counts.
    attempt: Option<Attempt>,
    rating_before: i32,
    /// As the analysis board left it.
    study: Option<OpenStudy>,
}

impl Training {
    pub fn new(topic: Topic, context: &Context) -> Self {
        let exercise = match &topic {
            Topic::Lesson(lesson) => Exercise::lesson(lesson),
            Topic::Puzzle(source, puzzle) => Exercise::puzzle(puzzle, *source != Source::Mistakes),
            Topic::Retry(game, _, names) => Exercise::best_move(game.clone(), names.clone()),
        };
        let achievements = context.progress.achievements.as_ref();
        let rating_before = achievements.map_or(0, |it| it.rating(exercise.board.variant()));
        Self { topic, exercise, attempt: None, rating_before, study: None }
    }

    /// A puzzle gives an idea first. The daily one never gives its pit, as the streak is at stake.
    fn shows_pit(&self) -> bool {
        match self.topic {
            Topic::Lesson(_) => self.exercise.hints > 0,
            Topic::Puzzle(Source::Daily(_) | Source::Run(_), _) | Topic::Retry(..) => false,
            Topic::Puzzle(..) => self.exercise.hints > 1,
        }
    }

    fn hint(&mut self, context: &mut Context) {
        self.exercise.hints = self.exercise.hints.saturating_add(1);
        if let Topic::Retry(..) = self.topic {
            self.exercise.board.want_hint();
        } else if self.shows_pit()
            && let Some(pit) = self.exercise.right_pit()
        {
            self.exercise.board.aim_at(pit);
            self.note_attempt(Attempt::Failed, context);
        }
    }

    fn note_attempt(&mut self, attempt: Attempt, context: &mut Context) {
        let (Topic::Puzzle(source, puzzle), None) = (&mut self.topic, self.attempt) else { return };
        self.attempt = Some(attempt);
        let note = |attempt| Note::Puzzle {
            game: puzzle.solution.start().variant(),
            puzzle: puzzle.identity.clone(),
            difficulty: puzzle.difficulty,
            attempt,
        };
        match source {
            Source::Rated(..) => context.add_note(note(attempt)),
            // The daily puzzle counts as seen, and is not rated.
            Source::Daily(_) => context.add_note(note(Attempt::Skipped)),
            Source::Run(run) => {
                context.add_note(note(Attempt::Skipped));
                run.count(attempt);
                let best = context.progress.achievements.as_ref().map(|it| it.best_run(run.pack));
                if best.is_some_and(|best| run.solved > best) {
                    context.add_note(Note::Run { rules: run.pack, score: run.solved });
                }
            }
            Source::Mistakes if attempt == Attempt::Solved => {
                let date = context.progress.achievements.as_ref().map(|it| it.today);
                context.add_note(Note::Mended { position: puzzle.identity.clone(), date });
            }
            Source::Mistakes => {}
        }
    }

    fn note_success(&mut self, context: &mut Context) {
        self.note_attempt(Attempt::Solved, context);
        let progress = &context.progress;
        match self.topic {
            Topic::Lesson(lesson) => context.mark_done(&lesson.id),
            Topic::Puzzle(Source::Daily(date), _)
                if progress.achievements.as_ref().is_some_and(|it| !it.has_solved(date)) =>
            {
                context.add_note(Note::Daily { date });
            }
            _ => {}
        }
    }

    fn go_on(&mut self, context: &mut Context) -> Next {
        self.leave(context);
        let next = match &self.topic {
            Topic::Lesson(lesson) => lesson
                .next(context.settings.rules.switches.ruleset(lesson.rules.variant()))
                .map(Topic::Lesson),
            Topic::Puzzle(source, last) => {
                let seed = context.random.seed();
                let achievements = context.progress.achievements.as_ref();
                let next = achievements.and_then(|it| source.next(Some(last), it, seed));
                next.map(|puzzle| Topic::Puzzle(*source, puzzle))
            }
            Topic::Retry(..) => None,
        };
        next.map_or(Next::Close, |topic| Next::swap(Route::Exercise(topic)))
    }
}

impl Controller for Training {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let board = &self.exercise.board;
        let choosing = [sow(board.variant()), AIM, SOW_CHOSEN, HINT];
        let mut bindings = match (&self.topic, &self.exercise.phase) {
            (Topic::Lesson(_), Phase::Met) => vec![NEXT, UNDO.unlisted()],
            (Topic::Lesson(_), Phase::Missed(..)) => vec![TRY_AGAIN, UNDO, SKIP],
            (Topic::Lesson(_), _) => [&choosing[..], &[UNDO, SKIP]].concat(),
            (Topic::Puzzle(Source::Run(_), _), Phase::Met | Phase::Missed(..)) => vec![NEXT],
            (Topic::Puzzle(Source::Run(_), _), _) => choosing[..3].to_vec(),
            (Topic::Puzzle(..), Phase::Met) => vec![NEXT, PLAY_CPU, ANALYZE],
            (Topic::Puzzle(..), Phase::Missed(..)) => vec![TRY_AGAIN, UNDO.unlisted(), SKIP],
            (Topic::Puzzle(..), _) => [&choosing[..], &[SKIP]].concat(),
            (Topic::Retry(..), Phase::Met) => vec![BACK_TO_REVIEW, UNDO, PLAY_CPU, MOVE_LIST],
            (Topic::Retry(..), Phase::Missed(..)) => {
                vec![TRY_AGAIN, UNDO.unlisted(), PLAY_CPU, MOVE_LIST]
            }
            (Topic::Retry(..), _) => [&choosing[..], &[PLAY_CPU, MOVE_LIST]].concat(),
        };
        bindings.retain(|&it| it != PLAY_CPU || board.position().mover().is_some());
        [bindings, vec![REPLAY, SPEED, TURN, HELP, BACK, QUIT]].concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let exercise = &mut self.exercise;
        match (action, &exercise.phase) {
            (Action::Back, _) if exercise.board.awaits_hint() => exercise.board.cancel_hint(),
            (Action::Back, _) => return Next::Close,
            (Action::Study(StudyAction::Next), _) | (Action::Confirm, Phase::Met) => {
                return self.go_on(context);
            }
            (Action::Confirm, Phase::Missed(..))
                if matches!(self.topic, Topic::Puzzle(Source::Run(_), _)) =>
            {
                return self.go_on(context);
            }
            (Action::Undo, _) | (Action::Confirm, Phase::Missed(..)) => exercise.undo(),
            (Action::Replay, _) => exercise.board.replay_turn(),
            (Action::Study(StudyAction::Analyze), _) => {
                let study = OpenStudy::resumed(self.study.take(), &exercise.tree(), exercise.side);
                return Next::open(Route::Analysis(study));
            }
            (Action::Study(StudyAction::PlayCpu), _) => {
                let game =
                    new_game::play_on(exercise.board.game(), Opponent::Cpu, exercise.side, context);
                return Next::swap(Route::Game(game.into()));
            }
            (Action::Hint, _) if exercise.awaits_move() => self.hint(context),
            (Action::Pit(choice), _) => exercise.choose(choice),
            _ => {}
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        let puzzle = "You have the bottom row. Only one pit is right at first, and the CPU answers \
            with its best defence. After that, any pit that keeps the goal in reach is right. \
            A turn includes its extra turns, and what the CPU takes back counts against you.";
        match self.topic {
            Topic::Lesson(lesson) => vec![("Lesson", &lesson.intro)],
            Topic::Puzzle(..) => vec![("Puzzle", puzzle)],
            Topic::Retry(..) => Vec::new(),
        }
    }

    fn board(&self) -> Option<&GameBoard> {
        Some(&self.exercise.board)
    }

    fn board_mut(&mut self) -> Option<&mut GameBoard> {
        Some(&mut self.exercise.board)
    }

    fn take_back(&mut self, study: OpenStudy) {
        self.study = Some(study);
    }

    fn takes_moves(&self) -> bool {
        true
    }

    /// Leaving does not dodge the verdict on a move.
    fn leave(&mut self, context: &mut Context) {
        match self.exercise.phase {
            Phase::Judging | Phase::Judged(false, _) => self.note_attempt(Attempt::Failed, context),
            Phase::Open if self.exercise.is_complete() => self.note_success(context),
            _ => self.note_attempt(Attempt::Skipped, context),
        }
    }

    fn proceed(&mut self, context: &mut Context) -> Next {
        // At the instant speed, nothing else would call this again.
        while !self.exercise.board.is_being_watched() && self.exercise.has_a_step_to_take() {
            self.exercise.step();
            match self.exercise.phase {
                Phase::Missed(..) => self.note_attempt(Attempt::Failed, context),
                Phase::Met => self.note_success(context),
                _ => {}
            }
            self.exercise.board.advance(Duration::ZERO, context.settings.display.speed);
        }
        Next::Stay
    }

    fn task(&self, _: &Context) -> Option<Task> {
        self.exercise.task()
    }

    fn receive(&mut self, answer: Answer, _: &mut Context) {
        self.exercise.receive(answer);
    }
}
