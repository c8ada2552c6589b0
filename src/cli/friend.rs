//! `mancala host`, `mancala join` and `mancala open`

use anyhow::{Error, Result};

use super::flags::{ScreenFlags, name};
use super::play::{GameFlags, SessionFlags};
use crate::app::Opponent;
use crate::friend::code::GameCode;
use crate::game::{Invitation, USUAL_LISTENING};
use crate::runtime::Files;
use crate::storage::Entry;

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
pub struct Line {
    /// What your friend sent. Words around it do no harm
    #[arg(required = true)]
    text: Vec<String>,
    /// What your friend calls you
    #[arg(long, value_parser = name)]
    name: Option<String>,
    #[command(flatten)]
    session: SessionFlags,
}

pub fn host(arguments: &Host, screen: ScreenFlags) -> Result<()> {
    let (mut context, files) = arguments.session.prepare(screen, &arguments.game)?;
    let (game, secret) = (arguments.game.start(Opponent::Friend, &mut context)?, context.secret());
    let game =
        context.invite(game, arguments.name.as_deref(), Some(arguments.listen.clone()), secret);
    arguments.session.play(context, game, files)
}

pub fn join(arguments: &Line, screen: ScreenFlags) -> Result<()> {
    let invitation = Invitation::find(&arguments.text.join(" ")).map_err(Error::msg)?;
    let (mut context, files) = arguments.session.prepare(screen, &GameFlags::default())?;
    let game = context.join(invitation, &remote_games(&files), arguments.name.as_deref());
    arguments.session.play(context, game, files)
}

pub fn open(arguments: &Line, screen: ScreenFlags) -> Result<()> {
    let letter = GameCode::find(&arguments.text.join(" "))?;
    let (mut context, files) = arguments.session.prepare(screen, &GameFlags::default())?;
    let game = context.open_letter(&letter, &remote_games(&files), arguments.name.as_deref())?;
    arguments.session.play(context, game, files)
}

fn remote_games(files: &Files) -> Vec<Entry> {
    files.archive.entries().flatten().filter(|it| it.saved.remote.is_some()).collect()
}
