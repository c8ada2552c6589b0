//! The keys of a game with a friend who is somewhere else. Most of them ask, and the friend decides.

use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, GameAction, StudyAction};
use crate::game::{Request, over_half};

const RESIGNING: &str = "Press it again to resign. That cannot be taken back.";

/// The key that makes or grants a kind of request, or with `None` declines one.
pub fn key_for(request: Option<Request>) -> Binding {
    match request {
        Some(Request::Draw) => keys::OFFER_DRAW,
        Some(Request::TakeBack(_)) => keys::TAKE_BACK,
        Some(Request::Help) => keys::HINT,
        Some(Request::Again) => keys::REMATCH,
        None => keys::DECLINE,
    }
}

/// Only when the friend is sure to hear of it before they end the game in another way.
fn may_end(game: &CurrentGame) -> bool {
    game.mover().is_some() && (game.link.is_up || game.is_persons_turn())
}

pub fn bindings(game: &CurrentGame) -> Vec<Binding> {
    use keys::*;
    let (is_live, is_on) = (game.live().is_some(), game.mover().is_some());
    let is_decided = is_on
        && game.link.request != Some(Request::Draw)
        && over_half(game.board.position()).is_some();
    let groups: [(bool, &[Binding]); 11] = [
        (game.link.request.is_some(), &[DECLINE]),
        (game.line_to_send().is_some(), &[COPY]),
        (game.line_to_send().is_some() && game.link.addresses.len() > 1, &[OTHER_ADDRESS]),
        (!is_live && is_on && !game.is_persons_turn(), &[OPEN_ANSWER]),
        (game.is_persons_turn(), &[sow(game.board.variant()), AIM, SOW_CHOSEN]),
        (is_decided && may_end(game), &[FINISH_HERE]),
        (game.link.is_up && is_on && !is_decided, &[OFFER_DRAW]),
        (game.link.is_up && is_on, &[TAKE_BACK, HINT]),
        (game.link.is_up && !is_on, &[REMATCH]),
        (may_end(game), &[RESIGN]),
        (game.allows_help(), &[REVIEW, ANALYZE]),
    ];
    let apt =
        groups.iter().filter(|(applies, _)| *applies).flat_map(|(_, keys)| keys.iter().copied());
    apt.chain([REPLAY, SPEED, TURN, MOVE_LIST, SETTINGS.minor(), HELP, BACK, QUIT]).collect()
}

/// Whether the action is dealt with here, and not as in any other game.
pub fn handles(action: Action, context: &mut Context) -> bool {
    let game = context.game_mut();
    let is_decided =
        game.link.request != Some(Request::Draw) && over_half(game.board.position()).is_some();
    let request = match action {
        Action::Game(GameAction::Resign | GameAction::FinishHere)
            if game.mover().is_some() && !may_end(game) =>
        {
            game.board.remark("That must wait for your friend.");
            return true;
        }
        Action::Game(GameAction::Resign)
            if game.mover().is_some() && game.board.last_remark() != Some(RESIGNING) =>
        {
            game.board.remark(RESIGNING);
            return true;
        }
        Action::Hint | Action::Study(StudyAction::Analyze | StudyAction::Review)
            if !game.allows_help() =>
        {
            Request::Help
        }
        Action::Game(GameAction::FinishHere) if !is_decided => Request::Draw,
        Action::Game(GameAction::New) => Request::Again,
        Action::Undo => Request::TakeBack(0),
        Action::Redo => return true,
        Action::Pit(choice) => {
            let before = game.board.game().sowings().len();
            game.choose(choice);
            // A move is an answer too.
            if game.board.game().sowings().len() > before {
                game.answer();
            }
            return true;
        }
        _ => return false,
    };
    if game.live().is_none() {
        game.board.remark("A game by message has no hints, take-backs or offers.");
    } else if game.mover().is_none() == (request == Request::Again) {
        context.ask(request);
    } else {
        game.board.remark(if request == Request::Again {
            "Finish this game first."
        } else {
            "The game is over."
        });
    }
    true
}
