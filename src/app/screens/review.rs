//! A game move by move, with the CPU's grades as they come.

mod view;

use mancala_tui::cpu::Verdict;
use mancala_tui::engine::Game;

use super::controller::Controller;
use super::route::{Next, Route, Topic};
use crate::app::context::Context;
use crate::app::events::GameId;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, StudyAction};
use crate::app::open_study::OpenStudy;
use crate::board::{Choice, GameBoard};
use crate::coach::verdict::{self, Numbered};
use crate::coach::{Answer, Judgement, Request, Task};
use crate::game::{MoveTree, NodeId, Paragraph, SavedGame, pits_of};
use crate::progress::accuracy;
use crate::progress::mistakes;
use crate::words::Names;

pub struct Review {
    pub game: Game,
    saved: SavedGame,
    /// Its file, if it was imported.
    record: Option<GameId>,
    /// The game up to the move under review, which it has yet to play.
    board: GameBoard,
    pub grades: Vec<Option<Judgement>>,
    /// Whether the CPU has ended its grading, or been stopped.
    is_finished: bool,
    /// Whether the grades have gone into a note of progress.
    is_noted: bool,
    is_playing: bool,
    /// Whether it still goes to the decisive move by itself, as the grades come in.
    is_guiding: bool,
    /// The move whose better alternative has been asked for.
    revealed: Option<usize>,
    /// A line that is on the board in place of the game.
    excursion: Option<Excursion>,
    /// As the analysis board left it.
    study: Option<OpenStudy>,
}

struct Excursion {
    /// The move that it starts at.
    at: usize,
    /// The game up to that move and then the line, with the cursor where the board is.
    line: MoveTree,
    is_better: bool,
    /// The reason as it stood when the line was taken.
    fault: String,
}

impl Excursion {
    /// In moves.
    fn length(&self) -> usize {
        self.line.moves_to(self.line.end_of_line(NodeId::ROOT)).len() - self.at
    }
}

impl Review {
    pub fn new(saved: SavedGame, record: Option<GameId>, is_playing: bool) -> Self {
        let game = saved.game();
        Self {
            board: GameBoard::new(game.up_to(0), Names::in_game(&saved)),
            saved,
            record,
            is_noted: false,
            grades: vec![None; game.sowings().len()],
            game,
            is_finished: false,
            is_playing,
            is_guiding: !is_playing,
            revealed: None,
            excursion: None,
            study: None,
        }
    }

    pub fn names(&self) -> &Names {
        &self.board.names
    }

    /// The index of the move under review. At the end, the number of moves.
    pub fn at(&self) -> usize {
        self.excursion
            .as_ref()
            .map_or(self.played() - usize::from(self.board.is_moving()), |it| it.at)
    }

    fn graded(&self) -> Vec<Numbered<'_>> {
        let grades = self.grades.iter().enumerate();
        grades.filter_map(|(at, grade)| Some((at, &grade.as_ref()?.grade))).collect()
    }

    /// The grade of the move under review, if it gave something up.
    fn error(&self) -> Option<&Judgement> {
        self.grade().filter(|judgement| judgement.is_fault())
    }

    /// Plays one of the two lines as far as a player can follow. The arrows step through the rest.
    fn show_line(&mut self, is_better: bool) {
        let Some(judgement) = self.error() else { return };
        let chosen = if is_better { &judgement.better } else { &judgement.played };
        let at = self.at();
        let mut line = MoveTree::of(&self.game.up_to(at));
        line.add_line(&pits_of(chosen));
        let shown = pits_of(Judgement::within_sight(chosen));
        line.play_all(&shown).expect("the line was played from here");
        let fault = match is_better {
            true => judgement.better_move(self.names()),
            false => judgement.why(self.names()),
        };
        self.board.rewind(at);
        self.board.show(line.game());
        self.excursion = Some(Excursion { at, line, is_better, fault });
    }

    /// Whether a step stays in the line that is on the board.
    fn stays_in_line(&self, step: isize) -> bool {
        self.excursion
            .as_ref()
            .is_some_and(|it| step == 1 || step == -1 && self.played() > it.at + 1)
    }

    fn step_in_line(&mut self, step: isize) {
        let Some(Excursion { line, .. }) = &mut self.excursion else { return };
        match line.children(line.cursor()).first() {
            _ if step < 0 => line.back(),
            Some(&next) => line.go_to(next),
            None => {}
        }
        self.board.show(line.game());
    }

    fn leave_line(&mut self) -> Option<MoveTree> {
        let Excursion { at, line, .. } = self.excursion.take()?;
        self.board.rewind(at);
        Some(line)
    }

    /// Goes to the move that decided the game, or else to a person's costliest.
    fn guide(&mut self) {
        let grades = self.graded();
        let by_people = grades.iter().filter(|(_, it)| self.saved.seats.is_person(it.side));
        let key_move = verdict::turning_point(&grades, self.saved.outcome())
            .or(verdict::costliest(by_people.copied()));
        let is_due = self.is_guiding && grades.len() == self.grades.len();
        if let Some((at, _)) = key_move.filter(|&(at, _)| is_due && at != self.at()) {
            self.jump_to(at);
        }
    }

    /// Once, and only if every move has a grade.
    fn note_grades(&mut self, context: &mut Context) {
        if !self.is_noted
            && let Some(grades) = self.grades.iter().cloned().collect::<Option<Vec<_>>>()
        {
            let mistakes = mistakes::worst(&self.saved, &grades);
            context.add_note(accuracy::note(&self.saved, &grades, mistakes));
            self.is_noted = true;
        }
    }

    fn played(&self) -> usize {
        self.board.game().sowings().len()
    }

    fn grade(&self) -> Option<&Judgement> {
        self.grades.get(self.at())?.as_ref()
    }

    fn go_to(&mut self, at: usize) {
        let played = self.played();
        let at = at.min(self.grades.len());
        if at <= played {
            self.board.rewind(at);
        } else {
            self.board.demonstrate(&pits_of(&self.game.sowings()[played..at]));
        }
    }

    fn jump_to(&mut self, at: usize) {
        self.go_to(at);
        self.board.finish();
    }

    fn jump_to_mistake(&mut self, step: isize) {
        // A fault with no idea, or one of the CPU's, teaches little unless it is a blunder.
        let matters = |it: &Judgement| {
            it.idea().is_some() && self.saved.seats.is_person(it.grade.side)
                || it.grade.verdict() == Verdict::Blunder
        };
        let is_mistake = |at: &usize| self.grades[*at].as_ref().is_some_and(matters);
        let found = if step < 0 {
            (0..self.at()).rfind(is_mistake)
        } else {
            (self.at() + 1..self.grades.len()).find(is_mistake)
        };
        match found {
            Some(at) => self.jump_to(at),
            None if !self.is_finished => self.board.remark("None found so far. Still grading…"),
            None if step < 0 => self.board.remark("There is no earlier mistake."),
            None => self.board.remark("There is no later mistake."),
        }
    }
}

impl Controller for Review {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let autoplay = if self.is_playing { PAUSE } else { AUTOPLAY };
        let retry = (self.at() < self.grades.len()).then_some(RETRY);
        let stop = (!self.is_finished).then_some(STOP);
        let always = [STEP, JUMP, MISTAKE].into_iter();
        let lessons = self.error().into_iter().flat_map(|_| [REVEAL, PUNISH]);
        let rest = [ANALYZE, SPEED, TURN, HELP, BACK, QUIT];
        always.chain(lessons).chain(retry).chain([autoplay]).chain(stop).chain(rest).collect()
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Next {
        match action {
            Action::Pit(Choice::Point(_)) => return Next::Stay,
            Action::Sideways(step) if self.stays_in_line(step) => {
                self.step_in_line(step);
                return Next::Stay;
            }
            _ => {}
        }
        self.is_playing = action == Action::Replay && !self.is_playing;
        self.is_guiding = false;
        let line = self.leave_line();
        match action {
            Action::Back | Action::Sideways(-1) if line.is_some() => {}
            Action::Back => return Next::Close,
            Action::Hint if self.revealed == Some(self.at()) => self.show_line(true),
            Action::Hint => self.revealed = Some(self.at()),
            Action::Study(StudyAction::PlayBest) => self.show_line(false),
            Action::Replay if self.is_playing && self.at() == self.grades.len() => self.go_to(0),
            Action::Sideways(1) => self.go_to(self.at() + 1),
            Action::Sideways(step) => self.jump_to(self.at().saturating_add_signed(step)),
            Action::Open(at) => self.jump_to(at),
            Action::Study(StudyAction::Mistake(step)) => self.jump_to_mistake(step),
            Action::Study(StudyAction::StopThinking) => self.is_finished = true,
            Action::Study(StudyAction::Retry) if self.at() < self.grades.len() => {
                let played = self.game.sowings()[self.at()].pit;
                let retry = Topic::Retry(self.board.game().clone(), played, self.names().clone());
                return Next::open(Route::Exercise(retry));
            }
            Action::Study(StudyAction::Analyze) => {
                let mut tree = line.unwrap_or_else(|| MoveTree::of(self.board.game()));
                tree.go_along(&self.saved.moves()[..self.at()]).expect("they were played");
                let fresh = || OpenStudy::of_game(&self.saved, self.record.clone());
                let open = self.study.take().unwrap_or_else(fresh).at(&tree);
                return Next::open(Route::Analysis(open));
            }
            _ => {}
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        let chart = "Who wins from each move with best play, and by what margin.";
        vec![("Chart", chart), ("Grades", verdict::SCALE)]
    }

    fn board(&self) -> Option<&GameBoard> {
        Some(&self.board)
    }

    fn board_mut(&mut self) -> Option<&mut GameBoard> {
        Some(&mut self.board)
    }

    fn take_back(&mut self, study: OpenStudy) {
        self.study = Some(study);
    }

    fn leave(&mut self, context: &mut Context) {
        self.note_grades(context);
    }

    fn proceed(&mut self, context: &mut Context) -> Next {
        if self.is_finished {
            self.note_grades(context);
        }
        if self.is_playing && !self.board.is_moving() {
            // Without animation a replay has nothing to watch, so it goes a move at a time.
            let has_animation = context.settings.display.speed.rate().is_some();
            self.go_to(self.at() + 1);
            self.is_playing = has_animation && self.played() < self.grades.len();
        }
        Next::Stay
    }

    fn task(&self, _: &Context) -> Option<Task> {
        (!self.is_finished).then(|| Request::Review.about(&self.game))
    }

    fn receive(&mut self, answer: Answer, _: &mut Context) {
        match answer {
            // A search that starts over must not replace a proof with an estimate.
            Answer::Grade(at, new)
                if new.grade.proven
                    || !self.grades[at].as_ref().is_some_and(|old| old.grade.proven) =>
            {
                self.grades[at] = Some(*new);
                self.guide();
            }
            Answer::Done => self.is_finished = true,
            _ => {}
        }
    }
}
