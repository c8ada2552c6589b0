//! A value between two arrows, which a click steps through.

use ratatui::prelude::*;

use crate::app::Action;
use crate::text::width;
use crate::ui::hotspots::Hotspots;

/// It takes the style of the row that it is written on.
pub struct Stepper<'a> {
    pub value: &'a str,
    pub step: &'a dyn Fn(isize) -> Action,
}

impl StatefulWidget for Stepper<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        Span::raw(format!("‹ {} ›", self.value)).render(area, buf);
        for (x, step) in [(area.x, -1), (area.x + 2 + width(self.value), 1)] {
            hotspots.button(Rect { x, width: 2, ..area }.intersection(area), (self.step)(step));
        }
    }
}
