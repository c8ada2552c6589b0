//! The list of past games, over the board and the details of the chosen one.

use mancala_tui::engine::Side;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;
use ratatui::widgets::{Cell, Row};

use super::View;
use crate::animation::{BoardFrame, Stones, Tone};
use crate::app::screens::PastGames;
use crate::app::{Action, StudyAction};
use crate::game::{EarlyEnd, Outcome, SavedGame, describe};
use crate::storage::Entry;
use crate::text::named::Named;
use crate::text::{counted, printable, shortened};
use crate::ui::board::{BoardWidget, Scale};
use crate::ui::state::UiState;
use crate::ui::widgets::{Card, Choices, Prose, Stepper, TextField, fitted};
use crate::words::{self, Names};

/// Narrower than this, a row has only the date and the result, and there is no board.
const WIDE: u16 = 66;
const LEAST_DETAILS: u16 = 30;

impl StatefulWidget for View<'_, PastGames> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: past_games, look, .. } = self;
        let card = area.centered(Max(104), Max(38));
        let title = match past_games.deleted.len() {
            0 => "Past games".into(),
            games => {
                format!(
                    "Past games: {} deleted, and no longer counted",
                    counted(games as u32, "game")
                )
            }
        };
        Card::new(&title, look).render(card, buf, &mut state.hotspots);
        let Some(listing) = &past_games.listing else { return };
        let [filters, inside] = Card::inner(card).layout(&Layout::vertical([Length(1), Fill(1)]));
        self.render_filters(filters, buf, state);
        let Some(chosen) = listing.get(past_games.chosen) else {
            let is_filtered = past_games.variant.is_some() || !past_games.player.is_empty();
            let text = if is_filtered {
                "No game fits."
            } else {
                "No games yet. Every game that you play is kept here."
            };
            return Prose::new(text, look.quiet()).render(inside, buf);
        };
        let has_board = inside.width >= WIDE && inside.height >= 18;
        let below = if has_board { (inside.height * 2 / 5).clamp(8, 15) } else { 3 };
        let layout =
            Layout::vertical([Length(1), Fill(1), Length(has_board.into()), Length(below)]);
        let [header, list, _, below] = inside.layout(&layout);

        let choices = Choices { count: listing.len(), chosen: past_games.chosen, look };
        let columns = columns(list);
        let widths = Constraint::from_lengths(columns.iter().map(|(_, area)| area.width));
        for (column, area) in &columns {
            Span::styled(column.heading(), look.quiet())
                .render(Rect { y: header.y, height: 1, ..*area }, buf);
        }
        choices.render(list, buf, &widths, |index| match &listing[index] {
            Ok(entry) => Row::new(
                columns
                    .iter()
                    .map(|&(it, area)| shortened(&self.cell(it, entry), area.width.into())),
            ),
            Err(_) => Row::new([
                Cell::new("A file that cannot be opened").column_span(widths.len() as u16)
            ]),
        });
        for (index, row) in choices.rows(list) {
            state.hotspots.button(row, Action::Open(index));
        }
        choices.more(list).render(card, buf, &mut state.hotspots);

        match chosen {
            Ok(Entry { saved, .. }) => {
                let rest =
                    if has_board { self.render_board(saved, below, buf, state) } else { below };
                Prose::stack(self.details(saved, has_board), 0, rest, buf);
            }
            Err(problem) => {
                Prose::new(printable(problem), look.tone(Tone::Warning)).render(below, buf);
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Column {
    Date,
    Rules,
    Players,
    Result,
    Accuracy,
}

impl Column {
    fn heading(self) -> &'static str {
        match self {
            Self::Date => "date",
            Self::Rules => "game",
            Self::Players => "players",
            Self::Result => "result",
            Self::Accuracy => "accuracy",
        }
    }
}

fn columns(list: Rect) -> Vec<(Column, Rect)> {
    use Column::*;
    let columns: &[_] = if list.width < WIDE {
        &[(Date, Length(10)), (Result, Fill(1))]
    } else {
        &[
            (Date, Length(10)),
            (Rules, Length(13)),
            (Players, Fill(3)),
            (Result, Fill(4)),
            (Accuracy, Length(9)),
        ]
    };
    let [_, room] = list.layout(&Layout::horizontal([Length(Choices::MARKER_WIDTH), Fill(1)]));
    let areas = Layout::horizontal(columns.iter().map(|&(_, width)| width)).spacing(1).split(room);
    columns.iter().map(|&(column, _)| column).zip(areas.iter().copied()).collect()
}

impl View<'_, PastGames> {
    fn render_filters(&self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen, look, .. } = self;
        if let Some((action, field)) = &screen.typing {
            let label = match action {
                StudyAction::Filter => "Player: ",
                StudyAction::Export => "Save as: ",
                _ => "File to import: ",
            };
            let [left, right] =
                area.layout(&Layout::horizontal([Length(label.len() as u16), Fill(1)]));
            Span::styled(label, look.heading()).render(left, buf);
            return TextField { field, look }.render(right, buf);
        }
        let [left, right] = area.layout(&Layout::horizontal([Length(19), Fill(1)]));
        Stepper {
            value: screen.variant.map_or("All games", |it| describe(it).title),
            step: &Action::Sideways,
        }
        .render(left, buf, &mut state.hotspots);
        let player = if screen.player.is_empty() {
            "any player".into()
        } else {
            format!("with \"{}\"", screen.player)
        };
        fitted(&player, right.width, look.quiet()).render(right, buf);
        state.hotspots.button(right, Action::Study(StudyAction::Filter));
    }

    fn cell(&self, column: Column, Entry { saved, started, .. }: &Entry) -> String {
        match (
            column,
            saved
                .seats
                .strength()
                .and(saved.seats.chosen_level())
                .or(saved.level().map(Into::into)),
        ) {
            (Column::Date, _) => match saved.tag("Date") {
                Some(partial) if partial.contains('?') => partial.replace('.', "-"),
                _ => started.date().to_string(),
            },
            (Column::Rules, _) => words::rules_briefly(saved.ruleset),
            (Column::Players, Some(level)) => format!("CPU ({})", level.name()),
            (Column::Players, None) => saved.seats.names().join(" v "),
            (Column::Result, _) => result(saved),
            (Column::Accuracy, _) => {
                let people = Side::ALL.into_iter().filter(|&it| saved.seats.is_person(it));
                let accuracy =
                    |side| self.context.progress.achievements.as_ref()?.accuracy(saved, side);
                people.filter_map(accuracy).map(|it| format!("{it}%")).collect::<Vec<_>>().join(" ")
            }
        }
    }

    fn details(&self, saved: &SavedGame, has_board: bool) -> Vec<Prose> {
        let past_games = self.screen;
        let look = self.look;
        let names = Names::in_game(saved);
        let tally = match saved.level() {
            None => {
                let tally = past_games.results.between(saved);
                format!("All their games:\n{}", words::tally(&names, tally))
            }
            Some(level) => {
                let tally = past_games.results.against(saved.start.variant(), level, false);
                format!("Unaided against {}:\n{}", level.name(), words::tally(&names, tally))
            }
        };
        let aids = words::aids(&saved.assistance.aids).map(|aids| format!("Helped, {aids}."));
        let count = past_games.listing.as_ref().map_or(0, Vec::len);
        let place = format!(
            "{} of {count} · {}",
            past_games.chosen + 1,
            words::rules_briefly(saved.ruleset)
        );
        let help = aids.map(|aids| Prose::new(aids, look.tone(Tone::Warning)));
        let ending = match saved.early_end {
            Some(_) => Some(words::ending(&names, None, saved.early_end)),
            None if has_board && saved.outcome().is_some() => {
                Some("Shown before its last move.".into())
            }
            None => None,
        };
        let tally = [Prose::new(tally, look.plain())].into_iter();
        let help = help.into_iter().chain(ending.map(|it| Prose::new(it, look.plain())));
        tally.chain(help).chain([Prose::new(place, look.quiet())]).collect()
    }

    /// The stones as the game left them. Returns the room beside them.
    fn render_board(
        &self,
        saved: &SavedGame,
        area: Rect,
        buf: &mut Buffer,
        state: &mut UiState,
    ) -> Rect {
        let fits = |scale: Scale| {
            scale.size().width + LEAST_DETAILS <= area.width && scale.size().height <= area.height
        };
        let scale = Scale::wide(saved.start.pits().count(), false, fits);
        let layout = Layout::horizontal([Length(scale.size().width), Fill(1)]).spacing(2);
        let [board, rest] = area.layout(&layout);
        let frame = &BoardFrame::still(Stones::after(&previewed(saved), &[]));
        let names = &Names::in_game(saved).in_notation(self.context.settings.display.notation);
        let look = &self.look.on_card();
        let board = board.centered_vertically(Length(scale.size().height));
        BoardWidget { frame, names, scale, look }.render(board, buf, state);
        rest
    }
}

/// A game that was played out has empty pits, so it shows the board before its last move.
fn previewed(saved: &SavedGame) -> mancala_tui::engine::Position {
    let last = saved.position.mover().is_none().then(|| saved.game().undo()).flatten();
    last.map_or(saved.position, |sowing| sowing.before)
}

fn result(saved: &SavedGame) -> String {
    let names = Names::in_game(saved);
    let [near, far] = names.sides().map(|side| saved.position.store(side));
    let outcome = match saved.outcome() {
        None => "unfinished".into(),
        Some(Outcome::Drawn) => "draw".into(),
        Some(Outcome::Won(side)) if saved.early_end == Some(EarlyEnd::Resigned(!side)) => {
            format!("{} resigned", names.name(!side))
        }
        Some(Outcome::Won(side)) if saved.early_end == Some(EarlyEnd::OutOfTime(!side)) => {
            format!("{} won on time", names.name(side))
        }
        Some(Outcome::Won(side)) => format!("{} won", names.name(side)),
    };
    let helped = if saved.was_helped() && saved.outcome().is_some() { ", helped" } else { "" };
    format!("{near:2}–{far:<2} {outcome}{helped}")
}
