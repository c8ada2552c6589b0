//! The title screen.

use ratatui::layout::Rect;

use super::list_row;
use crate::app::screens::menu::{Item, Menu};
use crate::app::{Action, Context};
use crate::ui::canvas::{Canvas, Finish, below, centered, row, split, width};
use crate::ui::paint::{bold, ink};
use crate::ui::{board, font};

const LIST_WIDTH: u16 = 22;
/// The stones in the ornament's pits.
const ORNAMENT: [usize; 6] = [4, 2, 5, 3, 4, 5];

/// The rows for the title and for the ornament, each with the space below it.
fn heights(canvas: &Canvas, spare: Rect) -> (u16, u16) {
    match (canvas.finish, spare.width, spare.height) {
        (Finish::Lined, 52.., 9..) => (2, 6),
        (Finish::Lined, ..) => (spare.height.min(2), 0),
        (_, 110.., 23..) => (2 * font::HEIGHT + 2, 12),
        (_, 66.., 14..) => (font::HEIGHT + 2, 8),
        (_, 52.., 12..) => (font::HEIGHT + 1, 7),
        (_, 44.., 5..) => (font::HEIGHT + 1, 0),
        _ => (spare.height.min(2), 0),
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, menu: &Menu, context: &Context) {
    let (items, chosen) = (Menu::items(context), menu.row(context));
    let count = items.len() as u16;
    let caption = if area.height >= 20 { 2 } else { 1 };
    // The art keeps its size whether or not Continue is on the list.
    let (title, ornament) = heights(canvas, below(area, Item::COUNT + caption));
    let block = centered(area, area.width, title + ornament + count + caption);

    if title > font::HEIGHT {
        let (color, background) = (canvas.theme.accent, canvas.theme.background);
        font::write(canvas, Rect { height: title - 1, ..block }, "MANCALA", color, background);
    } else if title > 0 {
        canvas.center(block, "M A N C A L A", bold(canvas.theme.accent));
    }
    if ornament > 0 {
        let art = Rect { height: ornament - 1, ..below(block, title) };
        board::ornament(canvas, art, &ORNAMENT, canvas.theme.background);
    }

    let list = below(block, title + ornament);
    for (index, (item, line)) in items.iter().zip(list.rows()).enumerate() {
        let button = centered(line, LIST_WIDTH, 1);
        let (room, style) = list_row(canvas, button, index == chosen);
        canvas.left(split(room, 2).1, item.label(), style);
        canvas.hotspots.add(button, Some(Action::Open(index)), Some(Action::Select(index)));
        if *item == Item::Lessons && Menu::suggests_lessons(context) {
            let beside = split(line, button.right() + 1 - line.x).1;
            let long = "← New here? Start here.";
            let text = if width(long) <= beside.width { long } else { "← New?" };
            canvas.left(beside, text, ink(canvas.theme.south));
        }
    }
    let about = items[chosen].about(context);
    canvas.center(row(list, count + caption - 1), &about, ink(canvas.theme.muted));
}
