//! Lines of best play, for a player to step through.

use std::time::Duration;

use mancala_tui::cpu::{Cpu, Limit};
use mancala_tui::engine::{Error, Game, Pit};

/// How many turns a line runs to, if the game lasts.
pub const TURNS_SHOWN: usize = 12;

/// The limit for a search that may take so long.
pub type Within<'a> = &'a dyn Fn(Duration) -> Limit;

/// `line`, played on until it holds this many whole turns or the game is over. Each turn gets an
/// equal part of the `time`.
pub fn extended(
    cpu: &mut Cpu,
    game: &Game,
    line: &[Pit],
    turns: usize,
    time: Duration,
    within: Within,
) -> Result<Vec<Pit>, Error> {
    let earlier = game.sowings().len();
    let mut game = game.clone();
    game.play_all(line)?;
    let whole_turns =
        |game: &Game| game.sowings()[earlier..].iter().filter(|it| !it.goes_again()).count();
    while game.position().mover().is_some() && whole_turns(&game) < turns {
        let turn = cpu.best_turn_in(&game, &within(time / turns as u32))?.line;
        game.play_all(&turn)?;
    }
    Ok(game.sowings()[earlier..].iter().map(|sowing| sowing.pit).collect())
}
