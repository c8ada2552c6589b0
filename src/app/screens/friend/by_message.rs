//! The screen for a game by message: a turn, and then the line to send.

use mancala_tui::engine::Side;

use super::{NameQuestion, RESIGNING};
use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, GameAction, StudyAction};
use crate::app::open_study::OpenStudy;
use crate::app::screens::controller::Controller;
use crate::app::screens::game_screen::{self, GameScreen};
use crate::app::screens::route::{Next, Page, Pasted, Route};
use crate::board::{BoardView, GameBoard, Role};
use crate::friend::{self, by_message};
use crate::game::{EarlyEnd, Seat};
use crate::settings::Setting;

pub struct MessagePlay {
    game: CurrentGame,
    name_question: NameQuestion,
    /// How many moves the player had seen when it was opened.
    moves_seen: usize,
}

impl MessagePlay {
    pub fn new(game: CurrentGame, context: &Context) -> Self {
        Self {
            name_question: NameQuestion::new(&game, context),
            moves_seen: game.board.sowings_shown().len(),
            game,
        }
    }

    /// Only on one's own turn, or the friend might end the game in another way meanwhile.
    fn end(&mut self, action: GameAction) {
        let game = &mut self.game;
        match action {
            _ if game.mover().is_none() => game.board.remark("The game is over."),
            GameAction::FinishHere if !game.is_decided() => self.refuse(),
            _ if !game.is_persons_turn() => game.board.remark("That must wait for your friend."),
            GameAction::FinishHere => game.end(EarlyEnd::Decided),
            GameAction::Resign if !game.board.is_confirmed(RESIGNING) => {}
            _ => game.end(EarlyEnd::Resigned(game.seats.viewer())),
        }
    }

    fn refuse(&mut self) {
        self.game.board.remark("A game by message has no hints, take-backs or offers.");
    }
}

impl Controller for MessagePlay {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let game = &self.game;
        let mut bindings = Vec::new();
        if self.line_to_send().is_some() {
            bindings.push(COPY);
        }
        if game.mover().is_none() {
            bindings.extend([REVIEW, ANALYZE]);
        } else if game.is_persons_turn() {
            bindings.extend([sow(game.board.variant()), AIM, SOW_CHOSEN]);
            if game.is_decided() {
                bindings.push(FINISH_HERE);
            }
            bindings.push(RESIGN);
        } else {
            bindings.push(OPEN_ANSWER);
        }
        bindings.extend([REPLAY, SPEED, TURN, MOVE_LIST, SETTINGS.unlisted(), HELP, BACK, QUIT]);
        bindings
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Next {
        let game = &mut self.game;
        let is_over = game.mover().is_none();
        match action {
            Action::Back => return Next::Close,
            Action::Confirm => return Next::swap(Route::FriendMenu(Pasted::Awaited)),
            Action::Settings => {
                return Next::open(Route::Settings(Page::All { two_players: false }));
            }
            Action::Pit(choice) if game.is_persons_turn() => {
                game.board.choose(choice);
                game.notice_ending();
            }
            Action::Replay => game.board.replay_turn(),
            Action::Game(
                action @ (GameAction::Resign | GameAction::ResignAtOnce | GameAction::FinishHere),
            ) => self.end(action),
            Action::Study(StudyAction::Review) if is_over => return game_screen::review(game),
            Action::Study(StudyAction::Analyze) if is_over => {
                return game_screen::analyse(game);
            }
            Action::Hint | Action::Undo | Action::Game(_) | Action::Study(_) => self.refuse(),
            _ => {}
        }
        Next::Stay
    }

    fn board(&self) -> Option<&GameBoard> {
        Some(&self.game.board)
    }

    fn board_mut(&mut self) -> Option<&mut GameBoard> {
        Some(&mut self.game.board)
    }

    fn take_back(&mut self, study: OpenStudy) {
        self.game.study = Some(study);
    }

    fn takes_moves(&self) -> bool {
        true
    }

    fn is_pasted(&self, text: &str) -> bool {
        friend::has_a_line(text)
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Option<Next> {
        Some(Next::swap(Route::FriendMenu(Pasted::Text(text.into()))))
    }

    fn text_to_copy(&self, _: &Context) -> Option<String> {
        let line = self.line_to_send()?;
        // A shell takes the rest for a comment, or for harmless words.
        Some(format!(
            "{line} # My move in the board game Mancala. To see it and answer, paste this whole \
             line into the mancala program."
        ))
    }

    fn apply_setting(&mut self, setting: Setting, context: &mut Context) {
        if setting == Setting::BottomName {
            let mut seats = self.game.seats.clone();
            let own = seats.viewer();
            seats[own] = Seat::Person(context.settings.game.names[0].clone());
            self.game.reseat(seats);
        }
    }

    fn proceed(&mut self, _: &mut Context) -> Next {
        self.name_question.ask()
    }

    fn save(&mut self, context: &mut Context) {
        if self.has_begun() {
            self.game.save_changes(&mut context.disk);
        }
    }

    fn leave(&mut self, context: &mut Context) {
        self.game.put_away(context);
    }
}

impl GameScreen for MessagePlay {
    fn game(&self) -> &CurrentGame {
        &self.game
    }

    fn view(&self, context: &Context) -> BoardView {
        let game = &self.game;
        let mut view = game_screen::with_a_friend(self, false, context);
        if game.board.is_moving() || self.line_to_send().is_none() {
            return view;
        }
        let copy = context.label(keys::COPY);
        let advice = if game.mover().is_some() {
            view.banner = "Send this line to your friend".into();
            format!("Press {copy} to copy it. Your friend pastes it on the menu, or in a shell.")
        } else {
            format!("Send this last line, so that your friend sees the end. {copy} copies it.")
        };
        // The result's card would cover the line.
        view.outcome = None;
        view.frame.active = None;
        view.hush();
        if !view.says(Role::Remark) {
            view.say(Role::Aside, advice);
        }
        view.to_send = self.line_to_send();
        view
    }

    /// Whoever invites has nothing to keep until there is a line to send or a move to answer.
    fn has_begun(&self) -> bool {
        let game = &self.game;
        let is_invited = !game.seats.is_person(Side::South);
        is_invited || !game.board.game().sowings().is_empty() || !game.is_persons_turn()
    }

    fn moves_seen(&self) -> usize {
        self.moves_seen
    }

    fn line_to_send(&self) -> Option<String> {
        by_message::reply(&self.game.saved()).map(|code| code.line())
    }
}
