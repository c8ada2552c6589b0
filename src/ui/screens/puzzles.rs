//! The kinds of puzzle.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;
use ratatui::widgets::Row;

use super::View;
use crate::app::Action;
use crate::app::screens::Puzzles;
use crate::coach::idea_words;
use crate::progress::{Achievements, Source};
use crate::study::puzzle;
use crate::ui::state::UiState;
use crate::ui::widgets::{Card, Choices, Prose, Stepper};
use crate::words;

const LABEL_WIDTH: u16 = 14;
const PACK_WIDTH: u16 = 24;

impl StatefulWidget for View<'_, Puzzles> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen, context, look } = self;
        let card = area.centered(Max(68), Max(13));
        Card::new("Puzzles", look).render(card, buf, &mut state.hotspots);
        let Some(achievements) = &context.progress.achievements else { return };
        let [_, list, _, about] = Card::inner(card).layout(&Layout::vertical([1, 5, 1, 4]));

        let sources = screen.sources(achievements);
        let choices = Choices { count: sources.len(), chosen: screen.chosen, look };
        choices.render(
            list,
            buf,
            &[Length(LABEL_WIDTH - 1), Length(PACK_WIDTH), Fill(1)],
            |index| {
                let source = sources[index];
                let (label, state) = match source {
                    Source::Rated(_, None) => ("Next puzzle", ""),
                    Source::Rated(..) => ("By theme", ""),
                    Source::Run(_) => (source.title(), "until three misses"),
                    Source::Daily(day) if achievements.has_solved(day) => {
                        (source.title(), "✓ solved today")
                    }
                    Source::Daily(_) => (source.title(), "new today"),
                    Source::Mistakes => (source.title(), "from your games"),
                };
                Row::new([label.into(), state.into(), source.standing(achievements)])
            },
        );
        for (index, row) in choices.rows(list) {
            state.hotspots.add(row, Some(Action::Open(index)), Some(Action::Select(index)));
            if let Source::Rated(pack, theme) = sources[index] {
                let [_, value] = row.layout(&Layout::horizontal([
                    Length(Choices::MARKER_WIDTH + LABEL_WIDTH),
                    Fill(1),
                ]));
                Stepper {
                    value: &theme
                        .map_or(words::rules_briefly(pack), |it| idea_words::title(it).into()),
                    step: &|step| Action::Adjust(index, step),
                }
                .render(value, buf, &mut state.hotspots);
            }
        }
        Prose::new(describe(sources[screen.chosen], achievements), look.quiet()).render(about, buf);
    }
}

fn describe(source: Source, achievements: &Achievements) -> String {
    match source {
        Source::Rated(pack, Some(theme)) => {
            let advice = idea_words::advice(theme, false);
            format!("Puzzles of {} with one idea: {advice}.", words::rules_briefly(pack))
        }
        Source::Run(run) => format!(
            "Puzzles of {} that start easy and get harder, with no hints. How many can you solve?",
            words::rules_briefly(run.pack)
        ),
        Source::Rated(pack, None) => {
            let seen = puzzle::in_pack(pack)
                .filter(|it| achievements.times_seen(&it.identity) > 0)
                .count();
            format!(
                "One pit alone meets the goal. The puzzles get harder as your rating \
                 grows. You have seen {seen} of {}.",
                puzzle::in_pack(pack).count()
            )
        }
        Source::Daily(_) => {
            "The same Kalah puzzle for everyone today. Solve one every day to build a streak."
                .into()
        }
        Source::Mistakes if achievements.mistakes_due().next().is_none() => {
            "None is due. The moments of your games come back here as puzzles.".into()
        }
        Source::Mistakes => {
            "The moments of your own games. One that you put right comes back after 1, 3, 7 and \
             21 days."
                .into()
        }
    }
}
