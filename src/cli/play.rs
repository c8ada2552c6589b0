//! `mancala` and `mancala play`

use anyhow::{Result, bail, ensure};
use mancala_tui::engine::{Game, Side, Variant};

use super::flags::{RuleFlags, ScreenFlags, StartFlags, name, named};
use super::friend;
use crate::animation::Speed;
use crate::app::screens::Route;
use crate::app::screens::friend::start;
use crate::app::{App, Context, CurrentGame, Opponent, new_game};
use crate::game::starts::MOST_HEAD_START;
use crate::game::{CpuLevel, Seats, Series, TimeControl, describe};
use crate::runtime::{self, Files};
use crate::settings::{self, CpuSettings, First, Themes};
use crate::storage::{self, Archive, Entry, Folders};
use crate::words::Notation;

#[derive(clap::Args)]
pub struct Arguments {
    /// Two people at one keyboard
    #[arg(long, conflicts_with = "level")]
    two_player: bool,
    /// How well the CPU plays
    #[arg(long, value_parser = named::<CpuLevel>(), ignore_case = true)]
    level: Option<CpuLevel>,
    /// Start with this many stones in your store, against the CPU
    #[arg(long, value_name = "STONES")]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=MOST_HEAD_START.into()))]
    #[arg(conflicts_with_all = ["two_player", "position", "resume"])]
    head_start: Option<u8>,

    /// Continue the latest unfinished game, or the latest that fits the rule flags
    #[arg(long, conflicts_with_all = ["two_player", "position", "first"])]
    #[arg(conflicts_with_all = ["shuffled", "fair", "clock"])]
    resume: bool,
    /// Play a friend by sending a line after each turn
    #[arg(long, conflicts_with_all = ["two_player", "level", "head_start", "resume", "clock"])]
    by_message: bool,
    /// What your friend calls you
    #[arg(long, requires = "by_message", value_parser = name)]
    name: Option<String>,
    #[command(flatten)]
    session: SessionFlags,
    #[command(flatten)]
    game: GameFlags,
}

/// How a game is shown.
#[derive(clap::Args)]
pub struct SessionFlags {
    /// How fast the stones move
    #[arg(long, value_parser = named::<Speed>(), ignore_case = true)]
    speed: Option<Speed>,
    /// Play line by line, for screen readers, pipes and dumb terminals
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    screen: ScreenFlags,
}

/// How a new game begins.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Start")]
pub struct GameFlags {
    /// Who starts
    #[arg(long, value_name = "WHO", value_parser = named::<First>(), ignore_case = true)]
    pub first: Option<First>,
    /// Start from here, like 0,4,4,4,4,4,4/4,4,0,5,5,5,1/s
    #[arg(long, conflicts_with_all = ["shuffled", "fair", "stones"])]
    position: Option<String>,
    /// Minutes for each player, and seconds added each turn, like 5+3
    #[arg(long, value_name = "MINUTES+SECONDS")]
    clock: Option<TimeControl>,
    /// Play a match of this many games, taking turns to start
    #[arg(long = "match", value_name = "N", value_parser = match_games)]
    match_games: Option<u8>,
    /// Make the start and the CPU's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    start: StartFlags,
}

fn match_games(text: &str) -> Result<u8, String> {
    let games = text.parse().ok().filter(|games| Series::LENGTHS.contains(games));
    games.ok_or(format!("a match has 1 to {} games", Series::LENGTHS.end()))
}

impl SessionFlags {
    /// Reads the user's files, and lays the flags over the settings.
    pub fn prepare(&self, earlier: ScreenFlags, game: &GameFlags) -> Result<(Context, Files)> {
        let mut screen = self.screen.or(earlier);
        screen.notation = screen.notation.or(self.plain.then_some(Notation::Columns));
        let (mut context, files) =
            prepare(screen, &game.rules.beside(game.position.as_deref()), &game.start, game.seed)?;
        let settings = &mut context.settings;
        settings.game.first = game.first.unwrap_or(settings.game.first);
        settings.game.clock = game.clock.or(settings.game.clock);
        settings.game.match_games = game.match_games.unwrap_or(settings.game.match_games);
        let speed = if self.plain { Some(Speed::Instant) } else { self.speed };
        settings.display.speed = speed.unwrap_or(settings.display.speed);
        Ok((context, files))
    }

    pub fn play(&self, mut context: Context, route: Route, files: Files) -> Result<()> {
        context.is_plain = self.plain;
        let app = App::new(context, Some(route));
        if self.plain { runtime::plain(app, files) } else { runtime::full_screen(app, files) }
    }
}

impl GameFlags {
    /// A game from the position that was given, if one was.
    pub fn position(&self, context: &Context) -> Result<Option<Game>> {
        let Some(text) = &self.position else { return Ok(None) };
        let rules = context.settings.rules.ruleset();
        let position = rules.parse(text)?;
        let position = self.first.map_or(position, |it| position.with_mover(it.side(None)));
        ensure!(
            position.mover().is_some(),
            "that game is over: {}",
            describe(rules.variant()).over_when
        );
        Ok(Some(rules.game(position)))
    }
}

pub fn menu(screen: ScreenFlags, rules: &RuleFlags, start: &StartFlags) -> Result<()> {
    let (mut context, files) = prepare(screen, rules, start, None)?;
    recall_starter(&mut context, &files);
    runtime::full_screen(App::new(context, None), files)
}

pub fn run(arguments: &Arguments, screen: ScreenFlags) -> Result<()> {
    ensure!(
        arguments.game.match_games.is_none() || arguments.two_player,
        "--match is for two people: add --two-player, or use `mancala host`"
    );
    let (mut context, files) = arguments.session.prepare(screen, &arguments.game)?;
    let settings = &mut context.settings;
    settings.cpu = arguments.level.map_or(settings.cpu, CpuSettings::at);
    settings.game.cpu_head_start = arguments.head_start.unwrap_or(settings.game.cpu_head_start);
    recall_starter(&mut context, &files);

    let route = if arguments.resume {
        Route::Game(resumed(arguments, &files.archive, &mut context)?.into())
    } else if arguments.by_message {
        let game = friend::game_to_offer(&arguments.game, &mut context)?;
        let player = friend::player(arguments.name.as_deref(), &[], &mut context);
        Route::Game(start::by_message(game, player, &mut context).into())
    } else {
        new_local_game(arguments, &mut context)?
    };
    arguments.session.play(context, route, files)
}

fn new_local_game(arguments: &Arguments, context: &mut Context) -> Result<Route> {
    let opponent = if arguments.two_player { Opponent::Person } else { Opponent::Cpu };
    let Some(from) = arguments.game.position(context)? else { return Ok(Route::NewGame(opponent)) };
    let mut game = new_game::play_on(&from, opponent, Side::South, context);
    if arguments.game.match_games.is_some() {
        game.series = new_game::new_match(context);
    }
    Ok(Route::Game(game.into()))
}

fn resumed(arguments: &Arguments, archive: &Archive, context: &mut Context) -> Result<CurrentGame> {
    let fits = |Entry { saved, .. }: &Entry| {
        arguments.game.rules.allow(saved) && (arguments.level.is_none() || saved.level().is_some())
    };
    let entries = archive.entries().filter(|entry| entry.as_ref().map_or(true, fits));
    let (entry, problems) = storage::first_unfinished(entries);
    let Some(entry) = entry else {
        let has_flags = arguments.game.rules != RuleFlags::default() || arguments.level.is_some();
        let kind = if has_flags { " that fits these flags" } else { "" };
        let cause = problems.first().map(|problem| format!("; cannot open {problem}"));
        bail!("there is no unfinished game to continue{kind}{}", cause.unwrap_or_default());
    };
    for problem in problems {
        context.notices.report(format!("Cannot open {problem}"));
    }
    let mut game = CurrentGame::reopened(&entry, &mut context.disk);
    if arguments.level.is_some() {
        let cpu = new_game::cpu_seat(game.board.variant(), context);
        game.reseat(Seats::against_cpu(game.seats.viewer(), cpu));
    }
    Ok(game)
}

/// Taking turns to start goes on from the last run.
fn recall_starter(context: &mut Context, files: &Files) {
    if context.settings.game.first == First::Alternate {
        let latest = files.archive.latest().and_then(Result::ok);
        context.last_starter = latest.and_then(|it| context.settings.game.starter_of(&it.saved));
    }
}

/// Reads the user's files. What is wrong with them becomes a notice, not an error.
fn prepare(
    ScreenFlags { config, ascii, pictures, notation }: ScreenFlags,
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
    settings.display.ascii |= ascii;
    settings.display.notation = notation.unwrap_or(settings.display.notation);
    settings.display.pictures = pictures.unwrap_or(settings.display.pictures);

    let mut context = Context::new(settings, themes, seed.unwrap_or_else(rand::random));
    for problem in [problems, theme_problems].concat() {
        context.notices.report(problem);
    }
    context.progress.lessons_done = files.archive.lessons_done();
    for &variant in Variant::ALL {
        match files.archive.adaptive_level(variant) {
            Ok(adaptive) => context
                .progress
                .adaptive_levels
                .extend(adaptive.map(|adaptive| (variant, adaptive))),
            Err(error) => context.notices.report(format!("Cannot open {error:#}")),
        }
    }
    context.progress.is_first_launch = files.archive.is_unused();
    Ok((context, files))
}
