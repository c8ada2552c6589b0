//! A hint: the CPU's best turn, and what a player could count to see why.

use std::time::Duration;

use mancala_tui::cpu::ideas::{Idea, Moment, captured, forecast, lead_gained, won};
use mancala_tui::cpu::{Cpu, Score, Solution};
use mancala_tui::engine::{Error, Game, Pit};

use super::best_play::{Within, extended};
use super::cpu_task::{Scores, ranked};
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
    pub(super) others: Others,
    /// Whether no better advice will come.
    pub is_final: bool,
}

/// How the other pits compare, for a hint that has no moment to show.
#[derive(Clone, Copy, Debug)]
pub(super) enum Others {
    NoBetter,
    /// Every pit is proved to end in the same margin.
    AsGood,
    /// This pit comes out ahead after the reply, and behind in the end.
    Tempting(Pit),
}

impl Advice {
    /// The turn alone, with nothing to point at.
    pub fn bare(solution: Solution) -> Self {
        Self { solution, moment: None, others: Others::NoBetter, is_final: true }
    }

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
        if let Some(pit) = plainer_equal(game, &solution, &scores) {
            solution.best = pit;
            solution.line = vec![pit];
        }
        let against = |pit: Pit| {
            let loss = solution.score.margin - scores[pit.index()]?.margin;
            let is_worse = pit != solution.best && loss > 0;
            let moment = is_worse.then(|| Moment::between(game, &solution.line, &[pit]))??;
            // A pit is no model of the idea if it does much the same as the worse one.
            let [with, without] = moment.lines_by_the_point().map(|it| won(it, moment.winner()));
            let is_model = moment.winner() == moment.mover() || 2 * without < with;
            let is_unguarded =
                moment.idea == Idea::ThreatenedPit && captured(&moment.better, moment.winner()) > 0;
            (moment.explains(loss) && is_model && !is_unguarded).then_some(moment)
        };
        let moments = ranked(game, &scores).into_iter().filter_map(against);
        let moment = moments.min_by_key(Moment::is_a_plan);
        let others = Others::of(game, &solution, &scores);
        Ok(Self { solution, moment, others, is_final: true })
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
            _ if turn[0].goes_again() => "with a free turn".into(),
            _ => "a quiet move".into(),
        };
        let line = forecast(game, &self.solution.line, 1).unwrap_or_default();
        let cost = match won(line.get(turn.len()..).unwrap_or_default(), !side) {
            count @ 2.. => {
                let is_last = line.iter().any(|it| it.ending.is_some());
                let when = if is_last { " as the game ends" } else { "" };
                format!(" {} can then win {count}{when}.", names.subject(!side))
            }
            _ => String::new(),
        };
        let ends = if self.solution.score.proven { "ends" } else { "seems to end" };
        let others = match self.others {
            Others::AsGood => " Every pit ends in the same score.".into(),
            Others::Tempting(pit) => {
                format!(" Pit {} looks better now, but {ends} worse.", names.pit(side, pit))
            }
            Others::NoBetter if cost.is_empty() => String::new(),
            Others::NoBetter => format!(" No other pit {ends} better."),
        };
        format!("{label}: sow {pits}, {what}.{cost}{others}")
    }
}

impl Others {
    fn of(game: &Game, solution: &Solution, scores: &Scores) -> Self {
        let pits = || game.position().legal_pits();
        if pits().all(|pit| is_proved_equal(pit, solution, scores)) {
            return Self::AsGood;
        }
        let is_worse = |pit: &Pit| {
            let is_sure = |it: &Score| it.proven || !solution.score.proven;
            let score = scores[pit.index()].filter(is_sure);
            *pit != solution.best && score.is_some_and(|it| it.margin < solution.score.margin)
        };
        let tempting = best_looking(game, pits().filter(is_worse), &solution.line, 2);
        tempting.map_or(Self::NoBetter, Self::Tempting)
    }
}

/// A turn of one sowing that ends as well as the solution, and looks better on the board.
fn plainer_equal(game: &Game, solution: &Solution, scores: &Scores) -> Option<Pit> {
    let is_a_turn = |pit| game.preview(pit).is_ok_and(|it| !it.goes_again());
    let pits = game.position().legal_pits();
    let equals = pits.filter(|&pit| is_a_turn(pit) && is_proved_equal(pit, solution, scores));
    best_looking(game, equals, &solution.line, 1)
}

fn is_proved_equal(pit: Pit, solution: &Solution, scores: &Scores) -> bool {
    let is_equal = |it: Score| it.proven && it.margin == solution.score.margin;
    solution.score.proven && scores[pit.index()].is_some_and(is_equal)
}

/// The pit that leads most after the best reply, if it beats `turn` by at least so many `stones`.
fn best_looking(
    game: &Game,
    pits: impl Iterator<Item = Pit>,
    turn: &[Pit],
    stones: i32,
) -> Option<Pit> {
    let lead = |start: &[Pit]| Some(lead_gained(&forecast(game, start, 1)?));
    let leads = pits.filter_map(|pit| Some((pit, lead(&[pit])?)));
    let (pit, most) = leads.max_by_key(|&(_, lead)| lead)?;
    (most >= lead(turn)? + stones).then_some(pit)
}
