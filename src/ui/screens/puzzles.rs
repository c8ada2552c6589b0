//! The three kinds of puzzle.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;
use ratatui::widgets::Row;

use super::view::View;
use crate::app::Action;
use crate::app::screens::Puzzles;
use crate::progress::{NoteTotals, Source};
use crate::training::puzzle;
use crate::ui::state::UiState;
use crate::ui::widgets::{Card, Choices, Prose, Stepper};
use crate::words;

const LABEL_WIDTH: u16 = 14;
const PACK_WIDTH: u16 = 20;

impl StatefulWidget for View<'_, Puzzles> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen, context, look } = self;
        let card = area.centered(Max(64), Max(11));
        Card::new("Puzzles", look).render(card, buf, &mut state.hotspots);
        let Some(totals) = &context.progress.totals else { return };
        let [_, list, _, about] = Card::inner(card).layout(&Layout::vertical([1, 3, 1, 4]));

        let sources = screen.sources(totals);
        let choices = Choices { count: sources.len(), chosen: screen.chosen, look };
        choices.render(
            list,
            buf,
            &[Length(LABEL_WIDTH - 1), Length(PACK_WIDTH), Fill(1)],
            |index| {
                let source = sources[index];
                let (label, state) = match source {
                    Source::Rated(_) => ("Next puzzle", ""),
                    Source::Daily(day) if totals.has_solved(day) => {
                        (source.title(), "✓ solved today")
                    }
                    Source::Daily(_) => (source.title(), "new today"),
                    Source::Mistakes => (source.title(), "from your games"),
                };
                Row::new([label.into(), state.into(), source.standing(totals)])
            },
        );
        for (index, row) in choices.rows(list) {
            state.hotspots.add(row, Some(Action::Open(index)), Some(Action::Select(index)));
            if let Source::Rated(pack) = sources[index] {
                let [_, value] = row.layout(&Layout::horizontal([
                    Length(Choices::MARKER_WIDTH + LABEL_WIDTH),
                    Fill(1),
                ]));
                Stepper { value: &words::rules_briefly(pack), step: &Action::Sideways }.render(
                    value,
                    buf,
                    &mut state.hotspots,
                );
            }
        }
        Prose::new(describe(sources[screen.chosen], totals), look.quiet()).render(about, buf);
    }
}

fn describe(source: Source, totals: &NoteTotals) -> String {
    match source {
        Source::Rated(pack) => {
            let seen =
                puzzle::in_pack(pack).filter(|it| totals.times_seen(&it.identity) > 0).count();
            format!(
                "One pit alone wins, or saves the game. The puzzles get harder as your rating \
                 grows. You have seen {seen} of {}.",
                puzzle::in_pack(pack).count()
            )
        }
        Source::Daily(_) => {
            "The same Kalah puzzle for everyone today. Solve one every day to build a streak."
                .into()
        }
        Source::Mistakes if totals.mistakes.is_empty() => {
            "None yet. Review a game, and its worst moves come back here as puzzles.".into()
        }
        Source::Mistakes => {
            "Positions that you got wrong in games that you reviewed. Each stays until you solve \
             it at the first try."
                .into()
        }
    }
}
