//! The list of past games, under the record.

use mancala_tui::engine::Side;
use ratatui::layout::{Constraint, Layout, Rect};

use super::{list_row, more};
use crate::app::screens::History;
use crate::app::words::{self, Cast};
use crate::app::{Action, Context, lesson};
use crate::outcome::Outcome;
use crate::storage::{Entry, SavedGame, Seat};
use crate::text::printable;
use crate::ui::canvas::{Canvas, below, centered, row, split, visible_rows};
use crate::ui::paint::{bold, ink};

/// Narrower than this, a row has only the date and the result.
const WIDE: u16 = 66;

pub fn draw(canvas: &mut Canvas, area: Rect, history: &History, context: &Context) {
    let frame = centered(area, 100, 36);
    let mut inside = canvas.panel(frame, "Past games", canvas.theme.muted);
    let Some(listing) = history.listing() else { return };
    if inside.width >= WIDE && inside.height >= 12 {
        inside = record(canvas, inside, history, context);
    }
    let Some(chosen) = listing.get(history.chosen()) else {
        let text = "No games yet. Every game that you play is kept here.";
        canvas.paragraph(inside, text, ink(canvas.theme.muted));
        return;
    };

    let list = Rect { height: inside.height - 3, ..inside };
    let shown: Vec<_> = visible_rows(list, listing.len(), history.chosen()).collect();
    for &(index, line) in &shown {
        let (room, style) = list_row(canvas, line, index == history.chosen());
        canvas.hotspots.button(line, Action::Open(index));
        match &listing[index] {
            Ok(entry) => {
                for (text, column) in columns(entry, room) {
                    canvas.left(column, &text, style);
                }
            }
            Err(_) => drop(canvas.left(room, "A file that cannot be opened", style)),
        }
    }
    more(canvas, frame, shown[0].0 > 0, shown[0].0 + shown.len() < listing.len());

    match chosen {
        Ok(Entry { saved, .. }) => {
            let (players, rules) = (opponents(saved), words::rules(saved.rules));
            let text =
                format!("{} of {} · {players} · {rules}", history.chosen() + 1, listing.len());
            canvas.paragraph(below(inside, list.height + 1), &text, ink(canvas.theme.muted));
        }
        Err(problem) => {
            let style = ink(canvas.theme.warning);
            canvas.paragraph(below(inside, list.height), &printable(problem), style);
        }
    }
}

fn columns(Entry { saved, started, .. }: &Entry, area: Rect) -> Vec<(String, Rect)> {
    let date = started.strftime("%Y-%m-%d %H:%M").to_string();
    if area.width + 3 < WIDE {
        let (left, right) = split(area, 11);
        return vec![(date[..10].into(), left), (result(saved), right)];
    }
    let widths =
        [Constraint::Length(16), Constraint::Fill(3), Constraint::Fill(5), Constraint::Fill(5)];
    let areas: [Rect; 4] = Layout::horizontal(widths).spacing(2).areas(area);
    let texts = [date, words::rules_briefly(saved.rules), opponents(saved), result(saved)];
    texts.into_iter().zip(areas).collect()
}

fn opponents(saved: &SavedGame) -> String {
    match saved.players.opponent {
        Seat::Cpu(_) => words::opponent(&saved.players),
        Seat::Person => saved.players.names.join(" v "),
    }
}

fn result(saved: &SavedGame) -> String {
    let [south, north] = Side::ALL.map(|side| saved.position.store(side));
    let outcome = match Outcome::of(&saved.position) {
        None => "unfinished".into(),
        Some(Outcome::Drawn) => "draw".into(),
        Some(Outcome::Won(side)) => format!("{} won", Cast::of(&saved.players).name(side)),
    };
    format!("{south:2}–{north:<2} {outcome}")
}

/// Returns the rows below it.
fn record(canvas: &mut Canvas, area: Rect, history: &History, context: &Context) -> Rect {
    let (text, muted) = (bold(canvas.theme.text), ink(canvas.theme.muted));
    let (heading, mut rest) = split(area, 16);
    canvas.left(row(heading, 1), "won–lost–drawn", muted);
    let lessons = format!("{} of {}", lesson::count_done(context), lesson::all().len());
    let levels = history.record().iter().map(|(level, tally)| {
        (level.name(), format!("{}–{}–{}", tally.wins[0], tally.wins[1], tally.draws))
    });
    let column_width = rest.width / 6;
    for (name, figures) in levels.chain([("lessons", lessons)]) {
        let column;
        (column, rest) = split(rest, column_width);
        canvas.center(column, name, muted);
        canvas.center(row(column, 1), &figures, text);
    }
    canvas.left(row(area, 2), &"─".repeat(area.width.into()), muted);
    below(area, 3)
}
