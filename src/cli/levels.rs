//! `mancala levels`

use anyhow::Result;
use mancala_tui::cpu::ideas::Idea;
use serde::Serialize;

use super::flags::RuleFlags;
use super::output::print;
use crate::coach::idea_words;
use crate::game::Rival;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct Report {
    levels: Vec<Rung>,
}

#[derive(Serialize)]
struct Rung {
    id: &'static str,
    name: String,
    habit: &'static str,
    idea: Option<&'static str>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let rules = arguments.rules.standard()?.ruleset();
    if arguments.json {
        let rung = |rival: &'static Rival| {
            let (habit, idea) = rival.habit(rules);
            Rung { id: rival.level.name(), name: rival.title(), habit, idea: idea.map(Idea::name) }
        };
        return print(serde_json::to_string(&Report {
            levels: Rival::all().iter().map(rung).collect(),
        })?);
    }
    let line = |rival: &Rival| {
        let (habit, idea) = rival.habit(rules);
        let answer = idea.map(|it| format!(" To win: {}.", idea_words::title(it).to_lowercase()));
        format!(
            "{:<10}{:<20}{habit}.{}",
            rival.level.name(),
            rival.title(),
            answer.unwrap_or_default()
        )
    };
    print(Vec::from_iter(Rival::all().iter().map(line)).join("\n"))
}
