//! The analysis board: what each pit is worth, with the person moving for both sides.

mod view;

use mancala_tui::engine::{Game, Pit};

use super::controller::Controller;
use super::route::{Next, Route};
use crate::animation::AnimatedBoard;
use crate::app::context::Context;
use crate::app::game_lifecycle::Opponent;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, SetupAction, StudyAction};
use crate::app::message::Effect;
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
    /// A move of the best line that was asked for before the line was known.
    wanted: Option<Action>,
}

impl Search {
    fn of(game: &Game) -> Self {
        let is_running = game.position().mover().is_some();
        Self {
            scores: Scores::default(),
            other_lines: Vec::new(),
            is_running,
            has_cursor: true,
            wanted: None,
        }
    }
}

impl Analysis {
    pub fn new(study: Study) -> Self {
        let variant = study.game.start().variant();
        let names = if study.is_from_phone {
            Names::against_friend(variant)
        } else {
            Names::compass(variant).seen_from(study.viewer)
        };
        let (search, board) =
            (Search::of(&study.game), AnimatedBoard::new(study.game.clone(), names));
        let mut analysis = Self { board, line: study.played_to(usize::MAX), study, search };
        analysis.aim_at_best();
        analysis
    }

    fn start_over(&mut self, game: Game) {
        self.study.go_on_to(game);
        *self = Self::new(self.study.clone());
    }

    /// Takes note of a move on the board.
    fn moved(&mut self) {
        self.study.go_on_to(self.board.game().clone());
        self.search = Search::of(&self.study.game);
        self.line = self.study.played_to(usize::MAX);
        self.aim_at_best();
    }

    /// Plays the best turn, or one sowing of it.
    fn follow_line(&mut self, action: Action) {
        let mut turn = self.study.best_turn();
        if turn.is_empty() {
            (self.search.wanted, self.search.is_running) = (Some(action), true);
            return;
        }
        turn.truncate(if action == Action::Study(StudyAction::PlayBest) { turn.len() } else { 1 });
        self.board.demonstrate(&turn);
        self.moved();
    }

    fn aim_at_best(&mut self) {
        let position = self.board.position();
        let scored =
            position.pits().filter_map(|pit| Some((self.search.scores[pit.index()]?.margin, pit)));
        let best = self.study.best_turn().first().copied().or(scored.max().map(|(_, pit)| pit));
        if let Some(pit) = best.filter(|_| self.search.has_cursor) {
            self.board.aim_at(pit);
        }
    }
}

impl Controller for Analysis {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let redo = if self.study.can_redo() { REDO } else { REDO_UNLISTED };
        let sow = sow(self.board.variant());
        let moves: &[Binding] = match self.board.position().mover() {
            Some(side) if self.study.is_from_phone && side == self.study.viewer => {
                &[PLAY_STEP, sow, PLAY_BEST, UNDO, redo, EDIT]
            }
            Some(_) if self.study.is_from_phone => &[sow, AIM, SOW_CHOSEN, UNDO, redo, EDIT],
            Some(_) => &[
                sow,
                AIM,
                SOW_CHOSEN,
                NEXT_SOWING,
                PLAY_BEST,
                UNDO,
                redo,
                EDIT,
                RULES,
                PLAY_CPU,
                PLAY_FRIEND,
            ],
            None => &[UNDO, redo, EDIT, RULES],
        };
        let stop = self.search.is_running.then_some(STOP.minor());
        let lines: &[_] = if self.study.variations().lines.len() > 1 && !self.study.is_from_phone {
            &[OTHER_LINE, DROP_LINE]
        } else {
            &[]
        };
        [
            &moves[..1],
            lines,
            &moves[1..],
            stop.as_slice(),
            &[JUMP],
            &[
                COPY_POSITION,
                COPY_GAME,
                PHONE.minor(),
                SWITCH_MOVER.minor(),
                MOVE_LIST,
                SPEED,
                TURN,
                HELP,
                BACK,
                QUIT,
            ],
        ]
        .concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let game = self.board.game();
        let (rules, position) = (game.rules(), *game.position());
        match (action, position.mover()) {
            (Action::Back, _) => {
                // One is kept for the set-up position, and one for the latest game.
                context.studies.retain(|it| it.origin.is_some() != self.study.origin.is_some());
                context.studies.push(self.study.clone());
                return Next::Close;
            }
            (Action::Settings, _) => {
                return Next::open(Route::AnalysisRules(Ruleset::of(game)));
            }
            (Action::Setup(SetupAction::Rules(chosen)), _) if chosen != Ruleset::of(game) => {
                let is_same_board = chosen.variant() == position.variant();
                let start = if is_same_board { position } else { chosen.variant().start() };
                self.start_over(chosen.game(start))
            }
            (Action::Setup(SetupAction::FromPhone), _) => return Next::swap(Route::Phone),
            (Action::Edit, _) => {
                return Next::swap(Route::Setup(Some(self.study.clone()), None));
            }
            (Action::Study(with @ (StudyAction::PlayCpu | StudyAction::PlayFriend)), Some(_)) => {
                let opponent =
                    if with == StudyAction::PlayCpu { Opponent::Cpu } else { Opponent::Person };
                return Next::open(Route::Play(
                    context.play_on(game, opponent, self.study.viewer).into(),
                ));
            }

            (Action::Undo, _) if !self.study.undo() => {
                self.board.remark("This is where the analysis began.")
            }
            (Action::Redo, _) if !self.study.redo() => {
                self.board.remark("There is nothing to redo.")
            }
            (Action::Undo | Action::Redo, _) => *self = Self::new(self.study.clone()),
            (Action::Study(StudyAction::OtherLine), _) => {
                self.study.other_line();
                *self = Self::new(self.study.clone());
            }
            (Action::Study(StudyAction::Delete), _) => {
                self.study.drop_line();
                *self = Self::new(self.study.clone());
            }
            (Action::Open(index), _) => self.start_over(self.study.played_to(index + 1)),
            (Action::Sideways(step), _) => {
                self.start_over(self.study.played_to(0usize.saturating_add_signed(step)))
            }
            (Action::Setup(SetupAction::SwitchMover), Some(side)) => {
                self.start_over(Game::new(rules, position.with_mover(!side)))
            }
            (Action::Study(StudyAction::PlayBest | StudyAction::Next), Some(_)) => {
                self.follow_line(action)
            }
            (Action::Study(StudyAction::CopyGame), _) => {
                context.effects.push(Effect::Copy(records::write(&self.study.saved(), None)));
                self.board.remark(words::COPIED);
            }
            (Action::Study(StudyAction::StopThinking), _) => self.search.is_running = false,
            (Action::Pit(choice), _) => {
                self.search.has_cursor = false;
                if self.board.choose(choice) {
                    self.moved();
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        let margins = "Beside each of the mover's pits: how far ahead the mover ends after \
            sowing it, if both then play their best. ~ marks an estimate.";
        let line = "Both sides' best moves, with a space between turns. The next one is marked. The two next best pits follow.";
        vec![("Margins", margins), ("Line", line), PHONE_HELP]
    }

    fn board(&self, _: &Context) -> Option<&AnimatedBoard> {
        Some(&self.board)
    }

    fn board_mut(&mut self, _: &mut Context) -> Option<&mut AnimatedBoard> {
        Some(&mut self.board)
    }

    fn takes_moves(&self) -> bool {
        true
    }

    fn text_to_copy(&self, _: &Context) -> Option<String> {
        let position = self.board.position();
        Some(if self.board.names.is_club() {
            records::position(position)
        } else {
            position.to_string()
        })
    }

    fn paste(&mut self, text: &str, _: &Context) -> Next {
        Next::swap(Route::Setup(Some(self.study.clone()), Some(text.into())))
    }

    fn task(&self, _: &Context) -> Option<Task> {
        self.search.is_running.then(|| Question::Study.about(&self.study.game))
    }

    fn receive(&mut self, answer: Answer, _: &mut Context) {
        match answer {
            Answer::Scores(scores) => {
                for (known, new) in self.search.scores.iter_mut().zip(scores) {
                    *known = known.filter(|score| score.proven).or(new).or(*known);
                }
            }
            Answer::Line(solution) => {
                self.study.learn(&solution);
                if let Some(action) = self.search.wanted.take() {
                    self.follow_line(action);
                }
            }
            Answer::OtherLines(lines) => self.search.other_lines = lines,
            Answer::Done => self.search.is_running = false,
            _ => {}
        }
        self.aim_at_best();
    }
}
