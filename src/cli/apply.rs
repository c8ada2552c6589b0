//! `mancala apply`

use anyhow::{Context, Result, bail};
use mancala_tui::engine::Variant;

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

pub fn run(arguments: &Arguments, notation: Option<Notation>) -> Result<()> {
    let usual = arguments.rules.beside(Some(&arguments.position)).standard()?;
    let variant = usual.start().variant();
    let apply = |position, moves: &str| {
        let game = positions::played(usual.ruleset().game(position), moves, notation)?;
        print(game.position().notation())
    };
    match (arguments.position.as_str(), &arguments.moves) {
        (STANDARD_INPUT, None) => positions::each_line(|line| {
            let (position, moves) =
                line.split_once('\t').context("expected a position, a tab, then moves")?;
            apply(usual.ruleset().parse(position)?, moves)
        }),
        (STANDARD_INPUT, Some(_)) => bail!("with -, the moves come from standard input too"),
        (position, Some(moves)) => apply(usual.ruleset().parse(position)?, moves),
        (text, None) if looks_like_a_position(text, variant, notation) => {
            bail!("expected moves after the position, like \"3-6 5\"")
        }
        // Alone, any other argument is the moves from the start.
        (moves, None) => apply(*usual.start(), moves),
    }
}

fn looks_like_a_position(text: &str, variant: Variant, notation: Option<Notation>) -> bool {
    // No column has the number 0.
    let has_empty_pit = notation != Some(Notation::Club) && text.contains('0');
    text.contains('/') || has_empty_pit || variant.parse(text).is_ok()
}
