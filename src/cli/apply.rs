//! `mancala apply`

use anyhow::{Context, Result, bail};

use super::flags::RuleFlags;
use super::output::print;
use super::positions::{self, STANDARD_INPUT};
use crate::words::Notation;

#[derive(clap::Args)]
pub struct Arguments {
    /// Like 0,4,4,4,4,4,4/4,4,4,4,4,4,0/s, or - to read a position, a tab and moves from each line
    position: String,
    /// Like "3-6 5"
    moves: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(arguments: &Arguments, notation: Notation) -> Result<()> {
    let (rules, start) = arguments.rules.beside(Some(&arguments.position)).standard()?;
    let apply = |position, moves: &str| {
        print(positions::played(rules, position, moves, notation)?.position())
    };
    match (arguments.position.as_str(), &arguments.moves) {
        (STANDARD_INPUT, None) => positions::each_line(|line| {
            let (position, moves) =
                line.split_once('\t').context("expected a position, a tab, then moves")?;
            apply(start.variant().parse(position)?, moves)
        }),
        (STANDARD_INPUT, Some(_)) => bail!("with -, the moves come from standard input too"),
        (position, Some(moves)) => apply(start.variant().parse(position)?, moves),
        // Alone, an argument is the moves from the start, unless it looks like a position.
        (position, None)
            if position.contains('/')
                || start.variant().parse(position).is_ok()
                || position.contains('0') && notation == Notation::Columns =>
        {
            bail!("expected moves after the position, like \"3-6 5\"")
        }
        (moves, None) => apply(start, moves),
    }
}
