//! `mancala` and `mancala play`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use mancala_tui::cpu::Level;

use super::flags::{RuleFlags, StartFlags, named};
use crate::app::screens::Opponent;
use crate::app::{App, Context};
use crate::model::{Seat, describe};
use crate::runtime::{self, Files};
use crate::settings::{self, CpuSettings, First, Speed, Themes};
use crate::storage::{Archive, Folders};

#[derive(clap::Args)]
pub struct Arguments {
    /// Two people at one keyboard
    #[arg(long, conflicts_with = "level")]
    two_player: bool,
    /// How well the CPU plays
    #[arg(long, value_parser = named::<Level>(), ignore_case = true)]
    level: Option<Level>,
    /// Who starts
    #[arg(long, value_name = "WHO", value_parser = named::<First>(), ignore_case = true)]
    first: Option<First>,
    /// Start from here, like 0,4,4,4,4,4,4/4,4,0,5,5,5,1/s
    #[arg(long, conflicts_with_all = ["shuffled", "fair"])]
    position: Option<String>,
    /// How fast the stones move
    #[arg(long, value_parser = named::<Speed>(), ignore_case = true)]
    speed: Option<Speed>,
    /// Make the start and the CPU's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play line by line, for screen readers, pipes and dumb terminals
    #[arg(long)]
    plain: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// Continue the latest unfinished game
    #[arg(long, conflicts_with_all = ["two_player", "position"])]
    resume: bool,
    /// Read and save settings in this file instead of your own
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    start: StartFlags,
}

pub fn menu(
    config: Option<PathBuf>,
    ascii: bool,
    rules: &RuleFlags,
    start: &StartFlags,
) -> Result<()> {
    let (mut context, files) = prepare(config, rules, start, None)?;
    context.settings.display.ascii |= ascii;
    recall_starter(&mut context, &files);
    runtime::full_screen(App::new(context), files)
}

pub fn run(arguments: Arguments, config: Option<PathBuf>, ascii: bool) -> Result<()> {
    let (mut context, files) =
        prepare(arguments.config.or(config), &arguments.rules, &arguments.start, arguments.seed)?;
    let settings = &mut context.settings;
    settings.cpu = arguments.level.map_or(settings.cpu, CpuSettings::at);
    settings.game.first = arguments.first.unwrap_or(settings.game.first);
    settings.display.ascii |= arguments.ascii || ascii;
    let speed = if arguments.plain { Some(Speed::Instant) } else { arguments.speed };
    settings.display.speed = speed.unwrap_or(settings.display.speed);

    recall_starter(&mut context, &files);

    let app = if arguments.resume {
        let (entry, problems) = files.archive.latest_unfinished();
        let Some(mut entry) = entry else {
            let cause = problems.first().map(|problem| format!("; cannot open {problem}"));
            bail!("there is no unfinished game to continue{}", cause.unwrap_or_default());
        };
        problems.iter().for_each(|problem| context.report(format!("Cannot open {problem}")));
        if let (Seat::Cpu(level), Some(asked)) =
            (&mut entry.saved.players.opponent, arguments.level)
        {
            *level = asked;
        }
        App::continuing(context, &entry)
    } else {
        let game = context.settings.rules.game;
        let mut position = arguments.position.map(|text| game.parse(&text)).transpose()?;
        if let Some(first) = arguments.first {
            position = position.map(|position| position.with_mover(first.side(None)));
        }
        let cause = describe(game).over_when;
        ensure!(position.is_none_or(|it| it.mover().is_some()), "that game is over: {cause}");
        let opponent = if arguments.two_player { Opponent::Friend } else { Opponent::Cpu };
        App::playing(context, opponent, position)
    };
    if arguments.plain { runtime::plain(app, files) } else { runtime::full_screen(app, files) }
}

/// Taking turns to start goes on from the last run.
fn recall_starter(context: &mut Context, files: &Files) {
    if context.settings.game.first == First::Alternate {
        context.last_starter = files.archive.latest().and_then(|it| it.ok()?.saved.start.mover());
    }
}

/// Reads the user's files. What is wrong with them becomes a notice, not an error.
fn prepare(
    config: Option<PathBuf>,
    rules: &RuleFlags,
    start: &StartFlags,
    seed: Option<u64>,
) -> Result<(Context, Files)> {
    if let Some(path) = config.as_ref().filter(|path| !path.exists()) {
        bail!("{}: there is no such settings file", path.display());
    }
    let folders = Folders::of_user()?;
    let files = Files {
        settings: config.unwrap_or(folders.settings_file()),
        archive: Archive::new(&folders.data),
    };
    let (themes, theme_problems) = Themes::load(&Themes::folder_beside(&files.settings));
    let (mut settings, problems) = settings::load(&files.settings, &themes);
    settings.rules = rules.over(settings.rules, start)?;

    let mut context = Context::new(settings, themes, seed.unwrap_or_else(rand::random));
    [problems, theme_problems].concat().into_iter().for_each(|problem| context.report(problem));
    context.lessons_done = files.archive.lessons_done();
    context.is_first_launch = files.archive.is_unused();
    Ok((context, files))
}
