//! A second try at one move of a reviewed game. The game itself is left as it was.

use std::time::Duration;

use mancala_tui::cpu::Score;
use mancala_tui::engine::{Game, Pit, Place, Sowing};

use super::play::Play;
use super::{Controller, Next, Screen};
use crate::app::context::Context;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::board::{Board, BoardView, Mark, Tone};
use crate::coach;
use crate::model::{Answer, Question, Scores, Task};
use crate::text::{capitalized, counted};
use crate::words::Names;

const JUDGING_TIME: Duration = Duration::from_secs(6);

pub struct Retry {
    board: Board,
    names: Names,
    /// The game up to the move to find.
    puzzle: Game,
    /// What was played in the game.
    played: Pit,
    scores: Scores,
    is_judged: bool,
}

impl Retry {
    pub fn of(puzzle: Game, played: Pit, names: Names) -> Self {
        let board = Board::new(puzzle.clone());
        Self { board, names, puzzle, played, scores: Scores::default(), is_judged: false }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn view(&self, context: &Context) -> BoardView {
        let Some(attempt) = self.attempt() else {
            let previews = context.settings.display.preview;
            let mut view = self.board.view_for_choosing(self.names.clone(), previews, context);
            let side = self.puzzle.position().mover().expect("a move was played here");
            view.banner = format!("Find the best move for {}", self.names.noun(side));
            view.frame
                .marks
                .retain(|(_, mark)| matches!(mark, Mark::Cursor | Mark::Hint | Mark::Landing(_)));
            view.frame.marks.push((Place::Pit(side, self.played), Mark::Played));
            return view;
        };
        let mut view = self.board.view(self.names.clone());
        if !self.board.is_moving() {
            let (banner, line) = self.judgement(attempt.pit);
            (view.banner, view.frame.active) = (banner.into(), None);
            view.lines.push(line);
        }
        view
    }

    fn attempt(&self) -> Option<&Sowing> {
        self.board.game().sowings().get(self.puzzle.sowings().len())
    }

    /// The pit's score, and how far it falls short of the best.
    fn shortfall(&self, pit: Pit) -> Option<(Score, i32)> {
        let score = self.scores[pit.index()].filter(|_| self.is_judged)?;
        let best = self.scores.iter().flatten().map(|score| score.margin).max()?;
        Some((score, best - score.margin))
    }

    fn judgement(&self, pit: Pit) -> (&'static str, (Tone, String)) {
        let (Some((score, loss)), Some((_, old_loss))) =
            (self.shortfall(pit), self.shortfall(self.played))
        else {
            return ("Checking your move…", (Tone::Quiet, String::new()));
        };
        if loss == 0 {
            let outlook = capitalized(&coach::outlook(score));
            return ("That's the best move!", (Tone::Good, format!("{outlook}.")));
        }
        let banner = if loss < old_loss { "Better, but not the best" } else { "Not that one" };
        let about = if score.proven { "" } else { "about " };
        let outlook = coach::outlook_of(&format!("Pit {pit}"), score);
        (
            banner,
            (
                Tone::Warning,
                format!("{outlook}. Another pit does {about}{} better.", counted(loss, "stone")),
            ),
        )
    }

    fn is_solved(&self) -> bool {
        let shortfall = self.attempt().and_then(|attempt| self.shortfall(attempt.pit));
        matches!(shortfall, Some((_, 0)))
    }
}

impl Controller for Retry {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let first: &[Binding] = match self.attempt() {
            None => &[sow(self.board.variant()), AIM, SOW_CHOSEN, HINT],
            Some(_) if self.is_solved() => &[BACK_TO_REVIEW, UNDO],
            Some(_) => &[TRY_AGAIN, UNDO_UNLISTED],
        };
        let play_on = self.board.position().mover().map(|_| PLAY_CPU);
        [first, play_on.as_slice(), &[MOVE_LIST, SPEED, HELP, BACK, QUIT]].concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        match (action, self.attempt().map(|attempt| attempt.pit), self.puzzle.position().mover()) {
            (Action::Back, ..) if self.board.cancel_hint() => {}
            (Action::Back, ..) => return Next::Close,
            (Action::Confirm, ..) if self.is_solved() => return Next::Close,
            (Action::PlayCpu, _, Some(side)) => {
                let play = Play::taking_over(self.board.game(), side, context);
                return Next::swap(Screen::Play(play));
            }
            (Action::Confirm | Action::Undo, Some(_), _) => {
                drop(self.board.rewind(self.puzzle.sowings().len()))
            }
            (Action::Scroll(step), ..) => self.board.scroll_moves(step, context),
            (Action::Hint, None, _) => self.board.want_hint(),
            (_, None, _) => drop(self.board.act(action, &self.names)),
            _ => {}
        }
        Next::Stay
    }

    fn board(&self) -> Option<&Board> {
        Some(&self.board)
    }

    fn board_mut(&mut self) -> Option<&mut Board> {
        Some(&mut self.board)
    }

    fn task(&self) -> Option<Task> {
        let judging =
            || (!self.is_judged).then(|| Question::Scores(JUDGING_TIME).about(&self.puzzle));
        self.board.hint_task().or_else(judging)
    }

    fn receive(&mut self, answer: Answer) {
        match answer {
            Answer::Advice(advice) => self.board.give_hint(advice),
            Answer::Scores(scores) => self.scores = scores,
            Answer::Done => self.is_judged = true,
            _ => {}
        }
    }
}
