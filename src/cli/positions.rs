//! Where a command's positions come from: its argument, the start, or standard input.

use std::io;

use anyhow::{Context, Result};
use mancala_tui::engine::{Game, Position, Rules};

use crate::text::read_line;

pub const STANDARD_INPUT: &str = "-";

/// Calls `answer` with each line of standard input that is not blank, until one is refused.
pub fn each_line(mut answer: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let mut input = io::stdin().lock();
    for number in 1.. {
        let context = || format!("line {number}");
        match read_line(&mut input).with_context(context)? {
            Some(line) if line.trim().is_empty() => {}
            Some(line) => answer(&line).with_context(context)?,
            None => break,
        }
    }
    Ok(())
}

pub fn each(
    argument: Option<&str>,
    start: Position,
    mut answer: impl FnMut(Position) -> Result<()>,
) -> Result<()> {
    match argument {
        Some(STANDARD_INPUT) => each_line(|line| answer(line.parse()?)),
        Some(text) => answer(text.parse()?),
        None => answer(start),
    }
}

pub fn played(rules: Rules, start: Position, moves: &str) -> Result<Game> {
    let mut game = Game::new(rules, start);
    game.play_all(&start.variant().parse_moves(moves)?)?;
    Ok(game)
}
