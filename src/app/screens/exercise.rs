//! One puzzle being solved.

mod view;

use mancala_tui::engine::{Game, Pit, Side};

use super::analysis::Analysis;
use super::play::Play;
use super::{Controller, Next, Screen};
use crate::app::context::Context;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::board::{Board, Occasion};
use crate::formats::{Attempt, Note};
use crate::model::{Answer, Paragraph, Question, Ruleset, Task, Trial, over_half};
use crate::training::puzzle::{self, Puzzle};
use crate::words::Names;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Rated(Ruleset),
    Daily,
    Mistakes,
}

pub struct Solving {
    source: Source,
    puzzle: Puzzle,
    board: Board,
    /// Moves from the start that are known to be right. A right move off it makes a new plan.
    plan: Vec<Pit>,
    phase: Phase,
    /// How often a hint was asked for at this move. The second time shows the pit, but not of
    /// the daily puzzle, where the streak is at stake.
    hints: u8,
    has_slipped: bool,
    /// Whether the achievements knows that it was seen.
    is_noted: bool,
    rating_before: i32,
}

enum Phase {
    Playing,
    /// The CPU is judging a move off the plan.
    Judging,
    /// The verdict waits for the stones.
    Judged(Trial),
    /// The wrong move was the one at this place in the game.
    Refuted(usize, Trial),
    Solved,
}

impl Solving {
    /// `None` if there is no such puzzle, or the achievements has yet to come.
    pub fn first(source: Source, context: &mut Context) -> Option<Self> {
        Self::after(None, source, context)
    }

    fn after(last: Option<&Puzzle>, source: Source, context: &mut Context) -> Option<Self> {
        let (seed, achievements) = (context.seed(), context.achievements.as_ref()?);
        let puzzle = match source {
            Source::Rated(pack) => achievements.next_puzzle(pack, seed),
            Source::Daily => last.is_none().then(|| puzzle::daily(achievements.today))?,
            Source::Mistakes => {
                let newest_first = || achievements.mistakes.iter().rev();
                let is_other = |it: &&Puzzle| last.is_none_or(|last| last.identity != it.identity);
                newest_first().skip_while(is_other).find(is_other).or(newest_first().next())?
            }
        };
        let solution = &puzzle.solution;
        Some(Self {
            source,
            puzzle: puzzle.clone(),
            board: Board::new(Game::new(solution.rules(), *solution.start())),
            plan: pits(solution),
            phase: Phase::Playing,
            hints: 0,
            has_slipped: false,
            is_noted: false,
            rating_before: achievements.rating(solution.start().variant()),
        })
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    fn played(&self) -> usize {
        self.board.game().sowings().len()
    }

    fn is_up_to_the_person(&self) -> bool {
        matches!(self.phase, Phase::Playing)
            && self.board.position().mover() == Some(Side::South)
            && !self.is_complete()
    }

    fn is_complete(&self) -> bool {
        let has_won = self.played() > 0 && over_half(self.board.position()) == Some(Side::South);
        self.played() >= self.plan.len() || has_won && self.source != Source::Mistakes
    }

    /// Only the first thing that happens to a puzzle counts, and the daily one is not rated.
    fn note_attempt(&mut self, attempt: Attempt, context: &mut Context) {
        let attempt_noted = match self.source {
            Source::Rated(_) => Some(attempt),
            Source::Daily => Some(Attempt::Skipped),
            Source::Mistakes => None,
        };
        if let Some(attempt) = attempt_noted.filter(|_| !self.is_noted) {
            let Puzzle { identity: puzzle, difficulty, .. } = self.puzzle.clone();
            let game = self.board.variant();
            context.note(Note::Puzzle { game, puzzle, difficulty, attempt });
        }
        self.is_noted = true;
        self.has_slipped |= attempt == Attempt::Failed;
    }

    fn hint(&mut self, context: &mut Context) {
        self.hints = self.hints.saturating_add(1);
        if let Some(place) = self.hinted() {
            self.note_attempt(Attempt::Failed, context);
            self.board.act(Action::Point(place), &Names::CPU);
        }
    }

    fn take_verdict(&mut self, trial: Trial, context: &mut Context) {
        let at = self.played() - 1;
        // A puzzle's first move is proved, where the trial may be an estimate.
        let has_one_answer = at == 0 && self.source != Source::Mistakes;
        if trial.margin >= self.puzzle.floor && !has_one_answer {
            self.plan.splice(at.., trial.line);
            self.phase = Phase::Playing;
        } else {
            self.note_attempt(Attempt::Failed, context);
            self.board.demonstrate(&trial.line[1..]);
            self.phase = Phase::Refuted(at, trial);
        }
    }

    fn finish(&mut self, context: &mut Context) {
        self.phase = Phase::Solved;
        self.board.celebrate(Occasion::Solved, Side::South);
        self.note_attempt(Attempt::Solved, context);
        let due =
            context.achievements.as_ref().filter(|it| !it.is_daily_solved()).map(|it| it.today);
        match (self.source, due) {
            (Source::Daily, Some(date)) => context.note(Note::Daily { date }),
            (Source::Mistakes, _) if !self.has_slipped => {
                context.note(Note::Mended { position: self.puzzle.identity.clone() });
            }
            _ => {}
        }
    }

    fn go_on(&mut self, context: &mut Context) -> Next {
        self.leave(context);
        let next = Self::after(Some(&self.puzzle), self.source, context);
        next.map_or(Next::Close, |next| Next::swap(Screen::Solving(next)))
    }
}

fn pits(game: &Game) -> Vec<Pit> {
    game.sowings().iter().map(|sowing| sowing.pit).collect()
}

impl Controller for Solving {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let first: &[Binding] = match self.phase {
            Phase::Refuted(..) => &[TRY_AGAIN, UNDO_UNLISTED, SKIP],
            Phase::Solved if self.board.position().mover().is_some() => &[NEXT, PLAY_CPU, ANALYZE],
            Phase::Solved => &[NEXT, ANALYZE],
            _ => &[sow(self.board.variant()), AIM, SOW_CHOSEN, HINT, SKIP],
        };
        [first, &[REPLAY, SPEED, HELP, BACK, QUIT]].concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        match (action, &self.phase) {
            (Action::Back, _) => return Next::Close,
            (Action::Skip, _) | (Action::Confirm, Phase::Solved) => return self.go_on(context),
            (Action::Confirm | Action::Undo, &Phase::Refuted(at, _)) => {
                self.board.rewind(at);
                self.phase = Phase::Playing;
            }
            (Action::Replay, _) => self.board.replay_turn(),
            (Action::Analyze, _) => {
                let start = Game::new(self.puzzle.solution.rules(), *self.puzzle.solution.start());
                return Next::open(Screen::Analysis(Analysis::of(&start, context)));
            }
            (Action::PlayCpu, _) => {
                let play = Play::taking_over(self.board.game(), Side::South, context);
                return Next::swap(Screen::Play(play));
            }
            _ if !self.is_up_to_the_person() => {}
            (Action::Hint, _) => self.hint(context),
            _ if self.board.act(action, &Names::CPU) => {
                self.hints = 0;
                if !self.plan.starts_with(&pits(self.board.game())) {
                    self.phase = Phase::Judging;
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        let about = "You have the bottom row. Only one pit is right at first, and the CPU answers \
            with its best defence. After that, any pit that keeps the result is right.";
        vec![("Puzzle", about)]
    }

    fn board(&self) -> Option<&Board> {
        Some(&self.board)
    }

    fn board_mut(&mut self) -> Option<&mut Board> {
        Some(&mut self.board)
    }

    /// Leaving does not dodge the verdict on a move.
    fn leave(&mut self, context: &mut Context) {
        let attempt = match self.phase {
            Phase::Judging | Phase::Judged(_) => Attempt::Failed,
            _ if self.is_complete() => Attempt::Solved,
            _ => Attempt::Skipped,
        };
        self.note_attempt(attempt, context);
    }

    fn proceed(&mut self, context: &mut Context) {
        // At the instant speed, nothing else would call this again.
        while !self.board.is_being_watched() {
            match &self.phase {
                Phase::Judged(trial) => self.take_verdict(trial.clone(), context),
                Phase::Playing if self.is_complete() => self.finish(context),
                Phase::Playing if !self.is_up_to_the_person() => {
                    self.board.demonstrate(&[self.plan[self.played()]]);
                }
                _ => break,
            }
            self.board.advance(Default::default(), context.settings.display.speed);
        }
    }

    fn task(&self) -> Option<Task> {
        let game = self.board.game();
        let turns_left = self.puzzle.solution.turns().count().saturating_sub(game.turns().count());
        // A refutation needs the answer to the move, even where the puzzle ends before it.
        let trial = Question::Trial { turns: 1 + turns_left.max(1) };
        matches!(self.phase, Phase::Judging).then(|| trial.about(game))
    }

    fn receive(&mut self, answer: Answer) {
        if let Answer::Trial(trial) = answer {
            self.phase = Phase::Judged(trial);
        }
    }
}
