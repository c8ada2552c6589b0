//! A game by message: the code to send, and what a friend's code does to the game that is saved.

use anyhow::{Result, bail, ensure};
use mancala_tui::engine::{Sowing, turns};

use super::game_code::GameCode;
use crate::game::{EarlyEnd, FriendLink, SavedGame, Seat, Seats, over_half};

/// What the friend must be sent before they can go on, or to learn how the game ended.
pub fn reply(saved: &SavedGame) -> Option<GameCode> {
    let Some(&FriendLink::ByMessage(id)) = saved.seats.friend_link() else { return None };
    let sender = saved.seats.viewer();
    let game = saved.game();
    let has_the_last_word = match (saved.early_end, saved.position.mover()) {
        (Some(EarlyEnd::Decided), mover) => mover == Some(sender),
        (Some(end), _) => end.loser() == Some(sender),
        (None, Some(mover)) => mover != sender,
        (None, None) => game.sowings().last().is_some_and(|last| last.side == sender),
    };
    let name = saved.seats.name(sender).into();
    has_the_last_word.then_some(GameCode { id, sender, name, game, ended: saved.early_end })
}

/// A game that a code has brought up to date.
pub struct Opened {
    pub saved: SavedGame,
    /// How many of its moves the player has seen.
    pub seen: usize,
    /// The player's own moves that the code holds and the saved game lacked. They may have been
    /// made on another computer. Nothing in a code can prove that, so the player must be told.
    pub made_elsewhere: Vec<Sowing>,
}

/// `known` is the saved game with the code's number, if there is one.
pub fn open(code: &GameCode, known: Option<&SavedGame>, own_name: &str) -> Result<Opened> {
    let GameCode { id, sender, game, ended, .. } = code;
    ensure!(
        game.position().mover() != Some(*sender) || ended.is_some(),
        "that code stops in the middle of your friend's turn"
    );
    ensure!(
        *ended != Some(EarlyEnd::Decided) || over_half(game.position()).is_some(),
        "that code ends a game that is not decided"
    );
    let seen = match known {
        Some(known) => {
            check_against(code, known)?;
            known.moves().len()
        }
        None => {
            let last_turn = turns(game.sowings()).next_back().unwrap_or_default();
            let friends = last_turn.iter().filter(|sowing| sowing.side == *sender);
            game.sowings().len() - friends.count()
        }
    };
    let friend = Seat::Friend { name: code.name.clone(), link: FriendLink::ByMessage(*id) };
    let mut saved = SavedGame::new(game, Seats::against(friend, !*sender, own_name), *ended);
    if let Some(known) = known {
        saved.assistance = known.assistance.clone();
    }
    let news = game.sowings()[seen..].iter();
    let made_elsewhere = news.filter(|sowing| sowing.side != *sender).cloned().collect();
    Ok(Opened { saved, seen, made_elsewhere })
}

/// A code must go on from the saved game, or be the one that led to it.
fn check_against(code: &GameCode, known: &SavedGame) -> Result<()> {
    let ours = known.game();
    let theirs = &code.game;
    let advice = |usual: &str| match reply(known) {
        Some(last) if known.outcome().is_some() => {
            format!("the game is over, and your last line was {}", last.line())
        }
        _ => usual.into(),
    };
    if known.seats.viewer() == code.sender {
        bail!("that code is your own; {}", advice("send it to your friend, and open their answer"));
    }
    ensure!(
        ours.starts_as(theirs),
        "that code does not fit your game: it has other rules or another start"
    );
    let is_within = ours.sowings().starts_with(theirs.sowings());
    let is_answered = theirs.sowings().len() < ours.sowings().len()
        || known.early_end.is_some_and(|end| Some(end) != code.ended);
    if is_within && is_answered {
        let advice = advice("ask your friend for their latest");
        bail!("that code is an old one, which you have answered; {advice}");
    }
    ensure!(is_within || known.outcome().is_none(), "that code rewrites a game that is over");
    ensure!(
        theirs.sowings().starts_with(ours.sowings()),
        "that code does not fit your game: it rewrites earlier moves. If you played them \
         otherwise on another computer, delete the game in Past games and open the code again"
    );
    Ok(())
}
