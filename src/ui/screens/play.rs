//! A game in progress, and the question that a change of rules asks.

use mancala_tui::engine::Place;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;

use super::view::View;
use crate::app::screens::Play;
use crate::app::{Legend, keys};
use crate::board::BoardView;
use crate::model::{Deal, Ruleset};
use crate::text::counted;
use crate::ui::hotspots::Hotspots;
use crate::ui::look::Look;
use crate::ui::paint::bold;
use crate::ui::state::UiState;
use crate::ui::widgets::{BoardPane, Card, Header, KeyBar, Prose};
use crate::words;

impl StatefulWidget for View<'_, Play> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { context, look, .. } = self;
        let game = context.game();
        let ([top, body], view) = (Header::split(area), game.view(context));
        Header::new("Mancala", Ruleset::of(game.board.game()), look)
            .aside(self.score(&view))
            .render(top, buf);
        BoardPane { view: &view, moves: Some(game.board.moves()), look }.render(body, buf, state);
        if game.offers_restart {
            let answers = &context.legends(&[keys::RESTART, keys::KEEP_PLAYING]);
            RestartCard { wanted: context.settings.rules, answers, look }.render(
                body,
                buf,
                &mut state.hotspots,
            );
        }
    }
}

impl View<'_, Play> {
    /// The stores as the stones show them, which lags the game during an animation.
    fn score(&self, view: &BoardView) -> Line<'static> {
        let [near, far] = view.names.sides().map(|side| {
            let banked = view.frame.stones.stones(Place::Store(side)).len();
            let label = words::player(&self.context.game().seats, side);
            Span::styled(words::figure(&label, banked), bold(self.look.side(side)))
        });
        Line::from_iter([near, Span::styled(" · ", self.look.quiet()), far])
    }
}

/// Asks when the rules that were just chosen should start. It covers all of its area to the mouse.
struct RestartCard<'a> {
    wanted: Deal,
    answers: &'a [Legend],
    look: &'a Look,
}

impl StatefulWidget for RestartCard<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let (Self { wanted, answers, look }, card) = (self, area.centered(Max(56), Max(9)));
        hotspots.cover(area);
        Card::new("New rules", look).edge(look.theme.accent).render(card, buf, hotspots);
        let [text, bottom] = Card::inner(card).layout(&Layout::vertical([Fill(1), Length(1)]));
        let start = if wanted.shuffled { ", shuffled" } else { "" };
        let mut rules = words::rules(wanted.ruleset());
        if wanted.starts_fair() {
            rules += " · fair start";
        } else if wanted.has_switches() {
            rules += &format!(" · {}{start}", counted(wanted.stones, "stone"));
        }
        let choice =
            "A game keeps the rules that it began with. The new ones can start now or wait.";
        Prose::stack(
            [Prose::new(rules, look.plain().bold()), Prose::new(choice, look.plain())],
            1,
            text,
            buf,
        );
        KeyBar { legends: answers, dead_key: None, look }.render(bottom, buf, hotspots);
    }
}
