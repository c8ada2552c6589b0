//! Where a command's positions come from: its argument, the start, or standard input.

use std::io::{self, BufReader};

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytes;
use mancala_tui::engine::{Game, Position, Ruleset};

use crate::records;
use crate::text::read_line;
use crate::words::{Names, Notation, club_notation};

pub const STANDARD_INPUT: &str = "-";

/// Calls `answer` with each line of standard input that is not blank, until one is refused.
pub fn each_line(mut answer: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let mut input = BufReader::new(DecodeReaderBytes::new(io::stdin().lock()));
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

#[derive(clap::Args)]
pub struct Positions {
    /// The start if left out, or - to read one from each line, with or without a tab and moves
    pub position: Option<String>,
    /// Play these moves first, like "3-6 5"
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
}

impl Positions {
    pub fn are_piped(&self) -> bool {
        self.position.as_deref() == Some(STANDARD_INPUT)
    }

    /// Calls `answer` with each game that the argument stands for, after the moves.
    pub fn each(
        &self,
        usual: &Game,
        notation: Option<Notation>,
        mut answer: impl FnMut(&Game) -> Result<()>,
    ) -> Result<()> {
        let ruleset = usual.ruleset();
        let moves = self.moves.as_deref().unwrap_or_default();
        let mut answer_after = |position, history: &str| {
            answer(&played(ruleset.game(position), &format!("{history} {moves}"), notation)?)
        };
        match self.position.as_deref() {
            Some(STANDARD_INPUT) => each_line(|line| {
                let (position, history) = position_and_moves(line, ruleset)?;
                answer_after(position, history)
            }),
            Some(text) => answer_after(ruleset.parse(text)?, ""),
            None => answer_after(*usual.start(), ""),
        }
    }
}

/// Moves follow a tab, but tabs may also stand between the numbers of a position that has none.
fn position_and_moves(line: &str, ruleset: Ruleset) -> Result<(Position, &str)> {
    let whole = ruleset.parse(line);
    if whole.is_err()
        && let Some((position, moves)) = line.split_once('\t')
    {
        return Ok((ruleset.parse(position)?, moves));
    }
    Ok((whole?, ""))
}

/// Without a `notation` the moves are columns, unless they could as well be a club's.
pub fn played(mut game: Game, moves: &str, notation: Option<Notation>) -> Result<Game> {
    let variant = game.start().variant();
    if Names::compass(variant).in_notation(notation.unwrap_or(Notation::Columns)).is_club() {
        records::play(&mut game, moves)?;
        return Ok(game);
    }
    if notation.is_none() && club_notation::is_meant(&game, moves) {
        bail!(
            "\"{:.20}\" looks like club notation; add --notation club, or --notation columns if \
             each digit is a column",
            moves.trim()
        );
    }
    game.play_all(&variant.parse_moves(moves)?)?;
    club_notation::check_dashes(moves, game.sowings())?;
    Ok(game)
}
