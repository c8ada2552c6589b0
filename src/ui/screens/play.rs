//! A game in progress, and the question that a change of rules asks.

use mancala_tui::engine::Place;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;

use super::view::View;
use crate::animation::BoardView;
use crate::app::screens::Play;
use crate::app::{Legend, keys};
use crate::game::{Clocks, GameSetup, Ruleset};
use crate::text::{counted, shortened};
use crate::ui::hotspots::Hotspots;
use crate::ui::look::Look;
use crate::ui::paint::{bold, ink, pill};
use crate::ui::state::UiState;
use crate::ui::widgets::{BoardPane, Card, Header, KeyBar, Prose};
use crate::words;

impl StatefulWidget for View<'_, Play> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { context, look, .. } = self;
        let game = context.game();
        let ([top, body], view) = (Header::split(area), game.view(context));
        let header = Header::new("Mancala", Ruleset::of(game.board.game()), look);
        match game.clocks {
            // On a narrow screen they take the place of the score, and then of the rules.
            Some(clocks) => {
                let (line, rest) = (
                    self.score(&view, Some(clocks), top.width >= 60),
                    top.inner(Margin::new(u16::from(top.width > 60), 0)),
                );
                header.render(
                    Rect { width: top.width.saturating_sub(line.width() as u16 + 2), ..top },
                    buf,
                );
                line.right_aligned().render(rest, buf);
            }
            None => header.aside(self.score(&view, None, true)).render(top, buf),
        }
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
    fn score(&self, view: &BoardView, clocks: Option<Clocks>, is_wide: bool) -> Line<'static> {
        let [near, far] = view.names.sides().map(|side| {
            let banked = view.frame.stones.stones(Place::Store(side)).len();
            let seats = &self.context.game().seats;
            let label = if seats.friend().is_some() {
                view.names.name(side).into()
            } else {
                words::player(seats, side)
            };
            let label = if is_wide {
                words::figure(&label, banked)
            } else {
                shortened(view.names.name(side), 8)
            };
            let face = clocks.map(|clocks| {
                let (color, mark) = if clocks.is_low(side) {
                    (self.look.theme.warning, "!")
                } else {
                    (self.look.side(side), "")
                };
                let style = if self.context.game().mover() == Some(side) {
                    pill(color)
                } else {
                    ink(color)
                };
                [Span::raw(" "), Span::styled(format!(" {}{mark} ", clocks.face(side)), style)]
            });
            [Span::styled(label, bold(self.look.side(side)))]
                .into_iter()
                .chain(face.into_iter().flatten())
        });
        near.chain([Span::styled(" · ", self.look.quiet())]).chain(far).collect()
    }
}

/// Asks when the rules that were just chosen should start. It covers all of its area to the mouse.
struct RestartCard<'a> {
    wanted: GameSetup,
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
