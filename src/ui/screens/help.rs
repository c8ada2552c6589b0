//! The rules and the keys, as one page that scrolls if it must.

use ratatui::layout::Rect;

use super::more;
use crate::app::keys::Binding;
use crate::app::screens::Help;
use crate::app::words;
use crate::ui::canvas::{Canvas, centered, split};
use crate::ui::chrome;
use crate::ui::paint::{bold, ink};

const HEADING_WIDTH: u16 = 10;
const KEY_COLUMN_WIDTH: u16 = 37;

enum Entry<'a> {
    Rule(&'static str, String),
    Blank,
    Keys(Vec<&'a Binding>),
}

fn entries(help: &Help, width: u16) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    for (heading, text) in &help.paragraphs {
        let lines = textwrap::wrap(text, usize::from(width - HEADING_WIDTH));
        let headings = std::iter::once(*heading).chain(std::iter::repeat(""));
        entries
            .extend(headings.zip(lines).map(|(heading, line)| Entry::Rule(heading, line.into())));
    }
    entries.push(Entry::Blank);
    let rows = help.keys.len().div_ceil((width / KEY_COLUMN_WIDTH).max(1).into());
    let across = |row| help.keys.iter().skip(row).step_by(rows).collect();
    entries.extend((0..rows).map(across).map(Entry::Keys));
    entries
}

pub fn draw(canvas: &mut Canvas, area: Rect, help: &Help) {
    let width = area.width.min(80);
    let entries = entries(help, width - 4);
    let frame = centered(area, width, entries.len() as u16 + 4);
    let title = format!("How to play: {}", words::rules(help.rules));
    let inside = canvas.panel(frame, &title, canvas.theme.muted);
    let inside = centered(inside, inside.width, entries.len() as u16);
    let last_start = entries.len() - usize::from(inside.height);
    let start = help.scroll.min(last_start);
    canvas.overflow = last_start;

    for (entry, line) in entries[start..].iter().zip(inside.rows()) {
        match entry {
            Entry::Rule(heading, text) => {
                let (left, right) = split(line, HEADING_WIDTH);
                canvas.left(left, heading, bold(canvas.theme.accent));
                canvas.left(right, text, ink(canvas.theme.text));
            }
            Entry::Blank => {}
            Entry::Keys(bindings) => {
                let mut rest = line;
                for binding in bindings {
                    let column;
                    (column, rest) = split(rest, KEY_COLUMN_WIDTH + 1);
                    chrome::key_button(canvas, column, binding, binding.about, HEADING_WIDTH);
                }
            }
        }
    }
    more(canvas, frame, start > 0, start < last_start);
}
