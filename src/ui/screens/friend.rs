//! The ways to play a friend, over the games by message that are under way.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;
use ratatui::widgets::Row;

use super::View;
use crate::app::screens::{FriendItem, FriendMenu};
use crate::ui::look::Tone;
use crate::ui::state::UiState;
use crate::ui::widgets::{Card, Choices, Prose, TextField};
use crate::words::{self, Names};

/// The row's label, and what it is.
fn describe(way: FriendItem) -> (&'static str, &'static str) {
    match way {
        FriendItem::Host => (
            "Host a live game",
            "You get a line to send. Your friend must be able to reach this machine: on one home \
                network, a private one such as Tailscale, or a tunnel.",
        ),
        FriendItem::ByMessage => (
            "Play by message",
            "After each turn you send a short line through any chat. This works between any two \
                places.",
        ),
        FriendItem::Join => ("Join or answer", "Paste or type the line that your friend sent."),
        FriendItem::Options => ("Name and clock", "Your name, the clock, and who starts."),
    }
}

impl StatefulWidget for View<'_, FriendMenu> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen, context, look } = self;
        let games = Vec::from_iter(context.disk.games_by_message());
        let count = FriendMenu::ITEMS.len() + games.len();
        let card = area.centered(Max(70), Max(count.min(20) as u16 + 8));
        Card::new("Play a friend", look).render(card, buf, &mut state.hotspots);
        let padding = u16::from(card.height > 12);
        let [_, list, field, about] = Card::inner(card).layout(&Layout::vertical([
            Length(padding),
            Fill(1),
            Length(1),
            Length(3 + padding),
        ]));
        let choices = Choices { count, chosen: screen.chosen, look };
        let settings = &context.settings;
        choices.render(list, buf, &[Length(18), Fill(1)], |row| match FriendMenu::ITEMS.get(row) {
            Some(FriendItem::Options) => {
                let clock = settings.game.clock.map_or("no clock".into(), String::from);
                Row::new([
                    describe(FriendItem::Options).0.into(),
                    format!("{} · {clock}", settings.game.names[0]),
                ])
            }
            Some(&way) => Row::new([describe(way).0]),
            None => {
                let saved = &games[row - FriendMenu::ITEMS.len()].saved;
                let names = Names::in_game(saved);
                let is_due = saved.position.mover() == Some(saved.seats.viewer());
                let turn = if is_due { "Your turn" } else { "Waiting" };
                let row = Row::new([
                    format!("  {}", names.name(!names.viewer)),
                    format!(
                        "{turn} · {} · {}",
                        words::rules_briefly(saved.ruleset),
                        words::score(&names, &saved.position)
                    ),
                ]);
                row.style(look.tone(if is_due { Tone::Good } else { Tone::Quiet }))
            }
        });
        choices.take_clicks(list, &mut state.hotspots);
        choices.more(list).render(card, buf, &mut state.hotspots);
        if let Some(typed) = &screen.field {
            TextField { field: typed, look }.render(field, buf);
        }
        let text = FriendMenu::ITEMS
            .get(screen.chosen)
            .map_or("A game by message. Paste your friend's answer anywhere here.", |&way| {
                describe(way).1
            });
        match &screen.refusal {
            Some(why) => Prose::new(why, look.tone(Tone::Warning)),
            None => Prose::new(text, look.quiet()),
        }
        .render(about, buf);
    }
}
