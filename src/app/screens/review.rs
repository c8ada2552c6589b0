//! A game under review: first the player's moments, and then every move with its grade.

mod tour;
mod view;

use std::time::Duration;

use mancala_tui::engine::Game;

use self::tour::Tour;
use super::controller::Controller;
use super::route::{Next, Route, Topic};
use crate::app::context::Context;
use crate::app::events::GameId;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, StudyAction};
use crate::app::open_study::OpenStudy;
use crate::board::{Choice, GameBoard};
use crate::coach::{Answer, Judgement, Request, Task, judgement, verdict};
use crate::game::{MoveTree, Paragraph, SavedGame, pits_of};
use crate::progress::accuracy;
use crate::words::Names;

pub struct Review {
    pub game: Game,
    saved: SavedGame,
    /// The game's file, if it was imported.
    record: Option<GameId>,
    /// Whether it shows the chart and all the moves, and not the moments.
    pub shows_moves: bool,
    /// Once there are moments.
    tour: Option<Tour>,
    /// The game up to the move under review, which it has yet to play.
    board: GameBoard,
    /// Empty until the first grades come.
    pub judgements: Vec<Judgement>,
    /// Whether the CPU has ended its grading, or been stopped.
    is_finished: bool,
    /// Whether the grades have gone into a note of progress.
    is_noted: bool,
    is_playing: bool,
    /// The move whose line is on the board in place of the game, and whether it is the better one.
    excursion: Option<(usize, bool)>,
    /// As the analysis board left it.
    study: Option<OpenStudy>,
}

impl Review {
    pub fn new(saved: SavedGame, record: Option<GameId>, is_playing: bool) -> Self {
        let game = saved.game();
        let mut names = Names::in_game(&saved);
        names.name_the_rival(&saved.seats);
        Self {
            board: GameBoard::new(game.up_to(0), names),
            saved,
            record,
            shows_moves: is_playing,
            tour: None,
            is_noted: false,
            judgements: Vec::new(),
            game,
            is_finished: false,
            is_playing,
            excursion: None,
            study: None,
        }
    }

    pub fn names(&self) -> &Names {
        &self.board.names
    }

    /// The index of the move under review. At the end, the number of moves.
    pub fn at(&self) -> usize {
        let in_game = || self.played() - usize::from(self.board.is_moving());
        self.excursion.map_or_else(in_game, |(at, _)| at)
    }

    fn played(&self) -> usize {
        self.board.game().sowings().len()
    }

    fn length(&self) -> usize {
        self.game.sowings().len()
    }

    /// The moments, while they are in view.
    fn shown_tour(&self) -> Option<&Tour> {
        self.tour.as_ref().filter(|_| !self.shows_moves)
    }

    /// The judgement of the move under review, if it gave something up.
    fn fault(&self) -> Option<&Judgement> {
        self.judgements.get(self.at()).filter(|judgement| judgement.is_fault())
    }

    fn turning_point(&self) -> Option<usize> {
        verdict::turning_point(&self.judgements, self.saved.outcome())
    }

    fn show_line(&mut self, is_better: bool) {
        let Some(fault) = self.fault() else { return };
        let line = &fault.lines()[usize::from(is_better)];
        let at = self.at();
        self.board.rewind(at);
        self.board.demonstrate(line);
        self.excursion = Some((at, is_better));
    }

    /// Once, if the grades have come.
    fn note_grades(&mut self, context: &mut Context) {
        if !self.is_noted && !self.judgements.is_empty() {
            context.add_note(accuracy::note(&self.saved, &self.judgements));
            self.is_noted = true;
        }
    }

    fn go_to(&mut self, at: usize) {
        let played = self.played();
        let at = at.min(self.length());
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

    fn jump_to_mark(&mut self, step: isize) {
        let is_marked = |&at: &usize| self.judgements.get(at).is_some_and(Judgement::is_fault);
        let found = if step < 0 {
            (0..self.at()).rfind(is_marked)
        } else {
            (self.at() + 1..self.length()).find(is_marked)
        };
        match found {
            Some(at) => self.jump_to(at),
            None if self.judgements.is_empty() => self.board.remark("Still grading…"),
            None if step < 0 => self.board.remark("No earlier move is marked."),
            None => self.board.remark("No later move is marked."),
        }
    }

    /// At the moment that was in view, or else where the game turned.
    fn open_moves(&mut self) {
        let at = self.tour.as_ref().map(|tour| tour.moment().at).or(self.turning_point());
        self.jump_to(at.unwrap_or(0));
        self.shows_moves = true;
    }

    fn analyse(&mut self, tree: &MoveTree) -> Next {
        let fresh = || OpenStudy::of_game(&self.saved, self.record.clone());
        Next::open(Route::Analysis(self.study.take().unwrap_or_else(fresh).at(tree)))
    }

    fn act_on_moments(&mut self, action: Action, context: &mut Context) -> Next {
        match (action, &mut self.tour) {
            (Action::Back, _) => return Next::Close,
            (Action::Study(StudyAction::Review), _) | (Action::Confirm, None) => self.open_moves(),
            (Action::Study(StudyAction::Analyze), tour) => {
                let tree =
                    tour.as_ref().map_or_else(|| MoveTree::of(self.board.game()), Tour::tree);
                return self.analyse(&tree);
            }
            (Action::Pit(choice), Some(tour)) => tour.choose(choice),
            (Action::Hint, Some(tour)) if tour.is_asking() => tour.show_both(),
            (Action::Hint, Some(tour)) => tour.show_better(),
            (Action::Study(StudyAction::PlayBest), Some(tour)) => tour.show_played(),
            (Action::Confirm, Some(tour)) if tour.is_pausing() => tour.show_better(),
            (Action::Confirm | Action::Study(StudyAction::Next), Some(tour)) => {
                let has_another = tour.step(1, &self.game);
                if !has_another {
                    self.open_moves();
                }
            }
            (Action::Study(StudyAction::Practise), Some(tour)) => {
                match Topic::practising(tour.moment().idea, self.game.ruleset(), context) {
                    Some(topic) => return Next::open(Route::Exercise(topic)),
                    None => tour.board.remark("This idea has no lesson under these rules."),
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn act_on_moves(&mut self, action: Action) -> Next {
        if matches!(action, Action::Pit(Choice::Point(_))) {
            return Next::Stay;
        }
        self.is_playing = action == Action::Replay && !self.is_playing;
        let at = self.at();
        let line = self.excursion.take().map(|_| MoveTree::of(self.board.game()));
        if line.is_some() {
            self.board.rewind(at);
        }
        match action {
            Action::Back | Action::Sideways(-1) if line.is_some() => {}
            Action::Back => return Next::Close,
            Action::Study(StudyAction::Review) => self.shows_moves = false,
            Action::Hint => self.show_line(true),
            Action::Study(StudyAction::PlayBest) => self.show_line(false),
            Action::Replay if self.is_playing && at == self.length() => self.go_to(0),
            Action::Sideways(1) => self.go_to(at + 1),
            Action::Sideways(step) => self.jump_to(at.saturating_add_signed(step)),
            Action::Open(at) => self.jump_to(at),
            Action::Study(StudyAction::Mistake(step)) => self.jump_to_mark(step),
            Action::Study(StudyAction::StopThinking) => self.is_finished = true,
            Action::Study(StudyAction::Retry) if at < self.length() => {
                let played = self.game.sowings()[at].pit;
                let retry = Topic::Retry(self.game.up_to(at), played, self.names().clone());
                return Next::open(Route::Exercise(retry));
            }
            Action::Study(StudyAction::Analyze) => {
                let mut tree = line.unwrap_or_else(|| MoveTree::of(self.board.game()));
                tree.go_along(&self.saved.moves()[..at]).expect("they were played");
                return self.analyse(&tree);
            }
            _ => {}
        }
        Next::Stay
    }
}

impl Controller for Review {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let rest = [ANALYZE, SPEED, TURN, HELP, BACK, QUIT];
        if !self.shows_moves {
            let mut own = self.tour.as_ref().map_or(vec![NEXT_MOMENT], Tour::bindings);
            own.insert(own.len().min(2), ALL_MOVES);
            return [&own[..], &rest].concat();
        }
        let autoplay = if self.is_playing { PAUSE } else { AUTOPLAY };
        let retry = (self.at() < self.length()).then_some(RETRY);
        let stop = (!self.is_finished).then_some(STOP);
        let lines = self.fault().into_iter().flat_map(|_| [REVEAL, PUNISH]);
        let own = [STEP, JUMP, MISTAKE].into_iter().chain(lines).chain(retry);
        own.chain([autoplay, MOMENTS]).chain(stop).chain(rest).collect()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        if self.shows_moves {
            self.act_on_moves(action)
        } else {
            self.act_on_moments(action, context)
        }
    }

    fn introduction(&self) -> Vec<Paragraph> {
        let moments = "Moves where a better one wins stones that you can count. Find it, and the \
            board plays both.";
        let chart = "Who wins from each move with best play, and by what margin.";
        vec![("Moments", moments), ("Chart", chart), ("Grades", verdict::SCALE)]
    }

    fn board(&self) -> Option<&GameBoard> {
        Some(self.shown_tour().map_or(&self.board, |tour| &tour.board))
    }

    fn board_mut(&mut self) -> Option<&mut GameBoard> {
        let tour = self.tour.as_mut().filter(|_| !self.shows_moves);
        Some(tour.map_or(&mut self.board, |tour| &mut tour.board))
    }

    fn takes_moves(&self) -> bool {
        self.shown_tour().is_some()
    }

    fn take_back(&mut self, study: OpenStudy) {
        self.study = Some(study);
    }

    fn enter(&mut self, context: &mut Context) {
        context.want_notes();
    }

    fn leave(&mut self, context: &mut Context) {
        self.note_grades(context);
    }

    fn keeps_time(&self, _: &Context) -> bool {
        self.shown_tour().is_some_and(Tour::is_pausing)
    }

    fn pass_time(&mut self, passed: Duration, context: &mut Context) {
        if let Some(tour) = &mut self.tour {
            tour.pass_time(passed, context.settings.display.speed);
        }
    }

    fn proceed(&mut self, context: &mut Context) -> Next {
        self.pass_time(Duration::ZERO, context);
        if self.is_finished {
            self.note_grades(context);
        }
        if self.is_playing && !self.board.is_moving() {
            // Without animation a replay has nothing to watch, so it goes a move at a time.
            let has_animation = context.settings.display.speed.rate().is_some();
            self.go_to(self.at() + 1);
            self.is_playing = has_animation && self.played() < self.length();
        }
        Next::Stay
    }

    fn task(&self, _: &Context) -> Option<Task> {
        (!self.is_finished).then(|| Request::Review.about(&self.game))
    }

    fn receive(&mut self, answer: Answer, _: &mut Context) {
        let Answer::Grades(mut judgements) = answer else {
            self.is_finished = true;
            return;
        };
        // A search that starts over must not replace a proof with an estimate.
        for (new, old) in judgements.iter_mut().zip(&self.judgements) {
            if old.grade.proven && !new.grade.proven {
                new.clone_from(old);
            }
        }
        let moments =
            judgement::chief_moments(&judgements, |side| self.saved.seats.is_person(side));
        let moments = moments.into_iter().cloned().collect();
        match &mut self.tour {
            Some(tour) => tour.revise(moments),
            None => self.tour = Tour::new(&self.game, moments, &self.board.names),
        }
        self.judgements = judgements;
    }
}
