//! `mancala host`, `mancala join` and `mancala open`

use std::ffi::OsString;

use anyhow::{Error, Result};
use mancala_tui::engine::Game;

use super::flags::{ScreenFlags, name};
use super::play::{GameFlags, SessionFlags};
use crate::app::Context;
use crate::app::screens::Route;
use crate::app::screens::friend::start::{self, Player};
use crate::friend::USUAL_LISTENING;
use crate::game::friend_link::Invitation;
use crate::settings::{First, GameSettings, Setting};
use crate::storage;

#[derive(clap::Args)]
pub struct Host {
    /// Where to wait for your friend. With port 0 the system chooses one
    #[arg(long, value_name = "HOST:PORT", default_value = USUAL_LISTENING)]
    listen: String,
    /// What your friend calls you
    #[arg(long, value_parser = name)]
    name: Option<String>,
    #[command(flatten)]
    session: SessionFlags,
    #[command(flatten)]
    game: GameFlags,
}

#[derive(clap::Args)]
pub struct Received {
    /// What your friend sent. Words around it do no harm
    #[arg(required = true)]
    text: Vec<String>,
    /// What your friend calls you
    #[arg(long, value_parser = name)]
    name: Option<String>,
    #[command(flatten)]
    session: SessionFlags,
}

/// A chat may sign a line "-Ama" or "-- Ama". After `join` or `open`, that is no flag.
pub fn without_signatures(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let Some(command) = arguments.iter().position(|it| it == "join" || it == "open") else {
        return arguments;
    };
    for argument in &mut arguments[command..] {
        let Some(word) = argument.to_str() else { continue };
        let is_a_flag = word == "-h"
            || word.strip_prefix("--").is_some_and(|it| it.starts_with(char::is_lowercase));
        if word.starts_with('-') && !is_a_flag {
            *argument = word.trim_start_matches('-').into();
        }
    }
    arguments
}

pub fn host(arguments: &Host, screen: ScreenFlags) -> Result<()> {
    let (mut context, files) = arguments.session.prepare(screen, &arguments.game)?;
    let game = game_to_offer(&arguments.game, &mut context)?;
    let player = player(arguments.name.as_deref(), &[], &mut context);
    let game = start::host(game, arguments.listen.clone(), player, &mut context);
    arguments.session.play(context, Route::Game(game.into()), files)
}

pub fn join(arguments: &Received, screen: ScreenFlags) -> Result<()> {
    let invitation = Invitation::find(&arguments.text.join(" ")).map_err(Error::msg)?;
    let (mut context, files) = arguments.session.prepare(screen, &GameFlags::default())?;
    let games = storage::with_friends(files.archive.entries());
    let player = player(arguments.name.as_deref(), &games, &mut context);
    let game = start::join(invitation, player, &mut context);
    arguments.session.play(context, Route::Game(game.into()), files)
}

pub fn open(arguments: &Received, screen: ScreenFlags) -> Result<()> {
    let (mut context, files) = arguments.session.prepare(screen, &GameFlags::default())?;
    let games = storage::with_friends(files.archive.entries());
    let player = player(arguments.name.as_deref(), &games, &mut context);
    let game = start::open_codes(&arguments.text.join(" "), player, &mut context)?;
    arguments.session.play(context, Route::Game(game.into()), files)
}

/// Whoever invites moves first, unless a flag says otherwise.
pub fn game_to_offer(flags: &GameFlags, context: &mut Context) -> Result<Game> {
    context.settings.game.first = flags.first.unwrap_or(First::You);
    Ok(flags.position(context)?.unwrap_or_else(|| start::game_to_offer(context)))
}

/// The first name that is ever given is kept in the settings.
pub fn player<'a>(
    name: Option<&'a str>,
    games: &'a [storage::Entry],
    context: &mut Context,
) -> Player<'a> {
    if let Some(name) = name
        && context.settings.game.names[0] == GameSettings::UNNAMED[0]
    {
        context.settings.game.names[0] = name.into();
        context.setting_changed(Setting::BottomName);
    }
    Player { games, name }
}
