//! Copy from my phone: its list of games, and the board that follows one.

use mancala_tui::engine::Side;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;
use ratatui::widgets::Row;

use super::View;
use crate::app::keys;
use crate::app::screens::{Phone, PhoneGame};
use crate::game::{self, SavedGame};
use crate::ui::state::UiState;
use crate::ui::widgets::{BoardPane, Card, Choices, Header, Prose, TextField};

pub const TITLE: &str = "Copy from my phone";

impl StatefulWidget for View<'_, Phone> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen, context, look } = self;
        let card = area.centered(Max(60), Max(screen.rows() as u16 + 9));
        Card::new(TITLE, look).render(card, buf, &mut state.hotspots);
        let gap = u16::from(card.height > 10);
        let rows = [Length(gap), Length(1 + gap), Fill(1), Length(gap), Length(3)];
        let [_, question, list, _, next] = Card::inner(card).layout(&Layout::vertical(rows));
        if let Some(field) = &screen.name {
            Prose::new("Who are you playing?", look.plain()).render(question, buf);
            TextField { field, look }.render(Rect { height: 1, ..list }, buf);
            let why = "The board is kept under this name, so that you can take it up again.";
            return Prose::new(why, look.quiet()).render(next, buf);
        }
        let ask = match screen.games.len() {
            0 => "Which mode is your GamePigeon game in?",
            _ => "Go on with a game, or copy a new one.",
        };
        Prose::new(ask, look.plain()).render(question, buf);
        let choices = Choices { count: screen.rows(), chosen: screen.chosen, look };
        choices.more(list).render(card, buf, &mut state.hotspots);
        choices.render(list, buf, &[Length(16), Fill(1)], |row| match screen.games.get(row) {
            Some(entry) => {
                Row::new([entry.saved.seats.name(Side::North).into(), standing(&entry.saved)])
            }
            None => {
                let (mode, about, _) = Phone::MODES[row - screen.games.len()];
                Row::new([format!("New: {mode}"), about.into()])
            }
        });
        choices.take_clicks(list, &mut state.hotspots);
        let text = "Type the counts as your phone shows them. Your best turn then comes one step \
            at a time.";
        let deleted = screen.deleted.last().map(|entry| {
            let friend = entry.saved.seats.name(Side::North);
            format!(
                "The game with {friend} is deleted. {} brings it back.",
                context.label(keys::UNDELETE)
            )
        });
        Prose::new(deleted.unwrap_or(text.into()), look.quiet()).render(next, buf);
    }
}

/// "Capture, 12 to 9, your turn".
fn standing(saved: &SavedGame) -> String {
    let [own, other] = Side::ALL.map(|side| saved.position.store(side));
    let turn = match saved.position.mover() {
        Some(Side::South) => "your turn",
        Some(Side::North) => "their turn",
        None => "over",
    };
    let mode =
        Phone::MODES.iter().find(|(.., preset)| Some(*preset) == game::preset(saved.ruleset));
    format!("{}, {own} to {other}, {turn}", mode.map_or("Other rules", |(name, ..)| name))
}

impl StatefulWidget for View<'_, PhoneGame> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen, context, look } = self;
        let [top, body] = Header::split(area);
        Header::new(TITLE, screen.copy.game().ruleset(), look).render(top, buf);
        BoardPane::new(&screen.view(context), look).word_rows(4).render(body, buf, state);
    }
}
