//! The choice of the mode that a phone's game is in.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;
use ratatui::widgets::Row;

use super::View;
use crate::app::screens::Phone;
use crate::ui::state::UiState;
use crate::ui::widgets::{Card, Choices, Prose};

impl StatefulWidget for View<'_, Phone> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let look = self.look;
        let card = area.centered(Max(56), Max(11));
        Card::new("Copy from my phone", look).render(card, buf, &mut state.hotspots);
        let [_, question, list, _, next] =
            Card::inner(card).layout(&Layout::vertical([1, 2, 2, 1, 3]));
        Prose::new("Which mode is your GamePigeon game in?", look.plain()).render(question, buf);
        let choices = Choices { count: Phone::MODES.len(), chosen: self.screen.chosen, look };
        choices.render(list, buf, &[Length(10), Fill(1)], |row| {
            Row::new([Phone::MODES[row].0, Phone::MODES[row].1])
        });
        choices.take_clicks(list, &mut state.hotspots);
        let text = "Next, type the counts as your phone shows them. Your best turn then comes \
            one step at a time.";
        Prose::new(text, look.quiet()).render(next, buf);
    }
}
