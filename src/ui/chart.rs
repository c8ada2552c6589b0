//! The review's chart: the final margin with best play, before each move.

use mancala_tui::engine::Side;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, row, split, width};
use super::paint::{bold, ink};
use crate::app::Action;
use crate::app::grading::Verdict;
use crate::app::screens::Review;

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const LONGEST_LABEL: u16 = 8;

/// South's lead rises from the middle and North's hangs from it. The last row marks the mistakes.
pub fn draw(canvas: &mut Canvas, area: Rect, review: &Review) {
    let cast = review.cast();
    let label = width(cast.name(Side::South)).max(width(cast.name(Side::North))).min(LONGEST_LABEL);
    let (axis, plot) = split(area, label + 5);
    let (margins, half) = (review.margins(), (area.height - 1) / 2);
    let extent = margins.iter().flatten().map(|margin| margin.abs()).max().unwrap_or(0).max(4);
    for (side, y) in [(Side::South, 0), (Side::North, 2 * half - 1)] {
        let (name, size) = split(row(axis, y), label);
        let style = ink(canvas.color_of(side));
        canvas.left(name, cast.name(side), style);
        canvas.right(split(size, 4).0, &format!("+{extent}"), style);
    }
    canvas.fill(Rect { height: 2 * half, ..plot }, canvas.theme.panel);

    let (count, columns) = (margins.len(), usize::from(plot.width));
    for (index, column) in plot.columns().enumerate() {
        // A column stands for one move, or for several in a long game.
        let first = index * count / columns;
        let moves = first..((index + 1) * count / columns).max(first + 1);
        let verdict = |at: usize| review.grades().get(at)?.as_ref().map(Verdict::of);
        let worst = moves.clone().max_by_key(|&at| verdict(at)).unwrap_or(first);
        canvas.hotspots.button(column, Action::Open(worst));
        let is_current = moves.contains(&review.at());
        if let Some(margin) = margins[worst] {
            let eighths = (margin.unsigned_abs() * u32::from(8 * half)).div_ceil(extent as u32);
            bar(canvas, column, half, (margin, eighths as u16), is_current);
        }
        let is_last_of_its_move = (index + 1) * count / columns > first;
        let mark = match verdict(worst) {
            _ if !is_last_of_its_move => continue,
            _ if is_current => ("▲", bold(canvas.theme.text)),
            Some(it @ Verdict::Blunder) => (it.mark(), bold(canvas.theme.warning)),
            Some(it @ Verdict::Mistake) => (it.mark(), bold(canvas.theme.accent)),
            Some(it @ Verdict::Slip) => (it.mark(), ink(canvas.theme.muted)),
            _ => continue,
        };
        canvas.left(row(column, 2 * half), mark.0, mark.1);
    }
}

fn bar(
    canvas: &mut Canvas,
    column: Rect,
    half: u16,
    (margin, eighths): (i32, u16),
    is_current: bool,
) {
    let side = if margin < 0 { Side::North } else { Side::South };
    let color = match (is_current, margin) {
        (true, _) => canvas.theme.text,
        (false, 0) => canvas.theme.muted,
        (false, _) => canvas.color_of(side),
    };
    let eighths = eighths.max(1);
    for step in 0..eighths.div_ceil(8) {
        let filled = usize::from((eighths - 8 * step).min(8));
        let (symbol, style): (_, Style) = match (canvas.is_ascii, side) {
            (true, _) if filled >= 4 => ("#", ink(color)),
            (true, Side::South) => ("_", ink(color)),
            (true, Side::North) => ("\"", ink(color)),
            (false, Side::South) => (EIGHTHS[filled], ink(color)),
            // There are no blocks that hang from the top, so the gap is drawn instead.
            (false, Side::North) => (EIGHTHS[8 - filled], ink(color).reversed()),
        };
        let y = if side == Side::South { half - 1 - step } else { half + step };
        canvas.left(row(column, y), symbol, style);
    }
}
