//! The command line: one file for each command.

mod apply;
mod checkpoint_file;
mod config;
mod cpu_move;
mod export;
mod flags;
mod friend;
mod import;
mod levels;
mod manual;
mod openings;
mod output;
mod play;
mod play_match;
mod positions;
mod progress_bar;
mod review;
mod solve;
mod uci;

use std::env;

use anyhow::{Result, ensure};
use clap::{CommandFactory, Parser, Subcommand};

use crate::text::printable;
use crate::words::Notation;

const EXAMPLES: &str = "\
Examples:
  mancala                                      open the menu
  mancala play --level hard --rules avalanche  start a game at once
  mancala play --game oware                    or mangala, or toguz
  mancala play --plain                         play line by line, as for a screen reader
  mancala host                                 play a friend live; or: play --by-message
  mancala solve --moves '3-6 5' --all          score every pit after three moves
  mancala move 0,4,4,4,4,4,4/4,4,0,5,5,5,1/s   ask the CPU for its pit
  mancala review                               grade your latest game
  mancala import club.pgn                      add recorded games to Past games

Pits are 1 to 6 from the left, for both players, or 1 to 9 in Toguz Kumalak. A position is written
as it looks: the top row with its store first, the bottom row with its store last, then the mover
(s or n).";

#[derive(Parser)]
#[command(name = "mancala", version, about, after_help = EXAMPLES)]
struct Arguments {
    #[command(flatten)]
    screen: flags::ScreenFlags,
    #[command(flatten)]
    rules: flags::RuleFlags,
    #[command(flatten)]
    start: flags::StartFlags,
    /// How pits and moves are written [default: columns; club for a record; your setting in the full screen]
    #[arg(long, global = true, value_parser = flags::named::<Notation>(), ignore_case = true)]
    notation: Option<Notation>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight to a game
    Play(play::Arguments),
    /// Wait for a friend to join a live game
    Host(friend::Host),
    /// Join a friend's live game, by the line that they sent
    Join(friend::Received),
    /// Open a friend's turn in a game by message
    Open(friend::Received),
    /// Print the position after some moves
    Apply(apply::Arguments),
    /// Print the pit that the CPU plays
    Move(cpu_move::Arguments),
    /// Find the best pit, the final margin and the best line
    Solve(solve::Arguments),
    /// Play two levels against each other
    Match(play_match::Arguments),
    /// List the rivals, from the gentlest
    Levels(levels::Arguments),
    /// Grade each move of a game
    Review(review::Arguments),
    /// Count what was played next in Past games, and how it went
    Openings(openings::Arguments),
    /// Add the games in OGN or PGN files to Past games
    Import(import::Arguments),
    /// Print games as records: OGN for Oware, and PGN for the others
    Export(export::Arguments),
    /// Play Oware for another program, over UCI
    Uci,
    /// Print the default settings, and where your files are
    Config,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, in roff
    Man,
}

impl Command {
    fn opens_a_game(&self) -> bool {
        matches!(self, Self::Play(_) | Self::Host(_) | Self::Join(_) | Self::Open(_))
    }
}

pub fn run() -> Result<()> {
    let Arguments { mut screen, rules, start, notation, command } = parse();
    let has_screen_flags = screen != flags::ScreenFlags::default();
    screen.notation = notation;
    let Some(command) = command else { return play::menu(screen, &rules, &start) };
    ensure!(
        rules == flags::RuleFlags::default() && start == flags::StartFlags::default(),
        "flags go after the command, as in `mancala solve --stones 3`"
    );
    ensure!(
        !has_screen_flags || command.opens_a_game(),
        "--config, --ascii and --pictures are for the menu and the games; \
         the other commands ignore your settings"
    );
    match command {
        Command::Play(arguments) => play::run(&arguments, screen),
        Command::Host(arguments) => friend::host(&arguments, screen),
        Command::Join(arguments) => friend::join(&arguments, screen),
        Command::Open(arguments) => friend::open(&arguments, screen),
        Command::Apply(arguments) => apply::run(&arguments, notation),
        Command::Move(arguments) => cpu_move::run(&arguments, notation),
        Command::Solve(arguments) => solve::run(&arguments, notation),
        Command::Match(arguments) => play_match::run(&arguments),
        Command::Levels(arguments) => levels::run(&arguments),
        Command::Review(arguments) => review::run(&arguments, notation),
        Command::Openings(arguments) => openings::run(&arguments, notation),
        Command::Import(arguments) => import::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Uci => uci::run(),
        Command::Config => config::run(),
        Command::Completions { shell } => manual::print_completions(Arguments::command(), shell),
        Command::Man => manual::print_page(Arguments::command()),
    }
}

/// Clap quotes a bad argument as it is, so its complaint is made from arguments that are safe.
fn parse() -> Arguments {
    let arguments = friend::without_signatures(env::args_os().collect());
    Arguments::try_parse_from(&arguments).unwrap_or_else(|error| {
        let safe = arguments.iter().map(|argument| escaped(&argument.to_string_lossy()));
        Arguments::try_parse_from(safe).err().unwrap_or(error).exit()
    })
}

/// Spells out what is not printable. Dropping it could turn a bad value into a good one.
fn escaped(text: &str) -> String {
    let spell = |letter: char| {
        let plain = letter.to_string();
        if printable(&plain) == plain { plain } else { letter.escape_default().to_string() }
    };
    text.chars().map(spell).collect()
}
