//! A game in progress, and the question that a change of rules asks.

use mancala_tui::engine::Side;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;

use super::View;
use crate::app::screens::{GameScreen, Play};
use crate::app::{Context, Legend, keys};
use crate::game::{Clocks, GameSetup};
use crate::text::named::Named;
use crate::text::{counted, shortened};
use crate::ui::hotspots::Hotspots;
use crate::ui::look::Look;
use crate::ui::paint::{bold, ink, pill};
use crate::ui::state::UiState;
use crate::ui::widgets::{BoardPane, Card, Header, KeyBar, Prose, fitted};
use crate::words::{self, Names};

/// From this width there is room for whole names beside the clocks.
const WIDE: u16 = 60;

impl StatefulWidget for View<'_, Play> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen, context, look } = self;
        GamePane { screen, context, look }.render(area, buf, state);
        if screen.offers_restart {
            let [_, body] = Header::split(area);
            let answers = &context.legends(&[keys::RESTART, keys::KEEP_PLAYING]);
            let card = RestartCard { wanted: context.settings.rules, answers, look };
            card.render(body, buf, &mut state.hotspots);
        }
    }
}

/// A game of any kind: its rules, players and clocks over the board.
pub struct GamePane<'a> {
    pub screen: &'a dyn GameScreen,
    pub context: &'a Context,
    pub look: &'a Look,
}

impl StatefulWidget for GamePane<'_> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let game = self.screen.game();
        let view = self.screen.view(self.context);
        let [top, body] = Header::split(area);
        let ruleset = game.board.game().ruleset();
        let players = self.players(&view.names, top.width >= WIDE);
        let standing =
            game.series.and_then(|it| words::match_briefly(&view.names, it, game.outcome()));
        let players_width = players.width() as u16;
        let rest = Rect { width: top.width.saturating_sub(players_width + 2), ..top };
        let margin = Margin::new(u16::from(top.width > WIDE), 0);
        match (standing, &game.clocks) {
            (None, None) => {
                Header::new("Mancala", ruleset, self.look).aside(players).render(top, buf)
            }
            // The clocks and a match's score take the place of the title, and then of the rules.
            (None, Some(_)) => {
                Header::new("Mancala", ruleset, self.look).render(rest, buf);
                players.right_aligned().render(top.inner(margin), buf);
            }
            (Some(standing), _) => {
                let rest = rest.inner(margin);
                fitted(&standing, rest.width, self.look.heading()).render(rest, buf);
                players.right_aligned().render(top.inner(margin), buf);
            }
        }
        let moves = Some(game.board.moves());
        BoardPane::new(&view, self.look)
            .moves(moves)
            .word_rows(self.screen.word_rows())
            .render(body, buf, state);
    }
}

impl GamePane<'_> {
    /// Who plays, with their clocks. The score is in the stores.
    fn players(&self, names: &Names, is_wide: bool) -> Line<'static> {
        let seats = &self.screen.game().seats;
        let clocks = self.screen.clocks();
        let mut line = Line::default();
        for side in names.sides() {
            if side != names.viewer {
                line.push_span(Span::styled(" · ", self.look.quiet()));
            }
            let name = match seats.chosen_level() {
                _ if clocks.is_some() && !is_wide => shortened(names.name(side), 8),
                Some(level) if !seats.is_person(side) => {
                    format!("{} ({})", names.name(side), level.name())
                }
                _ => names.name(side).into(),
            };
            line.push_span(Span::styled(name, bold(self.look.side(side))));
            if let Some(clocks) = &clocks {
                line.extend([Span::raw(" "), self.face(clocks, side)]);
            }
        }
        line
    }

    fn face(&self, clocks: &Clocks, side: Side) -> Span<'static> {
        let is_low = clocks.is_low(side);
        let color = if is_low { self.look.theme.warning } else { self.look.side(side) };
        let mark = if is_low { "!" } else { "" };
        let style = if self.screen.on_the_clock() == Some(side) { pill(color) } else { ink(color) };
        Span::styled(format!(" {}{mark} ", clocks.face(side)), style)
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
        let Self { wanted, answers, look } = self;
        let card = area.centered(Max(56), Max(9));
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
