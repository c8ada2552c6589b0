//! The list of lessons.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;
use ratatui::widgets::Row;

use super::View;
use crate::app::Action;
use crate::app::screens::Lessons;
use crate::game::describe;
use crate::ui::look::Tone;
use crate::ui::state::UiState;
use crate::ui::widgets::{Card, Choices, Prose, Stepper};

const GUIDED: &str = "A gentle game against the CPU, which explains each rule as it first happens.";
/// From this width, each lesson's aim stands beside its title.
const WIDE: u16 = 66;

impl StatefulWidget for View<'_, Lessons> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen, context, look } = self;
        let variant = context.settings.rules.game;
        let ruleset = context.settings.rules.ruleset();
        let rows = Lessons::rows(ruleset);
        let (done, count) = context.progress.lessons_done_in(ruleset);
        let card = area.centered(Max(76), Max(22));
        let title = format!("Lessons: {done} of {count} done");
        Card::new(&title, look).render(card, buf, &mut state.hotspots);

        let parts =
            Layout::vertical([Length(1), Fill(1), Length(2 + u16::from(card.width < WIDE))]);
        let [game, list, intro] = Card::inner(card).layout(&parts.spacing(1));
        buf.set_style(game, look.heading());
        let stepper = Stepper { value: describe(variant).title, step: &Action::Sideways };
        stepper.render(game, buf, &mut state.hotspots);

        let choices = Choices { count: rows.len(), chosen: screen.chosen, look };
        choices.more(list).render(card, buf, &mut state.hotspots);
        choices.render(list, buf, &[Length(24), Fill(1), Length(6)], |index| {
            let Some(lesson) = rows[index] else { return Row::new(["    A guided game"]) };
            let aim = if list.width >= WIDE { &lesson.aim } else { "" };
            let mark = if context.progress.has_done(lesson) { "✓ done" } else { "" };
            Row::new([
                Span::raw(format!("{index:2}. {}", lesson.title())),
                Span::styled(aim, look.quiet()),
                Span::styled(mark, look.tone(Tone::Good)),
            ])
        });
        choices.take_clicks(list, &mut state.hotspots);
        let about = rows[screen.chosen].map_or(GUIDED, |lesson| &lesson.intro);
        Prose::new(about, look.quiet()).render(intro, buf);
    }
}
