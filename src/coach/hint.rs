//! A hint: the CPU's best turn, and what a player could count to see why.

use std::time::Duration;

use mancala_tui::cpu::ideas::{Moment, forecast, won};
use mancala_tui::cpu::{Cpu, Solution};
use mancala_tui::engine::{Error, Game, Pit};

use super::best_play::{Within, extended};
use super::cpu_task::ranked;
use super::{first_turn, idea_words, sentences, sown};
use crate::game::pits_of;
use crate::text::stones;
use crate::words::{self, Names};

#[derive(Clone, Debug)]
pub struct Advice {
    /// The solution's line is the mover's whole turn.
    pub solution: Solution,
    /// That turn against a worse pit, if the difference can be counted.
    pub moment: Option<Moment>,
    /// Whether no better advice will come.
    pub is_final: bool,
}

impl Advice {
    pub(super) fn find(
        cpu: &mut Cpu,
        game: &Game,
        [search, comparison]: [Duration; 2],
        within: Within,
    ) -> Result<Self, Error> {
        let mut solution = cpu.best_turn_in(game, &within(search))?;
        let scores = cpu.analyze_in(game, &within(comparison), |_| {})?;
        let line = extended(cpu, game, &solution.line, 1, comparison, within)?;
        solution.line = pits_of(first_turn(&sown(game, &line)));
        let against = |pit: Pit| {
            let loss = solution.score.margin - scores[pit.index()]?.margin;
            let is_worse = pit != solution.best && loss > 0;
            let moment = is_worse.then(|| Moment::between(game, &solution.line, &[pit]))??;
            // A pit is no model of the idea if it does much the same as the worse one.
            let [with, without] = moment.lines_by_the_point().map(|it| won(it, moment.winner()));
            let is_model = moment.winner() == moment.mover() || 2 * without < with;
            (moment.explains(loss) && is_model).then_some(moment)
        };
        let moments = ranked(game, &scores).into_iter().filter_map(against);
        let moment = moments.min_by_key(Moment::is_a_plan);
        Ok(Self { solution, moment, is_final: true })
    }

    /// A player must not take a guess for a proof.
    fn label(&self) -> &'static str {
        match (self.solution.score.proven, self.is_final) {
            (true, _) => "Hint",
            (false, true) => "Hint (a guess)",
            (false, false) => "Hint (a guess so far)",
        }
    }

    /// What to look for, without the pit. `None` if there is nothing to point at.
    pub fn nudge(&self, names: &Names) -> Option<String> {
        let advice = idea_words::advice(self.moment.as_ref()?.idea, names.has_short_words);
        Some(format!("{}: {advice}.", self.label()))
    }

    /// The pit, and why.
    pub fn in_words(&self, game: &Game, names: &Names) -> String {
        let turn = sown(game, &self.solution.line);
        let label = self.label();
        if names.has_short_words {
            return format!("{label}: try pit {}.", names.sown(&turn[0]));
        }
        let pits = words::pits(names, &turn);
        if turn.len() == 1 && game.position().legal_pits().count() == 1 {
            return format!("Hint: sow {pits}, the only move.");
        }
        if let Some(moment) = &self.moment {
            let [played, better] = sentences::of(moment, names);
            return format!("{label}: sow {pits}. {better} {played}");
        }
        let side = turn[0].side;
        let what = match won(&turn, side) {
            _ if turn.iter().any(|it| it.makes_tuzdyk()) => "which makes a tuzdyk".into(),
            _ if turn.iter().any(|it| it.ending.is_some()) => "which ends the game".into(),
            count @ 2.. => format!("to win {}", stones(count)),
            _ => "a quiet move".into(),
        };
        let line = forecast(game, &self.solution.line, 1).unwrap_or_default();
        let cost = match won(line.get(turn.len()..).unwrap_or_default(), !side) {
            count @ 2.. => {
                let is_last = line.iter().any(|it| it.ending.is_some());
                let when = if is_last { " as the game ends" } else { "" };
                let verb = if self.solution.score.proven { "does" } else { "seems to do" };
                let other = names.subject(!side);
                format!(" {other} can then win {count}{when}, but no other pit {verb} better.")
            }
            _ => String::new(),
        };
        format!("{label}: sow {pits}, {what}.{cost}")
    }
}
