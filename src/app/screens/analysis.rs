//! The analysis board: a study's tree of moves, and what each pit is worth.

mod editing;
mod search;
mod view;

use std::sync::Arc;

use mancala_tui::engine::Ruleset;

use self::editing::Text;
use self::search::{Search, Stretch};
use super::controller::Controller;
use super::route::{Draft, Next, Page, Route};
use crate::app::context::Context;
use crate::app::events::{DiskRequest, Effect, Findings, Scan};
use crate::app::input::keys::{self, Binding};
use crate::app::input::{
    Action, Field, SetupAction, StudyAction, TreeAction, goes_on_after_a_break,
};
use crate::app::new_game::{self, Opponent};
use crate::app::open_study::OpenStudy;
use crate::board::GameBoard;
use crate::coach::{Answer, Request, Task};
use crate::game::Paragraph;
use crate::records::{self, Record};
use crate::study::Study;
use crate::study::openings::Openings;
use crate::text::sentence;
use crate::words::Names;

const NEITHER: &str = "That is not a position, nor a record with tags or numbered moves.";

pub struct Analysis {
    pub board: GameBoard,
    pub open: OpenStudy,
    search: Search,
    pub typing: Option<(Text, Field)>,
    /// What the last key asked for, which the next must confirm.
    unconfirmed: Option<TreeAction>,
    /// Of the tree, once it has been scrolled away from the board's move.
    pub first_row: Option<usize>,
    pub shows_openings: bool,
    /// Once the disk has answered.
    openings: Option<Arc<Openings>>,
    /// Whose games the openings are from. It is empty for everyone's.
    pub player: String,
}

impl Analysis {
    pub fn new(open: OpenStudy) -> Self {
        let mut analysis = Self {
            board: board_of(&open),
            search: Search::of(open.study.game()),
            open,
            typing: None,
            unconfirmed: None,
            first_row: None,
            shows_openings: false,
            openings: None,
            player: String::new(),
        };
        analysis.aim_at_best();
        analysis
    }

    pub fn study(&self) -> &Study {
        &self.open.study
    }

    fn change(&mut self, change: impl FnOnce(&mut Study)) {
        change(&mut self.open.study);
        self.show_study();
    }

    /// Puts what the study stands at on the board.
    fn show_study(&mut self) {
        self.first_row = None;
        if self.board.game() != self.study().game() {
            self.board = board_of(&self.open);
            self.search_anew();
        }
    }

    fn note_move_on_board(&mut self) {
        self.open.study.play_to(self.board.game());
        self.first_row = None;
        self.search_anew();
    }

    fn search_anew(&mut self) {
        self.search = Search::of(self.study().game());
        self.aim_at_best();
    }

    fn follow_best_line(&mut self, stretch: Stretch) {
        let Some(mut pits) = self.study().best_line().map(|line| line.rest_of_turn()) else {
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
        let scored = pits.filter_map(|pit| Some((self.search.score(pit)?.margin, pit)));
        let in_line = self.study().best_line().map(|line| line.sowings[line.done].pit);
        if self.search.has_cursor
            && let Some(pit) = in_line.or(scored.max().map(|(_, pit)| pit))
        {
            self.board.suggest(pit);
        }
    }

    fn choose_rules(&mut self, rules: Ruleset) {
        let position = *self.board.position();
        let is_same_board = rules.variant() == position.variant();
        let start = if is_same_board { position } else { rules.variant().start() };
        self.change(|study| study.start_from(&rules.game(start)));
    }

    fn switch_mover(&mut self) {
        let position = self.board.position();
        if let Some(side) = position.mover() {
            let start = self.board.game().ruleset().game(position.with_mover(!side));
            self.change(|study| study.start_from(&start));
        }
    }

    fn show_openings(&mut self, is_shown: bool, context: &mut Context) {
        if is_shown && !self.shows_openings && self.openings.is_none() {
            context.disk.scan(Scan::Openings);
        }
        self.shows_openings = is_shown;
    }

    /// The study that was open stays saved, and undo goes back to it.
    fn open_record(&mut self, Record { saved, warnings }: Record, context: &mut Context) {
        self.change(|study| study.start_with(&saved));
        let undo = context.label(keys::UNDO);
        self.board.remark(format!("This is the pasted game. {undo} goes back."));
        context.notices.shown.extend(warnings.iter().map(sentence));
    }

    fn play_on(&self, opponent: Opponent, context: &Context) -> Next {
        let game = new_game::play_on(self.board.game(), opponent, self.open.viewer, context);
        Next::open(Route::Game(game.into()))
    }

    fn study_action(&mut self, action: StudyAction, context: &mut Context) -> Next {
        let goes_on = self.board.position().mover().is_some();
        match action {
            StudyAction::PlayCpu if goes_on => return self.play_on(Opponent::Cpu, context),
            StudyAction::PlayFriend if goes_on => return self.play_on(Opponent::Person, context),
            StudyAction::PlayBest if goes_on => self.follow_best_line(Stretch::Turn),
            StudyAction::Next if goes_on => self.follow_best_line(Stretch::Sowing),
            StudyAction::CopyGame => {
                context.effects.push(Effect::Copy(records::write(
                    &self.study().saved().without_title(),
                    None,
                )));
            }
            StudyAction::StopThinking => self.search.stop_or_go_on(),
            _ => {}
        }
        Next::Stay
    }
}

fn board_of(open: &OpenStudy) -> GameBoard {
    let variant = open.study.game().start().variant();
    GameBoard::new(open.study.game().clone(), Names::compass(variant).seen_from(open.viewer))
}

impl Controller for Analysis {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        if self.typing.is_some() {
            return vec![ACCEPT, CANCEL];
        }
        let goes_on = self.board.position().mover().is_some();
        let mut bindings = Vec::new();
        if goes_on {
            bindings.extend([sow(self.board.variant()), AIM, SOW_CHOSEN]);
        }
        bindings.push(WALK);
        if self.study().side_line().is_some() {
            bindings.push(PROMOTE);
        } else if goes_on {
            bindings.push(PLAY_BEST);
        }
        bindings.push(if self.shows_openings { OPENINGS_OF } else { COMMENT });
        bindings.push(OPENINGS);
        let others = [
            [PLAY_BEST, NEXT_SOWING, UNDO, REDO, OTHER_LINE, JUMP_IN_TREE, SCROLL_TREE],
            [COMMENT, MARK, PROMOTE, DROP_LINE, RENAME, OPENINGS_OF, EDIT],
            [RULES, SWITCH_MOVER, PLAY_CPU, PLAY_FRIEND, COPY_POSITION, COPY_GAME, PHONE],
        ];
        let others = others.into_iter().flatten().filter(|other| !bindings.contains(other));
        bindings.extend(Vec::from_iter(others.map(Binding::unlisted)));
        if self.open.can_save_over_record() {
            bindings.push(SAVE_OVER);
        }
        if self.search.is_running {
            bindings.push(STOP.unlisted());
        } else if self.study().game().position().mover().is_some() && !self.is_proven() {
            bindings.push(THINK_ON.unlisted());
        }
        bindings.extend([SPEED, TURN, HELP, BACK, QUIT]);
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        if self.typing.is_some() {
            match action {
                Action::Confirm => self.accept_text(context),
                Action::Back => self.typing = None,
                _ => {}
            }
            return Next::Stay;
        }
        let unconfirmed = self.unconfirmed.take();
        self.board.take_remark();
        match action {
            Action::Back => return Next::Close,
            Action::Settings => {
                let rules = self.board.game().ruleset();
                return Next::open(Route::Settings(Page::AnalysisRules(rules)));
            }
            Action::Edit => return Next::open(Route::Setup(Draft::correcting(self.board.game()))),
            Action::Tree(action) => self.edit(action, unconfirmed == Some(action), context),
            Action::Study(action) => return self.study_action(action, context),
            Action::Setup(SetupAction::FromPhone) => return Next::swap(Route::Phone),
            Action::Setup(SetupAction::StartFrom(rules, position)) => {
                self.change(|study| study.start_from(&rules.game(position)));
            }
            Action::Setup(SetupAction::Rules(rules)) => self.choose_rules(rules),
            Action::Setup(SetupAction::SwitchMover) => self.switch_mover(),
            Action::Undo if self.study().can_undo() => self.change(Study::undo),
            Action::Undo => self.board.remark("This is where the analysis began."),
            Action::Redo if self.study().can_redo() => self.change(Study::redo),
            Action::Redo => self.board.remark("There is nothing to redo."),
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
        let study = "Your moves, comments and marks are saved as you make them. To see them all, \
            press an arrow on the menu's Analysis board row.";
        vec![("Margins", margins), ("Line", line), ("Study", study)]
    }

    fn board(&self) -> Option<&GameBoard> {
        Some(&self.board)
    }

    fn board_mut(&mut self) -> Option<&mut GameBoard> {
        Some(&mut self.board)
    }

    fn takes_moves(&self) -> bool {
        self.typing.is_none()
    }

    fn field_mut(&mut self) -> Option<&mut Field> {
        self.typing.as_mut().map(|(_, field)| field)
    }

    fn text_to_copy(&self, _: &Context) -> Option<String> {
        let position = self.board.position();
        let is_club = self.board.names.is_club();
        Some(if is_club { records::position(position) } else { position.notation() })
    }

    fn is_pasted(&self, text: &str) -> bool {
        match self.typing {
            Some((typed, _)) => {
                typed == Text::Comment && goes_on_after_a_break(text) && !text.contains("\n;")
            }
            // A typed comment may quote moves.
            None if text.starts_with(';') => false,
            None => {
                records::is_position(text)
                    || records::pasted_game(text, self.board.game().ruleset()).is_some()
            }
        }
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> Option<Next> {
        if let Some(field) = self.field_mut() {
            field.insert(text);
            return Some(Next::Stay);
        }
        match records::pasted_game(text, self.board.game().ruleset()) {
            Some(Ok(record)) => self.open_record(record, context),
            Some(Err(error)) => self.board.remark(sentence(error)),
            // With a slash it was meant as a position, and can be corrected there.
            None if records::is_position(text) || text.contains('/') => {
                let pasted = Some(text.into());
                let draft = Draft { pasted, ..Draft::correcting(self.board.game()) };
                return Some(Next::open(Route::Setup(draft)));
            }
            None => self.board.remark(NEITHER),
        }
        Some(Next::Stay)
    }

    fn enter(&mut self, context: &mut Context) {
        context.disk.request(DiskRequest::Scan(Scan::FriendGames));
        // A game may have been played meanwhile, or the answer may have gone to another screen.
        if self.shows_openings {
            context.disk.scan(Scan::Openings);
        } else {
            self.openings = None;
        }
    }

    /// A comment that is being typed is work too.
    fn leave(&mut self, context: &mut Context) {
        self.accept_text(context);
        self.save(context);
    }

    fn save(&mut self, context: &mut Context) {
        self.open.save_changes(&mut context.disk);
    }

    fn show(&mut self, findings: Findings) {
        if let Findings::Openings(openings) = findings {
            self.openings = Some(openings);
        }
    }

    fn task(&self, context: &Context) -> Option<Task> {
        let game = self.study().game();
        let may_think = self.search.is_running && !context.disk.bars_help_with(game);
        may_think.then(|| Request::Study { round: self.search.round }.about(game))
    }

    fn receive(&mut self, answer: Answer, _: &mut Context) {
        match answer {
            Answer::Scores(scores) => self.search.learn(scores),
            Answer::Line(solution) => {
                self.open.study.learn(&solution);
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
