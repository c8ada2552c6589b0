//! The analysis board: what each pit is worth, with the person moving for both sides.

mod view;

use mancala_tui::engine::{Game, Pit};

use super::controller::Controller;
use super::route::{Next, Page, Route};
use crate::animation::AnimatedBoard;
use crate::app::context::Context;
use crate::app::events::{DiskRequest, Effect, Scan};
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, SetupAction, StudyAction};
use crate::app::new_game::{self, Opponent};
use crate::coach::{Answer, Question, Scores, Task};
use crate::game::{Paragraph, Ruleset};
use crate::records;
use crate::study::Study;
use crate::words::{self, Names, PHONE_HELP};

pub struct Analysis {
    pub board: AnimatedBoard,
    pub study: Study,
    /// The whole of the line that the board is on.
    line: Game,
    search: Search,
}

struct Search {
    scores: Scores,
    other_lines: Vec<Vec<Pit>>,
    is_running: bool,
    /// The cursor follows the best pit until the person moves it.
    has_cursor: bool,
    /// How much of the best line was asked for before it was known.
    wanted: Option<Stretch>,
}

/// How much of the best line to play.
#[derive(Clone, Copy, PartialEq)]
enum Stretch {
    Sowing,
    Turn,
}

impl Search {
    fn of(game: &Game) -> Self {
        Self {
            scores: Scores::default(),
            other_lines: Vec::new(),
            is_running: game.position().mover().is_some(),
            has_cursor: true,
            wanted: None,
        }
    }
}

impl Analysis {
    pub fn new(study: Study) -> Self {
        let mut analysis = Self {
            board: board_of(&study),
            line: study.line(),
            search: Search::of(study.game()),
            study,
        };
        analysis.aim_at_best();
        analysis
    }

    /// Changes the study, and puts what it then stands at on the board.
    fn change(&mut self, change: impl FnOnce(&mut Study)) {
        change(&mut self.study);
        self.board = board_of(&self.study);
        self.search_anew();
    }

    fn note_move_on_board(&mut self) {
        self.study.go_on_to(self.board.game());
        self.search_anew();
    }

    fn search_anew(&mut self) {
        self.search = Search::of(self.study.game());
        self.line = self.study.line();
        self.aim_at_best();
    }

    fn follow_best_line(&mut self, stretch: Stretch) {
        let Some(mut pits) = self.study.best_line().map(|line| line.rest_of_turn()) else {
            self.search.wanted = Some(stretch);
            self.search.is_running = true;
            return;
        };
        if stretch == Stretch::Sowing {
            pits.truncate(1);
        }
        self.board.demonstrate(&pits);
        self.note_move_on_board();
    }

    fn aim_at_best(&mut self) {
        let pits = self.board.position().pits();
        let scored = pits.filter_map(|pit| Some((self.search.scores[pit.index()]?.margin, pit)));
        let in_line = self.study.best_line().map(|line| line.sowings[line.done].pit);
        if self.search.has_cursor
            && let Some(pit) = in_line.or(scored.max().map(|(_, pit)| pit))
        {
            self.board.aim_at(pit);
        }
    }

    fn choose_rules(&mut self, rules: Ruleset) {
        let position = *self.board.position();
        if rules != Ruleset::of(self.board.game()) {
            let is_same_board = rules.variant() == position.variant();
            let start = if is_same_board { position } else { rules.variant().start() };
            self.change(|study| study.go_on_to(&rules.game(start)));
        }
    }

    fn switch_mover(&mut self) {
        let position = self.board.position();
        if let Some(side) = position.mover() {
            let game = Game::new(self.board.game().rules(), position.with_mover(!side));
            self.change(|study| study.go_on_to(&game));
        }
    }

    fn play_on(&self, opponent: Opponent, context: &Context) -> Next {
        let game = new_game::play_on(self.board.game(), opponent, self.study.viewer, context);
        Next::open(Route::Game(game.into()))
    }

    fn study_action(&mut self, action: StudyAction, context: &mut Context) -> Next {
        let goes_on = self.board.position().mover().is_some();
        match action {
            StudyAction::PlayCpu if goes_on => return self.play_on(Opponent::Cpu, context),
            StudyAction::PlayFriend if goes_on => return self.play_on(Opponent::Person, context),
            StudyAction::PlayBest if goes_on => self.follow_best_line(Stretch::Turn),
            StudyAction::Next if goes_on => self.follow_best_line(Stretch::Sowing),
            StudyAction::OtherLine => self.change(Study::other_line),
            StudyAction::Delete => self.change(Study::drop_line),
            StudyAction::CopyGame => {
                context.effects.push(Effect::Copy(records::write(&self.study.saved(), None)));
                self.board.remark(words::COPIED);
            }
            StudyAction::StopThinking => self.search.is_running = false,
            _ => {}
        }
        Next::Stay
    }
}

fn board_of(study: &Study) -> AnimatedBoard {
    let variant = study.game().start().variant();
    let names = if study.is_from_phone {
        Names::against_friend(variant)
    } else {
        Names::compass(variant).seen_from(study.viewer)
    };
    AnimatedBoard::new(study.game().clone(), names)
}

impl Controller for Analysis {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let redo = if self.study.can_redo() { REDO } else { REDO_UNLISTED };
        let sow = sow(self.board.variant());
        let mut bindings = match self.board.position().mover() {
            Some(side) if self.study.is_from_phone && side == self.study.viewer => {
                vec![PLAY_STEP, sow, PLAY_BEST, UNDO, redo, EDIT]
            }
            Some(_) if self.study.is_from_phone => vec![sow, AIM, SOW_CHOSEN, UNDO, redo, EDIT],
            Some(_) => {
                let moves = [sow, AIM, SOW_CHOSEN, NEXT_SOWING, PLAY_BEST, UNDO, redo];
                [&moves[..], &[EDIT, RULES, PLAY_CPU, PLAY_FRIEND]].concat()
            }
            None => vec![UNDO, redo, EDIT, RULES],
        };
        if self.study.tree().line_ends().len() > 1 && !self.study.is_from_phone {
            bindings.splice(1..1, [OTHER_LINE, DROP_LINE]);
        }
        if self.search.is_running {
            bindings.push(STOP.minor());
        }
        bindings.extend([JUMP, COPY_POSITION, COPY_GAME, PHONE.minor(), SWITCH_MOVER.minor()]);
        bindings.extend([MOVE_LIST, SPEED, TURN, HELP, BACK, QUIT]);
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        match action {
            Action::Back => {
                // One is kept for the set-up position, and one for the latest game.
                let is_of_a_game = self.study.opened_from.is_some();
                context.studies.retain(|it| it.opened_from.is_some() != is_of_a_game);
                context.studies.push(self.study.clone());
                return Next::Close;
            }
            Action::Settings => {
                let rules = Ruleset::of(self.board.game());
                return Next::open(Route::Settings(Page::AnalysisRules(rules)));
            }
            Action::Edit => return Next::swap(Route::Setup(Some(self.study.clone()), None)),
            Action::Study(action) => return self.study_action(action, context),
            Action::Setup(SetupAction::FromPhone) => return Next::swap(Route::Phone),
            Action::Setup(SetupAction::Rules(rules)) => self.choose_rules(rules),
            Action::Setup(SetupAction::SwitchMover) => self.switch_mover(),
            Action::Undo if self.study.can_undo() => self.change(Study::undo),
            Action::Undo => self.board.remark("This is where the analysis began."),
            Action::Redo if self.study.can_redo() => self.change(Study::redo),
            Action::Redo => self.board.remark("There is nothing to redo."),
            Action::Open(index) => self.change(|study| study.go_to_move(index + 1)),
            Action::Sideways(step) => self.change(|study| study.go_to_move(step.max(0) as usize)),
            Action::Pit(choice) => {
                self.search.has_cursor = false;
                if self.board.choose(choice).is_some() {
                    self.note_move_on_board();
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        let margins = "Beside each of the mover's pits: how far ahead the mover ends after \
            sowing it, if both then play their best. ~ marks an estimate.";
        let line = "Both sides' best moves, with a space between turns. The next one is marked. \
            The two next best pits follow.";
        vec![("Margins", margins), ("Line", line), PHONE_HELP]
    }

    fn board(&self) -> Option<&AnimatedBoard> {
        Some(&self.board)
    }

    fn board_mut(&mut self) -> Option<&mut AnimatedBoard> {
        Some(&mut self.board)
    }

    fn takes_moves(&self) -> bool {
        true
    }

    fn text_to_copy(&self, _: &Context) -> Option<String> {
        let position = self.board.position();
        let is_club = self.board.names.is_club();
        Some(if is_club { records::position(position) } else { position.to_string() })
    }

    fn paste(&mut self, text: &str, _: &Context) -> Next {
        Next::swap(Route::Setup(Some(self.study.clone()), Some(text.into())))
    }

    fn enter(&mut self, context: &mut Context) {
        context.disk.request(DiskRequest::Scan(Scan::FriendGames));
    }

    fn task(&self, context: &Context) -> Option<Task> {
        let may_think = self.search.is_running && !context.disk.bars_help_with(self.study.game());
        may_think.then(|| Question::Study.about(self.study.game()))
    }

    fn receive(&mut self, answer: Answer, _: &mut Context) {
        match answer {
            Answer::Scores(scores) => {
                for (known, new) in self.search.scores.iter_mut().zip(scores) {
                    if new.is_some() && !known.is_some_and(|score| score.proven) {
                        *known = new;
                    }
                }
            }
            Answer::Line(solution) => {
                self.study.learn(&solution);
                if let Some(stretch) = self.search.wanted.take() {
                    self.follow_best_line(stretch);
                }
            }
            Answer::OtherLines(lines) => self.search.other_lines = lines,
            Answer::Done => self.search.is_running = false,
            _ => {}
        }
        self.aim_at_best();
    }
}
