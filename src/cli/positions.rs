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

/// Calls `answer` with each game that the argument stands for, after `moves`.
pub fn each(
    argument: Option<&str>,
    (rules, start): (Rules, Position),
    moves: Option<&str>,
    mut answer: impl FnMut(&Game) -> Result<()>,
) -> Result<()> {
    let variant = start.variant();
    let mut answer = |position, history: &str| {
        answer(&played(rules, position, &format!("{history} {}", moves.unwrap_or_default()))?)
    };
    match argument {
        // Tabs may also stand between the numbers of a position that has no moves.
        Some(STANDARD_INPUT) => {
            each_line(|line| match (variant.parse(line), line.split_once('\t')) {
                (Err(_), Some((position, history))) => answer(variant.parse(position)?, history),
                (position, _) => answer(position?, ""),
            })
        }
        Some(text) => answer(variant.parse(text)?, ""),
        None => answer(start, ""),
    }
}

pub fn played(rules: Rules, start: Position, moves: &str) -> Result<Game> {
    let mut game = Game::new(rules, start);
    game.play_all(&start.variant().parse_moves(moves)?)?;
    Ok(game)
}
