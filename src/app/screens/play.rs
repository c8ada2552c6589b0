//! The screen that shows the current game.

mod remote;
mod view;

use super::controller::Controller;
use super::route::{Next, Route};
use crate::animation::AnimatedBoard;
use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, GameAction, StudyAction};
use crate::coach::{Answer, Task};
use crate::game::{Aid, EarlyEnd, Remote, over_half};
use crate::progress::Offers;
use crate::settings::{CpuSettings, Setting};

pub struct Play {
    /// The game whose review or analysis this one was started from.
    waiting: Option<Box<CurrentGame>>,
    /// How many moves there were when the board was last in view.
    moves_seen: usize,
    pasted: Option<String>,
}

impl Play {
    pub fn new(game: CurrentGame, context: &mut Context) -> Self {
        Self {
            moves_seen: usize::MAX,
            pasted: None,
            waiting: context.game.replace(game).map(Box::new),
        }
    }

    fn get_up(&mut self, context: &mut Context) {
        context.leave_game();
        context.game = self.waiting.take().map(|game| *game);
    }
}

fn offers(context: &Context) -> Offers {
    Offers::after(&context.game().saved(), &context.progress.played)
}

fn change_game(action: GameAction, context: &mut Context) {
    let Offers { harder, easier, head_start } = offers(context);
    match action {
        GameAction::New => context.rematch(None),
        GameAction::KeepRules => context.game_mut().offers_restart = false,
        GameAction::Resign => context.game_mut().resign(),
        GameAction::FinishHere => context.game_mut().end_early(EarlyEnd::Decided),
        GameAction::HeadStart => context.rematch(head_start),
        GameAction::Decline => context.game_mut().answer(),
        GameAction::OtherAddress => {
            let addresses = &mut context.game_mut().link.addresses;
            let step = addresses.len().min(1);
            addresses.rotate_left(step);
        }
        GameAction::OtherLevel => {
            context.settings.cpu = harder.or(easier).map_or(context.settings.cpu, CpuSettings::at);
            context.setting_changed(Setting::Level);
            context.rematch(None);
        }
    }
}

impl Controller for Play {
    fn bindings(&self, context: &Context) -> Vec<Binding> {
        use keys::*;
        let game = context.game();
        if game.remote.is_some() {
            return remote::bindings(game);
        }
        if game.offers_restart {
            return vec![RESTART, KEEP_PLAYING, SETTINGS, QUIT];
        }
        if game.is_over() {
            let Offers { harder, easier, head_start } = offers(context);
            let offers = [
                harder.and(Some(HARDER)),
                easier.and(Some(EASIER)),
                head_start.and(Some(HEAD_START)),
            ];
            let rest =
                [REMATCH, REVIEW, UNDO, REPLAY, SPEED, TURN, MOVE_LIST, SETTINGS, HELP, BACK, QUIT];
            return offers.into_iter().flatten().chain(rest).collect();
        }
        let shown = |binding| match binding {
            REDO if !game.can_redo() => REDO_UNLISTED,
            RESIGN if over_half(game.board.position_shown()).is_some() => FINISH_HERE,
            binding => binding,
        };
        let mut bindings: Vec<_> = in_a_game(game.board.variant()).into_iter().map(shown).collect();
        bindings.splice(
            1..1,
            game.is_unstarted().then_some(if game.seats.level().is_some() {
                OPPONENT
            } else {
                NAMES
            }),
        );
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        if context.game().remote.is_some() && remote::handles(action, context) {
            return Next::Stay;
        }
        let game = context.game_mut();
        match action {
            Action::Confirm if game.remote.is_some() => {
                self.get_up(context);
                return Next::swap(Route::Friend(Some(String::new())));
            }
            Action::Back if game.board.cancel_hint() => {}
            Action::Back => {
                self.get_up(context);
                return Next::Close;
            }
            Action::Settings => return Next::open(Route::Settings),
            Action::Game(action) => change_game(action, context),
            _ if game.offers_restart => {}
            Action::Pit(choice) => game.choose(choice),
            Action::Hint => game.hint(),
            Action::Undo => {
                game.undo();
                context.last_starter = game.board.game().start().mover();
            }
            Action::Redo => game.redo(),
            Action::Replay => game.board.replay_turn(),
            Action::Edit => return Next::open(Route::PlayerSettings),
            Action::Study(StudyAction::Review) if game.board.game().sowings().is_empty() => {
                game.board.remark("There are no moves to review yet.");
            }
            Action::Study(StudyAction::Review) => {
                game.note_aid(Aid::Hint);
                return Next::open(Route::Review { saved: game.saved(), is_playing: false });
            }
            Action::Study(StudyAction::Analyze) => {
                game.note_aid(Aid::Hint);
                let board = &context.game().board;
                return Next::open(Route::Analysis(
                    context
                        .study_of(board.game(), board.names.viewer)
                        .with_lines(board.hint_lines()),
                ));
            }
            _ => {}
        }
        Next::Stay
    }

    fn board<'a>(&'a self, context: &'a Context) -> Option<&'a AnimatedBoard> {
        Some(&context.game().board)
    }

    fn board_mut<'a>(&'a mut self, context: &'a mut Context) -> Option<&'a mut AnimatedBoard> {
        Some(&mut context.game_mut().board)
    }

    fn takes_moves(&self) -> bool {
        true
    }

    fn proceed(&mut self, context: &mut Context) -> Next {
        context.adapt();
        if let Some(text) = self.pasted.take()
            && matches!(context.game().remote, Some(Remote::ByMessage(_)))
        {
            self.get_up(context);
            return Next::swap(Route::Friend(Some(text)));
        }
        self.moves_seen = context.game().board.game().sowings().len();
        // Waiting for the disk means that a crash loses one move at most.
        if !context.is_saving() {
            context.game_mut().let_cpu_move();
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str, _: &Context) -> Next {
        self.pasted = Some(text.into());
        Next::Stay
    }

    fn text_to_copy(&self, context: &Context) -> Option<String> {
        context.game().line_to_send()
    }

    /// A friend's move that came while another screen hid the board is shown again.
    fn enter(&mut self, context: &mut Context) {
        let board = &mut context.game_mut().board;
        if board.game().sowings().len() > self.moves_seen {
            board.replay_turn();
        }
    }

    fn leave(&mut self, context: &mut Context) {
        if context.game.is_some() {
            context.save_clocks();
        }
    }

    fn task(&self, context: &Context) -> Option<Task> {
        context.game().task()
    }

    fn receive(&mut self, answer: Answer, context: &mut Context) {
        context.game_mut().receive(answer);
    }
}
