//! The list of past games, under the record.

use mancala_tui::cpu::Level;
use mancala_tui::engine::Side;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;
use ratatui::widgets::{Block, Borders, Cell, Row, Table};

use super::view::View;
use crate::app::screens::History;
use crate::app::tabletop::Tone;
use crate::app::words::{self, Cast};
use crate::app::{Action, lesson};
use crate::outcome::Outcome;
use crate::storage::{Entry, SavedGame, Seat};
use crate::text::{printable, shortened};
use crate::ui::state::UiState;
use crate::ui::widgets::{Card, Choices, Prose};

/// Narrower than this, a row has only the date and the result.
const WIDE: u16 = 66;

impl StatefulWidget for View<'_, History> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: history, look, .. } = self;
        let card = area.centered(Max(100), Max(36));
        Card::new("Past games", look).render(card, buf, &mut state.hotspots);
        let Some(listing) = history.listing() else { return };
        let inside = Card::inner(card);
        let record_height = if inside.width >= WIDE && inside.height >= 12 { 3 } else { 0 };
        let [record, list, gap, details] = inside.layout(&Layout::vertical([
            Length(record_height),
            Fill(1),
            Length(1),
            Length(2),
        ]));
        Widget::render(self.record(), record, buf);
        let Some(chosen) = listing.get(history.chosen()) else {
            let text = "No games yet. Every game that you play is kept here.";
            return Prose::new(text, look.quiet()).render(list, buf);
        };

        let choices = Choices { count: listing.len(), chosen: history.chosen(), look };
        let widths = column_widths(list);
        choices.render(
            list,
            buf,
            &Constraint::from_lengths(widths.clone()),
            |index| match &listing[index] {
                Ok(entry) => game_row(entry, &widths),
                Err(_) => Row::new([
                    Cell::new("A file that cannot be opened").column_span(widths.len() as u16)
                ]),
            },
        );
        choices.rows(list).for_each(|(index, row)| state.hotspots.button(row, Action::Open(index)));
        choices.more(list).render(card, buf, &mut state.hotspots);

        match chosen {
            Ok(Entry { saved, .. }) => {
                let (players, rules) = (opponents(saved), words::rules(saved));
                let text =
                    format!("{} of {} · {players} · {rules}", history.chosen() + 1, listing.len());
                Prose::new(text, look.quiet()).render(details, buf);
            }
            Err(problem) => Prose::new(printable(problem), look.tone(Tone::Warning))
                .render(gap.union(details), buf),
        }
    }
}

impl View<'_, History> {
    fn record(&self) -> Table<'_> {
        let lessons = format!("{} of {}", lesson::count_done(self.context), lesson::all().len());
        let variant = self.screen.variant(self.context);
        let levels = Level::ALL.iter().map(|&level| {
            let tally = self.screen.record(variant, level);
            (level.name(), format!("{}–{}–{}", tally.wins[0], tally.wins[1], tally.draws))
        });
        let mut names = vec![Line::styled(words::game(variant), self.look.heading())];
        let mut figures = vec![Line::styled("won–lost–drawn", self.look.quiet())];
        let mut widths = vec![Length(16)];
        for (name, figure) in levels.chain([("lessons", lessons)]) {
            names.push(Line::styled(name, self.look.quiet()).centered());
            figures.push(Line::from(figure).bold().centered());
            widths.push(Fill(1));
        }
        let rule = Block::new().borders(Borders::BOTTOM).border_style(self.look.quiet());
        Table::new([Row::new(figures)], widths)
            .header(Row::new(names))
            .column_spacing(0)
            .block(rule)
    }
}

fn column_widths(list: Rect) -> Vec<u16> {
    let columns: &[Constraint] = if list.width < WIDE {
        &[Length(10), Fill(1)]
    } else {
        &[Length(16), Length(15), Fill(1), Fill(1)]
    };
    let room = Rect { width: list.width - Choices::MARKER_WIDTH, ..list };
    Layout::horizontal(columns).spacing(1).split(room).iter().map(|column| column.width).collect()
}

fn game_row(Entry { saved, started, .. }: &Entry, widths: &[u16]) -> Row<'static> {
    let date = |format| started.strftime(format).to_string();
    let texts = match widths {
        [_, _] => vec![date("%Y-%m-%d"), result(saved)],
        _ => vec![
            date("%Y-%m-%d %H:%M"),
            words::rules_briefly(saved),
            opponents(saved),
            result(saved),
        ],
    };
    Row::new(texts.iter().zip(widths).map(|(text, &width)| shortened(text, width.into())))
}

fn opponents(saved: &SavedGame) -> String {
    match saved.players.opponent {
        Seat::Cpu(_) => words::opponent(&saved.players),
        Seat::Person => saved.players.names.join(" v "),
    }
}

fn result(saved: &SavedGame) -> String {
    let [south, north] = Side::ALL.map(|side| saved.position.store(side));
    let outcome = match saved.outcome() {
        None => "unfinished".into(),
        Some(Outcome::Drawn) => "draw".into(),
        Some(Outcome::Won(side)) => format!("{} won", Cast::of(&saved.players).name(side)),
    };
    format!("{south:2}–{north:<2} {outcome}")
}
