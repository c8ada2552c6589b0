//! Writing on the board, over its pixels.

use ratatui::prelude::*;

use crate::config::Rgb;
use crate::text::shortened;
use crate::ui::look::{Finish, Look};
use crate::ui::pixels::LOWER_HALF;

pub struct Pen<'a> {
    pub buf: &'a mut Buffer,
    pub look: &'a Look,
}

impl Pen<'_> {
    /// In the middle of the first row of `area`.
    pub fn write<'b>(&mut self, area: Rect, line: impl Into<Line<'b>>) {
        let line = line.into();
        let spare = area.width.saturating_sub(line.width() as u16);
        let taken = Rect::new(area.x + spare / 2, area.y, area.width - spare, 1)
            .intersection(self.buf.area);
        for at in taken.positions() {
            // A letter has one colour behind it, where there were two pixels.
            let cell = &mut self.buf[at];
            if cell.symbol() == LOWER_HALF && self.look.finish == Finish::Polished {
                cell.bg = Rgb::of(cell.bg).mix(Rgb::of(cell.fg), 0.5).into();
            }
            cell.modifier = Modifier::empty();
        }
        line.render(taken, self.buf);
    }

    /// The same, with an ellipsis if it does not fit.
    pub fn center(&mut self, area: Rect, text: &str, style: Style) {
        self.write(area, Span::styled(shortened(text, area.width.into()), style));
    }
}
