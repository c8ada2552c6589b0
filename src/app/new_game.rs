//! New games, as the settings describe them.

use mancala_tui::cpu::Level;
use mancala_tui::engine::{Game, Position, Side, Variant};

use super::context::Context;
use super::current_game::CurrentGame;
use crate::game::{Aid, Clocks, CpuLevel, Seat, Seats, Series, starts};
use crate::settings::First;

/// The rival of the guided game.
pub const GUIDE: Level = Level::Duck;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opponent {
    Cpu,
    /// At the same keyboard.
    Person,
}

pub fn start(first: Side, context: &mut Context) -> Position {
    let setup = context.settings.rules;
    let start = setup.start(if setup.shuffled || setup.fair { context.random.seed() } else { 0 });
    // A fair board is fair for the row that moves first.
    if first == Side::North { starts::with_sides_swapped(&start) } else { start }
}

/// Whose turn it is to start.
pub fn next_starter(context: &mut Context) -> Side {
    let first = context.settings.game.first.side(context.last_starter);
    context.last_starter = Some(first);
    first
}

/// `head_start` is the person's against the CPU. Two people have theirs in the settings.
pub fn deal(
    opponent: Opponent,
    head_start: u8,
    who_starts: First,
    context: &mut Context,
) -> CurrentGame {
    let first = who_starts.side(context.last_starter);
    context.last_starter = Some(first);
    let settings = context.settings.game.clone();
    let (favoured, stones) = match opponent {
        Opponent::Cpu => (Side::South, head_start.max(settings.cpu_head_start)),
        Opponent::Person => settings.head_start(),
    };
    let mut position = starts::with_head_start(&start(first, context), favoured, stones);
    let mut seats = seats(opponent, Side::South, position.variant(), context);
    // Two people who take turns change seats, since clubs have South start every game.
    if opponent == Opponent::Person && who_starts == First::Alternate && first == Side::North {
        position = starts::with_sides_swapped(&position);
        seats = seats.swapped();
    }
    let mut game = CurrentGame::new(context.settings.rules.ruleset().game(position), seats);
    game.clocks = settings.clock.map(Clocks::new);
    if opponent == Opponent::Person {
        game.series = new_match(context);
    }
    if stones > 0 {
        game.note_aid(Aid::HeadStart);
    }
    game
}

/// A new game from where another stands. Against the CPU, the person takes `side`.
pub fn play_on(from: &Game, opponent: Opponent, side: Side, context: &Context) -> CurrentGame {
    let seats = seats(opponent, side, from.start().variant(), context);
    let mut game = CurrentGame::new(from.ruleset().game(*from.position()), seats);
    game.clocks = context.settings.game.clock.map(Clocks::new);
    game
}

pub fn new_series(context: &mut Context) -> Series {
    Series::new(context.random.secret() as u32, context.settings.game.match_games)
}

/// Unless the settings ask for single games.
pub fn new_match(context: &mut Context) -> Option<Series> {
    Some(new_series(context)).filter(|series| series.games.is_some())
}

fn seats(opponent: Opponent, person: Side, variant: Variant, context: &Context) -> Seats {
    match opponent {
        Opponent::Cpu => Seats::against_cpu(person, cpu_seat(variant, context)),
        Opponent::Person => Seats::people(context.settings.game.names.clone()),
    }
}

pub fn cpu_seat(variant: Variant, context: &Context) -> Seat {
    match context.settings.cpu.level() {
        CpuLevel::Fixed(level) => Seat::Cpu(level),
        CpuLevel::Adaptive => Seat::AdaptiveCpu(context.progress.adaptive_level(variant).strength),
    }
}
