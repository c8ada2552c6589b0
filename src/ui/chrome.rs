//! What frames the screens: the header, the key bar, notices and text fields.

use mancala_tui::engine::Rules;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;

use super::canvas::{Canvas, below, centered, row, split, width, wrapped};
use super::paint::{bold, ink, pill};
use crate::app::keys::{self, Binding};
use crate::app::{Field, words};
use crate::text::printable;

/// From this width, the key bar has room for the minor keys too.
const WIDE_KEY_BAR: u16 = 120;

/// The title and the rules on the first row, with `aside` on the right. The rules matter most.
/// Returns the rows below.
pub fn header(canvas: &mut Canvas, area: Rect, title: &str, rules: Rules, aside: Line) -> Rect {
    let room = row(area, 0).inner(Margin::new(u16::from(area.width > 60), 0));
    let (full, brief) = (words::rules(rules), words::rules_briefly(rules));
    let (title, aside_width) = (format!("{title}  "), aside.width() as u16 + 2);
    let choices =
        [(&*title, &full, aside_width), (&*title, &brief, aside_width), ("", &brief, aside_width)];
    let fits = |(title, rules, aside): &(&str, &String, u16)| {
        width(title) + width(rules) + aside <= room.width
    };
    let (title, rules, aside_width) = choices.into_iter().find(fits).unwrap_or(("", &brief, 0));
    let (title_area, rest) = split(room, width(title));
    canvas.left(title_area, title, bold(canvas.theme.accent));
    canvas.left(rest, rules, ink(canvas.theme.muted));
    if aside_width > 0 {
        canvas.write(room, aside.right_aligned());
    }
    below(area, 1)
}

/// A key and what it does, which a click does too. Returns the columns to its right.
pub fn key_button(
    canvas: &mut Canvas,
    area: Rect,
    binding: &Binding,
    text: &str,
    column: u16,
) -> Rect {
    let whole = split(area, column + width(text)).0;

    // The words beside a pair of keys belong to the second, which goes forward.
    let main = binding.buttons().last().and_then(|(_, action)| action);
    canvas.hotspots.add(whole, main, None);
    let mut rest = area;
    for (key, action) in binding.buttons() {
        let taken = canvas.left(rest, key, bold(canvas.theme.accent));
        canvas.hotspots.add(taken, action, None);
        rest = split(rest, taken.width + 1).1;
    }
    canvas.left(split(area, column).1, text, ink(canvas.theme.muted));
    split(area, whole.width).1
}

/// As many bindings as fit in a row. The ways to get help and to get out are the last to go.
pub fn key_row(canvas: &mut Canvas, area: Rect, bindings: &[Binding]) {
    let is_listed =
        |it: &&Binding| !it.brief.is_empty() && (!it.is_minor || area.width >= WIDE_KEY_BAR);
    let mut shown: Vec<_> = bindings.iter().filter(is_listed).collect();
    let length = |shown: &[&Binding], gap: u16| {
        let items = shown.iter().map(|it| width(it.label) + 1 + width(it.brief) + gap);
        items.sum::<u16>().saturating_sub(gap)
    };
    let can_go_back = shown.contains(&&keys::BACK);
    while length(&shown, 2) > area.width {
        let quit = shown.iter().position(|it| **it == keys::QUIT && can_go_back);
        let is_spare = |it: &&Binding| ![keys::HELP, keys::BACK].contains(it);
        let spare = shown.iter().rposition(is_spare);
        shown.remove(quit.or(spare).unwrap_or(0));
    }
    let gap = if length(&shown, 3) <= area.width { 3 } else { 2 };
    let mut rest = centered(area, length(&shown, gap), 1);
    for binding in shown {
        rest = key_button(canvas, rest, binding, binding.brief, width(binding.label) + 1);
        rest = split(rest, gap).1;
    }
}

pub fn key_bar(canvas: &mut Canvas, area: Rect, bindings: &[Binding]) {
    canvas.fill(area, canvas.theme.panel);
    key_row(canvas, area, bindings);
}

pub fn notices(canvas: &mut Canvas, area: Rect, notices: &[String]) {
    if notices.is_empty() {
        return;
    }
    let column = centered(area, 100, area.height);
    let room = column.inner(Margin::new(2, 1));
    let mut lines: Vec<_> = notices.iter().flat_map(|it| wrapped(&printable(it), room)).collect();
    if lines.len() > room.height.into() {
        lines.truncate(usize::from(room.height) - 1);
        lines.push("…and more, which is printed when you quit.".into());
    }
    let panel = Rect { height: lines.len() as u16 + 2, ..column };
    let inside = canvas.panel(panel, "Notice", canvas.theme.warning);
    for (line, row) in lines.iter().zip(inside.rows()) {
        canvas.left(row, line, ink(canvas.theme.text));
    }
}

pub fn too_small(canvas: &mut Canvas, area: Rect, (columns, rows): (u16, u16)) {
    let Rect { width, height, .. } = area;
    let text =
        format!("Needs {columns}x{rows}. This window is {width}x{height}. The game will wait.");
    let lines = wrapped(&text, area);
    for (line, row) in lines.iter().zip(centered(area, width, lines.len() as u16).rows()) {
        canvas.center(row, line, ink(canvas.theme.text));
    }
}

/// A line of text being typed, scrolled to keep its cursor in view.
pub fn field(canvas: &mut Canvas, area: Rect, field: &Field) {
    let (text, marked) = (ink(canvas.theme.text), pill(canvas.theme.accent));
    let mut before = field.before.graphemes(true);
    while width(before.as_str()) + 2 > area.width && before.next().is_some() {}
    let mut after = field.after.graphemes(true);
    let spans = [
        Span::styled(before.as_str(), if field.is_selected { marked } else { text }),
        Span::styled(after.next().unwrap_or(" "), marked),
        Span::styled(after.as_str(), text),
    ];
    canvas.fill(area, canvas.theme.background);
    canvas.write(area, Line::from_iter(spans));
}
