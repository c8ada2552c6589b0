//! Writing on the board.

use ratatui::prelude::*;

use super::geometry::middle_columns;
use crate::text::shortened;
use crate::ui::look::Look;
use crate::ui::pixels::Pixels;

pub struct Pen<'a> {
    pub buf: &'a mut Buffer,
    /// The empty board. A letter has it behind it, whatever stone is passing.
    pub bare: &'a Pixels,
    pub look: &'a Look,
}

impl Pen<'_> {
    /// Writes in the middle of the first row of `area`.
    pub fn write<'b>(&mut self, area: Rect, line: impl Into<Line<'b>>) {
        let line = line.into();
        let spare = area.width.saturating_sub(line.width() as u16);
        let taken = Rect::new(area.x + spare / 2, area.y, area.width - spare, 1)
            .intersection(self.buf.area);
        for at in taken.positions() {
            let cell = &mut self.buf[at];
            cell.bg = self.bare.behind(at).map_or(cell.bg, Color::from);
            cell.modifier = Modifier::empty();
        }
        line.render(taken, self.buf);
    }

    /// The same, with an ellipsis if it does not fit.
    pub fn center(&mut self, area: Rect, text: &str, style: Style) {
        self.write(area, Span::styled(shortened(text, area.width.into()), style));
    }

    /// Writes as near to the middle of `own` as `room` allows.
    pub fn write_within<'b>(&mut self, own: Rect, room: Rect, line: impl Into<Line<'b>>) {
        let line = line.into();
        self.write(middle_columns(own, line.width() as u16).clamp(room), line);
    }
}
