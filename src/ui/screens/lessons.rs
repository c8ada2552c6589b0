//! The list of lessons.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;
use ratatui::widgets::Row;

use super::View;
use crate::animation::Tone;
use crate::app::screens::Lessons;
use crate::game::describe;
use crate::study::lesson;
use crate::ui::state::UiState;
use crate::ui::widgets::{Card, Choices, Prose, fitted};

impl StatefulWidget for View<'_, Lessons> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen, context, look } = self;
        let lessons = lesson::all();
        let count = lesson::all().len() as u16;
        let title = format!("Lessons: {} of {count} done", context.progress.count_lessons_done());
        let card = area.centered(Max(80), Max(count + 7));
        Card::new(&title, look).render(card, buf, &mut state.hotspots);

        let inside = Card::inner(card);
        let padding = u16::from(inside.height > count + 4);
        let [_, list, _, intro] =
            inside.layout(&Layout::vertical([Length(padding), Fill(1), Length(1), Length(3)]));
        let choices = Choices { count: lessons.len(), chosen: screen.chosen, look };
        let game_width = if list.width > 46 { 15 } else { 7 };
        choices.more(list).render(card, buf, &mut state.hotspots);
        choices.render(list, buf, &[Length(game_width), Length(20), Fill(1), Length(6)], |index| {
            let lesson = &lessons[index];
            Row::new([
                fitted(describe(lesson.rules.variant()).title, game_width, look.quiet()),
                Span::raw(format!("{:2}. {}", index + 1, lesson.title)),
                Span::styled(if list.width > 72 { &lesson.aim } else { "" }, look.quiet()),
                Span::styled(
                    if context.progress.has_done(lesson) { "✓ done" } else { "" },
                    look.tone(Tone::Good),
                ),
            ])
        });
        choices.take_clicks(list, &mut state.hotspots);
        Prose::new(&lessons[screen.chosen].intro, look.quiet()).render(intro, buf);
    }
}
