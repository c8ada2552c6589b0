//! The ways into a game with a friend who is somewhere else.

use anyhow::{Result, anyhow, bail};
use mancala_tui::engine::{Game, Ruleset, Side};

use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::new_game;
use crate::friend::by_message::{self, Opened};
use crate::friend::{GameCode, UNNAMED};
use crate::game::friend_link::{Invitation, Role, Sitting, Terms};
use crate::game::{FriendLink, Seat, Seats};
use crate::settings::GameSettings;
use crate::storage::Entry;
use crate::text::capitalized;
use crate::words::{self, Names};

/// The saved games that a line may lead back to, and the name that was given for this one.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub games: &'a [Entry],
    pub name: Option<&'a str>,
}

impl Player<'_> {
    pub const NEW: Self = Self { games: &[], name: None };

    /// The latest, if a sitting has several.
    fn game_with(&self, link: &FriendLink) -> Option<&Entry> {
        let is_it = |it: &&Entry| it.saved.seats.friend_link().is_some_and(|it| it.is_same(link));
        self.games.iter().find(is_it)
    }

    /// The one that was given, or had in this game before, or is in the settings.
    fn name(&self, known: Option<&Entry>, side: Side, context: &Context) -> String {
        let before = known.map(|it| it.saved.seats.name(it.saved.seats.viewer()));
        let usual = context.settings.game.names[0].as_str();
        let mut chosen = self.name.into_iter().chain(before).chain([usual]);
        let name = chosen.find(|name| !GameSettings::UNNAMED.contains(name));
        name.unwrap_or(GameSettings::UNNAMED[side as usize]).into()
    }
}

/// A game as the settings describe it, in which the friend is North.
pub fn game_to_offer(context: &mut Context) -> Game {
    let start = new_game::start(new_game::next_starter(context), context);
    context.settings.rules.ruleset().game(start)
}

fn with_friend(game: Game, link: FriendLink, side: Side, name: &str) -> CurrentGame {
    CurrentGame::new(game, Seats::against(Seat::Friend { name: UNNAMED.into(), link }, side, name))
}

pub fn by_message(game: Game, player: Player, context: &mut Context) -> CurrentGame {
    let link = FriendLink::ByMessage(context.random.secret() as u32);
    with_friend(game, link, Side::South, &player.name(None, Side::South, context))
}

pub fn host(game: Game, address: String, player: Player, context: &mut Context) -> CurrentGame {
    let terms = Terms {
        ruleset: game.ruleset(),
        start: *game.start(),
        clock: context.settings.game.clock,
        series: new_game::new_series(context),
    };
    let invitation = Invitation::new(address, context.random.secret());
    let link = sitting(Role::Host, invitation, Some(terms));
    with_friend(game, link, Side::South, &player.name(None, Side::South, context))
}

fn sitting(role: Role, invitation: Invitation, terms: Option<Terms>) -> FriendLink {
    let sitting = Sitting::new(role, invitation, terms);
    FriendLink::Live(sitting.into())
}

/// The game that this invitation led to before, or else an empty seat until the host answers.
pub fn join(invitation: Invitation, player: Player, context: &mut Context) -> CurrentGame {
    let link = sitting(Role::Guest, invitation.clone(), None);
    let known = player.game_with(&link);
    let name = player.name(known, Side::North, context);
    let Some(entry) = known else {
        let rules = Ruleset::default();
        return with_friend(rules.game(rules.variant().start()), link, Side::North, &name);
    };
    let mut game = CurrentGame::reopened(entry, &mut context.disk);
    let mut seats = game.seats.clone();
    let own = seats.viewer();
    seats[own] = Seat::Person(name);
    // The host may have another address by now.
    if let Seat::Friend { link: FriendLink::Live(sitting), .. } = &mut seats[!own] {
        sitting.invitation = invitation;
    }
    game.reseat(seats);
    game
}

/// The game of the first code in a text that opens, with the friend's turn about to be shown. The
/// games of any others are saved. A code that is refused changes nothing.
pub fn open_codes(text: &str, player: Player, context: &mut Context) -> Result<CurrentGame> {
    let mut games = Vec::new();
    let mut refusals = Vec::new();
    for code in GameCode::find_all(text) {
        match code.and_then(|code| open_code(&code, player, context)) {
            Ok(game) => games.push(game),
            Err(refusal) => refusals.push(refusal),
        }
    }
    if games.is_empty() {
        let no_code =
            "there is no code in that text, or its start is damaged; a code starts with mg1-";
        return Err(refusals.into_iter().next().unwrap_or(anyhow!(no_code)));
    }
    let first = games.remove(0);
    for mut other in games {
        other.save_changes(&mut context.disk);
        let friend = other.seats.name(!other.seats.viewer());
        context.notices.show(format!(
            "That text also had a turn from {friend}. It is saved, and waits in Play a friend."
        ));
    }
    for refusal in refusals {
        let cause = capitalized(&refusal.to_string());
        context.notices.show(format!("That text had another code too. {cause}."));
    }
    Ok(first)
}

fn open_code(code: &GameCode, player: Player, context: &mut Context) -> Result<CurrentGame> {
    let known = player.game_with(&FriendLink::ByMessage(code.id));
    let name = player.name(known, !code.sender, context);
    let Opened { saved, seen, made_elsewhere } =
        by_message::open(code, known.map(|entry| &entry.saved), &name)?;
    let mut game = match known {
        Some(entry) => CurrentGame::reopened(entry, &mut context.disk),
        None => CurrentGame::new(saved.game(), saved.seats.clone()),
    };
    game.board.rewind(seen);
    game.follow(&saved);
    if !made_elsewhere.is_empty() {
        let names = Names::in_game(&saved).in_notation(context.settings.display.notation);
        context.notices.show(format!(
            "This code has you sowing {}, which you did not do on this computer. If you did not \
             do it on another, the code has been altered.",
            words::pits(&names, &made_elsewhere)
        ));
    }
    Ok(game)
}

/// The game of whichever kind of line a text holds.
pub fn open_line(text: &str, player: Player, context: &mut Context) -> Result<CurrentGame> {
    let has_a_code = GameCode::find_all(text).iter().any(Result::is_ok);
    match Invitation::find(text) {
        Ok(invitation) if !has_a_code => Ok(join(invitation, player, context)),
        Err(why) if !has_a_code && text.to_lowercase().contains("join") => bail!(why),
        _ => open_codes(text, player, context),
    }
}
