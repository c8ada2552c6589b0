//! `mancala openings`

use anyhow::Result;
use mancala_tui::engine::Game;
use serde::Serialize;

use super::flags::RuleFlags;
use super::output::{note, print};
use super::positions;
use crate::storage::{Archive, Folders};
use crate::study::openings::{NextMove, Openings, Results};
use crate::text::printable;
use crate::words::{Names, Notation};

#[derive(clap::Args)]
pub struct Arguments {
    /// The moves from the start that reach the position, like "3-6 5"
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Count only this player's games
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct Report {
    moves: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    pit: u8,
    #[serde(flatten)]
    results: Results,
}

pub fn run(arguments: &Arguments, notation: Option<Notation>) -> Result<()> {
    let usual = arguments.rules.standard()?;
    let moves = arguments.moves.as_deref().unwrap_or_default();
    let game = positions::played(usual.clone(), moves, notation)?;
    let entries = Archive::new(&Folders::of_user()?.data).entries();
    let opened = entries.filter_map(|entry| {
        entry.inspect_err(|problem| note(&format!("cannot open {problem}"))).ok()
    });
    let openings = Openings::of(opened.map(|entry| entry.saved));
    let player = printable(arguments.player.as_deref().unwrap_or_default());
    let next = openings.after(&game, &player);
    if arguments.json {
        if !openings.knows(&player) {
            note(&openings.why_none(&player));
        }
        let row = |next: &NextMove| Row { pit: next.pit.number(), results: next.results };
        return print(serde_json::to_string(&Report { moves: next.iter().map(row).collect() })?);
    }
    if next.is_empty() {
        return print(openings.why_none(&player));
    }
    print(table(
        &game,
        &next,
        &Names::compass(usual.start().variant()).in_notation(notation.unwrap_or(Notation::Columns)),
    )?)
}

fn table(game: &Game, next: &[NextMove], names: &Names) -> Result<String> {
    let mut rows = vec!["Move   Games  South won  Drawn  North won".to_owned()];
    for NextMove { pit, results: Results { games, south, draws, north } } in next {
        let written = names.written(&game.preview(*pit)?);
        rows.push(format!("{written:<5} {games:>6} {south:>10} {draws:>6} {north:>10}"));
    }
    Ok(rows.join("\n"))
}
