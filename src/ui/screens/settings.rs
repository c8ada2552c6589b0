//! The settings panel.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::{list_row, more};
use crate::app::screens::settings::{Control, Panel};
use crate::app::{Action, Context, words};
use crate::config::Settings;
use crate::ui::canvas::{Canvas, below, centered, split, visible_rows};
use crate::ui::paint::{bold, ink};
use crate::ui::{board, chrome};

const LIST_WIDTH: u16 = 38;
const LABEL_WIDTH: u16 = 16;
/// From this width the explanation stands beside the list, not below it.
const WIDE: u16 = 74;

pub fn draw(canvas: &mut Canvas, area: Rect, panel: &Panel, context: &Context) {
    let (rows, settings) = (panel.rows(), panel.settings(context));
    let (is_wide, count) = (area.width >= WIDE, rows.len() as u16);
    let frame =
        centered(area, if is_wide { 78 } else { 56 }, count.max(8) + if is_wide { 4 } else { 6 });
    let inside = canvas.panel(frame, panel.title(), canvas.theme.muted);
    let inside = inside.inner(Margin::new(0, u16::from(is_wide && inside.height >= count + 2)));
    let (list, explanation) = if is_wide {
        let (list, rest) = split(inside, LIST_WIDTH);
        (list, split(rest, 3).1)
    } else {
        let list = Rect { height: inside.height - 3, ..inside };
        (list, below(inside, list.height))
    };

    let shown: Vec<_> = visible_rows(list, rows.len(), panel.chosen()).collect();
    for &(index, line) in &shown {
        let is_chosen = index == panel.chosen();
        let (room, style) = list_row(canvas, line, is_chosen);
        let (label, value_area) = split(room, LABEL_WIDTH);
        canvas.left(label, rows[index].label(), style);
        let select = Some(Action::Select(index));
        canvas.hotspots.add(line, Some(Action::Adjust(index, 1)), select);
        match panel.name().filter(|_| is_chosen) {
            Some(name) => chrome::field(canvas, value_area, name),
            None => value(canvas, value_area, rows[index], &settings, is_chosen.then_some(style)),
        }
        if rows[index].switch(&settings).is_none() {
            canvas.hotspots.add(split(value_area, 2).0, Some(Action::Adjust(index, -1)), select);
        }
    }
    more(canvas, frame, shown[0].0 > 0, shown[0].0 + shown.len() < rows.len());

    let (chosen, warning) = (rows[panel.chosen()], panel.warning(context));
    if is_wide {
        explain(canvas, explanation, chosen, &settings, warning);
    } else {
        let color = if warning.is_some() { canvas.theme.warning } else { canvas.theme.muted };
        canvas.paragraph(explanation, warning.unwrap_or(chosen.about(&settings)), ink(color));
    }
}

fn value(
    canvas: &mut Canvas,
    area: Rect,
    row: Control,
    settings: &Settings,
    chosen: Option<Style>,
) {
    let value = row.value(settings);
    let (text, style) = match (row.switch(settings), row) {
        (Some(true), _) => (format!("● {value}"), bold(canvas.theme.south)),
        (Some(false), _) => (format!("○ {value}"), ink(canvas.theme.muted)),
        (None, Control::Name(_)) => (format!("  {value}"), ink(canvas.theme.text)),
        (None, _) if chosen.is_some() => (format!("‹ {value} ›"), ink(canvas.theme.text)),
        (None, _) => (format!("  {value}"), ink(canvas.theme.text)),
    };
    canvas.left(area, &text, chosen.unwrap_or(style));
}

fn explain(
    canvas: &mut Canvas,
    area: Rect,
    row: Control,
    settings: &Settings,
    warning: Option<&str>,
) {
    canvas.left(area, row.label(), bold(canvas.theme.accent));
    let mut rest = canvas.paragraph(below(area, 1), row.about(settings), ink(canvas.theme.text));
    if let Some(warning) = warning {
        rest = canvas.paragraph(below(rest, 1), warning, ink(canvas.theme.warning));
    }
    let rules = words::rules(settings.rules.rules());
    canvas.paragraph(below(rest, 1), &rules, ink(canvas.theme.muted));
    // A sample of the theme, to choose it by.
    if area.height >= 18 {
        board::ornament(canvas, below(area, area.height - 6), &[3, 5, 4], canvas.theme.panel);
    }
}
