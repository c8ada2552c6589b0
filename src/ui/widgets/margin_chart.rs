//! The review's chart: the final margin with best play, before each move.

use mancala_tui::cpu::Verdict;
use mancala_tui::engine::Side;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;

use super::prose::fitted;
use crate::app::Action;
use crate::app::screens::Review;
use crate::text::width;
use crate::ui::hotspots::Hotspots;
use crate::ui::look::Look;
use crate::ui::paint::{bold, ink};

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const LONGEST_LABEL: u16 = 8;
/// The scale reaches at least this margin, so that a lead of one stone looks small.
const LEAST_EXTENT: i32 = 4;

/// The viewer's lead rises from the middle and the other's hangs. The last row marks the mistakes.
pub struct MarginChart<'a> {
    pub review: &'a Review,
    pub look: &'a Look,
}

impl StatefulWidget for MarginChart<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let Self { review, look } = self;
        let names = review.names();
        let margins = review.margins();
        let extent = margins.iter().map(|margin| margin.abs()).fold(LEAST_EXTENT, i32::max);
        let [south, north] = Side::ALL.map(|side| width(names.name(side)));
        let label_width = south.max(north).min(LONGEST_LABEL);
        let [axis, plot] = area.layout(&Layout::horizontal([Length(label_width + 5), Fill(1)]));
        // An even number of rows, with the marks below them.
        let height = (area.height - 1) / 2 * 2;

        for (side, y) in names.sides().into_iter().zip([0, height - 1]) {
            let row = Rect { y: axis.y + y, height: 1, ..axis };
            let style = ink(look.side(side));
            fitted(names.name(side), label_width, style).render(row, buf);
            Span::styled(format!("+{extent} "), style).into_right_aligned_line().render(row, buf);
        }

        buf.set_style(Rect { height, ..plot }, look.surface(look.theme.panel));
        let move_at =
            |column: usize| column * (review.game.sowings().len() + 1) / usize::from(plot.width);
        for (index, column) in plot.columns().enumerate() {
            // A column stands for several moves in a long game. In a short one, a move has several.
            let first = move_at(index);
            let next = move_at(index + 1);
            let moves = first..next.max(first + 1);
            let is_current = moves.contains(&review.at());
            let worst = moves.max_by_key(|&at| self.gravity(at)).unwrap_or(first);
            hotspots.button(column, Action::Open(worst));
            if let Some(&margin) = margins.get(worst) {
                let side = names.sides()[usize::from(margin < 0)];
                let bar = Bar { margin, side, extent, is_current, look };
                bar.render(Rect { height, ..column }, buf);
            }
            let is_last_of_its_move = next > first;
            if is_last_of_its_move && let Some((mark, style)) = self.mark(worst, is_current) {
                buf.set_string(column.x, column.y + height, mark, style);
            }
        }
    }
}

impl MarginChart<'_> {
    /// For a fault: whether it could be seen, and its verdict.
    fn gravity(&self, index: usize) -> Option<(bool, Verdict)> {
        let fault = self.review.judgements.get(index).filter(|it| it.is_fault())?;
        Some((fault.moment.is_some(), fault.grade.verdict()))
    }

    /// What stands below a move's bar.
    fn mark(&self, index: usize, is_current: bool) -> Option<(&'static str, Style)> {
        if is_current {
            return Some(("▲", bold(self.look.theme.text)));
        }
        Some(match self.gravity(index)? {
            (true, Verdict::Blunder) => ("×", bold(self.look.theme.warning)),
            (true, _) => ("?", self.look.heading()),
            (false, _) => ("·", self.look.quiet()),
        })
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
        let rises = margin >= 0;
        let half = column.height / 2;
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
