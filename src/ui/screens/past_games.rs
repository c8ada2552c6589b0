//! The list of past games, over the board and the details of the chosen one.

use mancala_tui::engine::Side;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;
use ratatui::widgets::{Cell, Row};

use super::View;
use crate::animation::{BoardFrame, Stones};
use crate::app::screens::PastGames;
use crate::app::{Action, StudyAction};
use crate::game::{EarlyEnd, Kind, Outcome, SavedGame, describe};
use crate::storage::{Entry, Shelf};
use crate::text::named::Named;
use crate::text::{counted, printable, shortened};
use crate::ui::board::{BoardWidget, Medium, Scale};
use crate::ui::look::Tone;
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
        let is_of_studies = past_games.shelf == Shelf::Studies;
        let title = match (past_games.deleted.len() as u32, is_of_studies) {
            (0, false) => "Past games".into(),
            (0, true) => "Studies".into(),
            (count, false) => {
                format!("Past games: {} deleted, and no longer counted", counted(count, "game"))
            }
            (count, true) => format!("Studies: {} deleted", counted(count, "study")),
        };
        Card::new(&title, look).render(card, buf, &mut state.hotspots);
        let Some(listing) = &past_games.listing else { return };
        let [filters, inside] = Card::inner(card).layout(&Layout::vertical([Length(1), Fill(1)]));
        self.render_filters(filters, buf, state);
        let Some(chosen) = listing.get(past_games.chosen) else {
            let is_filtered = past_games.variant.is_some() || !past_games.search.is_empty();
            let text = match (is_filtered, is_of_studies) {
                (true, false) => "No game fits.",
                (true, true) => "No study fits.",
                (false, false) => "No games yet. Every game that you play is kept here.",
                (false, true) => {
                    "No studies yet. What you work out on the analysis board is kept here."
                }
            };
            return Prose::new(text, look.quiet()).render(inside, buf);
        };
        let has_board = inside.width >= WIDE && inside.height >= 18;
        let below = if has_board { (inside.height * 2 / 5).clamp(8, 15) } else { 3 };
        let layout =
            Layout::vertical([Length(1), Fill(1), Length(has_board.into()), Length(below)]);
        let [header, list, _, below] = inside.layout(&layout);

        let choices = Choices { count: listing.len(), chosen: past_games.chosen, look };
        let columns = columns(list, past_games.shelf);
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
                let details = if is_of_studies {
                    self.study_details(saved)
                } else {
                    self.details(saved, has_board)
                };
                Prose::stack(details, 0, rest, buf);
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
    Title,
}

impl Column {
    fn heading(self) -> &'static str {
        match self {
            Self::Date => "date",
            Self::Rules => "game",
            Self::Players => "players",
            Self::Result => "result",
            Self::Accuracy => "accuracy",
            Self::Title => "title",
        }
    }
}

fn columns(list: Rect, shelf: Shelf) -> Vec<(Column, Rect)> {
    use Column::*;
    let columns: &[_] = match (shelf, list.width < WIDE) {
        (Shelf::Games, true) => &[(Date, Length(10)), (Result, Fill(1))],
        (Shelf::Games, false) => &[
            (Date, Length(10)),
            (Rules, Length(13)),
            (Players, Fill(3)),
            (Result, Fill(4)),
            (Accuracy, Length(9)),
        ],
        (_, true) => &[(Title, Fill(1))],
        (_, false) => &[(Date, Length(10)), (Rules, Length(13)), (Title, Fill(1))],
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
                StudyAction::Filter if screen.shelf == Shelf::Studies => "Title, player or event",
                StudyAction::Filter => "Player or event",
                StudyAction::Export => "Save as",
                _ => "File to import",
            };
            return TextField { field, look }.render_labelled(label, area, buf);
        }
        let [left, right] = area.layout(&Layout::horizontal([Length(19), Fill(1)]));
        Stepper {
            value: screen.variant.map_or("All games", |it| describe(it).title),
            step: &Action::Sideways,
        }
        .render(left, buf, &mut state.hotspots);
        let search = match (&*screen.search, screen.shelf) {
            ("", Shelf::Games) => "any player or event".into(),
            ("", Shelf::Studies) => "any title".into(),
            (search, _) => format!("with \"{search}\""),
        };
        fitted(&search, right.width, look.quiet()).render(right, buf);
        state.hotspots.button(right, Action::Study(StudyAction::Filter));
    }

    fn cell(&self, column: Column, Entry { saved, started, .. }: &Entry) -> String {
        let adaptive = saved.seats.strength().and(saved.seats.chosen_level());
        match (column, adaptive.or(saved.level().map(Into::into))) {
            (Column::Date, _) => match saved.tag("Date") {
                Some(partial) if partial.contains('?') => partial.replace('.', "-"),
                _ => started.date().to_string(),
            },
            (Column::Rules, _) => words::rules_briefly(saved.ruleset),
            (Column::Players, Some(level)) => format!("CPU ({})", level.name()),
            (Column::Players, None) => saved.seats.names().join(" v "),
            (Column::Result, _) => result(saved),
            (Column::Title, _) => saved.title().unwrap_or_default().into(),
            (Column::Accuracy, _) => {
                let people = Side::ALL.into_iter().filter(|&it| saved.seats.is_person(it));
                let accuracy =
                    |side| self.context.progress.achievements.as_ref()?.accuracy(saved, side);
                people.filter_map(accuracy).map(|it| format!("{it}%")).collect::<Vec<_>>().join(" ")
            }
        }
    }

    fn details(&self, saved: &SavedGame, has_board: bool) -> Vec<Prose> {
        let Self { screen: past_games, look, .. } = self;
        let names = Names::in_game(saved);
        let event = saved.tag("Event").filter(|event| !["", "?"].contains(event));
        let tally = match saved.level() {
            None if !saved.has_real_names() => None,
            None => {
                let tally = past_games.results.between(saved);
                Some(format!("All their games:\n{}", words::tally(&names, tally)))
            }
            Some(level) => {
                let tally = past_games.results.against(Kind::of(saved.ruleset), level, false);
                Some(format!("Unaided against {}:\n{}", level.name(), words::tally(&names, tally)))
            }
        };
        let help = words::aids(&saved.assistance.aids).map(|aids| format!("Helped, {aids}."));
        let ending = match saved.early_end {
            Some(_) => Some(words::ending(&names, None, saved.early_end)),
            None if has_board && saved.outcome().is_some() => {
                Some("Shown before its last move.".into())
            }
            None => None,
        };
        let details = [
            (event.map(printable), look.heading()),
            (tally, look.plain()),
            (help, look.tone(Tone::Warning)),
            (ending, look.plain()),
            (Some(self.place(saved)), look.quiet()),
        ];
        details.into_iter().filter_map(|(text, style)| Some(Prose::new(text?, style))).collect()
    }

    fn study_details(&self, saved: &SavedGame) -> Vec<Prose> {
        let tree = saved.tree();
        let commented = tree.walk().filter(|&node| !tree.annotation(node).is_empty());
        let size = format!(
            "{} in {}, {} with notes",
            counted(tree.walk().count() as u32 - 1, "move"),
            counted(tree.line_ends().len() as u32, "line"),
            commented.count()
        );
        vec![Prose::new(size, self.look.plain()), Prose::new(self.place(saved), self.look.quiet())]
    }

    fn place(&self, saved: &SavedGame) -> String {
        let count = self.screen.listing.as_ref().map_or(0, Vec::len);
        format!("{} of {count} · {}", self.screen.chosen + 1, words::rules_briefly(saved.ruleset))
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
        let scale = Scale::wide(saved.start.pits().count(), Medium::WholeCells, fits);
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
