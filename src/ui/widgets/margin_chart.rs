//! The review's chart: the final margin with best play, before each move.

use mancala_tui::engine::Side;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;

use super::prose::fitted;
use crate::app::Action;
use crate::app::screens::Review;
use crate::coach::verdict::Verdict;
use crate::text::width;
use crate::ui::hotspots::Hotspots;
use crate::ui::look::Look;
use crate::ui::paint::{bold, ink};

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const LONGEST_LABEL: u16 = 8;

/// The viewer's lead rises from the middle and the other's hangs. The last row marks the mistakes.
pub struct MarginChart<'a> {
    pub review: &'a Review,
    pub look: &'a Look,
}

impl StatefulWidget for MarginChart<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let Self { review, look } = self;
        let (names, margins) = (review.names(), review.margins());
        let label =
            width(names.name(Side::South)).max(width(names.name(Side::North))).min(LONGEST_LABEL);
        let [axis, plot] = area.layout(&Layout::horizontal([Length(label + 5), Fill(1)]));
        let half = (area.height - 1) / 2;
        let extent = margins.iter().flatten().map(|margin| margin.abs()).max().unwrap_or(0).max(4);
        for (side, y) in names.sides().into_iter().zip([0, 2 * half - 1]) {
            let (row, style) = (Rect { y: axis.y + y, height: 1, ..axis }, ink(look.side(side)));
            fitted(names.name(side), label, style).render(row, buf);
            Span::styled(format!("+{extent} "), style).into_right_aligned_line().render(row, buf);
        }
        buf.set_style(Rect { height: 2 * half, ..plot }, look.surface(look.theme.panel));

        let (count, columns) = (margins.len(), usize::from(plot.width));
        for (index, column) in plot.columns().enumerate() {
            // A column stands for one move, or for several in a long game.
            let first = index * count / columns;
            let moves = first..((index + 1) * count / columns).max(first + 1);
            let verdict = |at: usize| review.grades.get(at)?.as_ref().map(Verdict::of);
            let worst = moves.clone().max_by_key(|&at| verdict(at)).unwrap_or(first);
            hotspots.button(column, Action::Open(worst));
            let is_current = moves.contains(&review.at());
            if let Some(margin) = margins[worst] {
                let side = names.sides()[usize::from(margin < 0)];
                Bar { margin, side, extent, is_current, look }
                    .render(Rect { height: 2 * half, ..column }, buf);
            }
            let is_last_of_its_move = (index + 1) * count / columns > first;
            let (mark, style) = match verdict(worst) {
                _ if !is_last_of_its_move => continue,
                _ if is_current => ("▲", bold(look.theme.text)),
                Some(it @ Verdict::Blunder) => (it.mark(), bold(look.theme.warning)),
                Some(it @ Verdict::Mistake) => (it.mark(), look.heading()),
                Some(it @ Verdict::Slip) => (it.mark(), look.quiet()),
                _ => continue,
            };
            buf.set_string(column.x, column.y + 2 * half, mark, style);
        }
    }
}

/// ratatui's bar chart has no bars below its axis.
struct Bar<'a> {
    margin: i32,
    /// Who leads.
    side: Side,
    /// The margin that fills half of the column.
    extent: i32,
    is_current: bool,
    look: &'a Look,
}

impl Widget for Bar<'_> {
    fn render(self, column: Rect, buf: &mut Buffer) {
        let Self { margin, side, extent, is_current, look } = self;
        let (rises, half) = (margin >= 0, column.height / 2);
        let style = match (is_current, margin) {
            (true, _) => look.plain(),
            (false, 0) => look.quiet(),
            (false, _) => ink(look.side(side)),
        };
        let eighths =
            (margin.unsigned_abs() * u32::from(8 * half)).div_ceil(extent as u32).max(1) as u16;
        for step in 0..eighths.div_ceil(8) {
            let filled = usize::from((eighths - 8 * step).min(8));
            let (symbol, style) = match (look.is_ascii, rises) {
                (true, _) if filled >= 4 => ("#", style),
                (true, true) => ("_", style),
                (true, false) => ("\"", style),
                (false, true) => (EIGHTHS[filled], style),
                // There are no blocks that hang from the top, so the gap is drawn instead.
                (false, false) => (EIGHTHS[8 - filled], style.reversed()),
            };
            let y = if rises { half - 1 - step } else { half + step };
            buf.set_string(column.x, column.y + y, symbol, style);
        }
    }
}
