//! Keys and what they do, which a click does too.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Flex;
use ratatui::prelude::*;

use super::prose::fitted;
use crate::app::keys::{self, Binding};
use crate::text::width;
use crate::ui::hotspots::Hotspots;
use crate::ui::look::Look;

/// From this width, the bar has room for the minor keys too.
const WIDE: u16 = 120;

/// As many bindings as fit in a row. The ways to get help and to get out are the last to go.
pub struct KeyBar<'a> {
    pub bindings: &'a [Binding],
    pub look: &'a Look,
}

fn button_width(binding: &Binding) -> u16 {
    width(binding.label) + 1 + width(binding.brief)
}

fn row_width(bindings: &[&Binding], gap: u16) -> u16 {
    bindings.iter().map(|binding| button_width(binding) + gap).sum::<u16>().saturating_sub(gap)
}

impl KeyBar<'_> {
    fn fitting(&self, columns: u16) -> Vec<&Binding> {
        let is_listed = |it: &&Binding| !it.brief.is_empty() && (!it.is_minor || columns >= WIDE);
        let mut shown: Vec<_> = self.bindings.iter().filter(is_listed).collect();
        let can_go_back = shown.contains(&&keys::BACK);
        let room = columns - if columns >= WIDE { 2 } else { 0 };
        while row_width(&shown, 2) > room {
            let minor = shown.iter().rposition(|it| it.is_minor);
            let quit = shown.iter().position(|it| **it == keys::QUIT && can_go_back);
            let spare = shown.iter().rposition(|it| ![keys::HELP, keys::BACK].contains(it));
            shown.remove(minor.or(quit).or(spare).unwrap_or(0));
        }
        shown
    }
}

impl StatefulWidget for KeyBar<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let shown = self.fitting(area.width);
        let gap = if row_width(&shown, 3) + 2 <= area.width { 3 } else { 2 };
        let layout = Layout::horizontal(shown.iter().map(|binding| button_width(binding)));
        let areas = layout.spacing(gap).flex(Flex::Center).split(area);
        for (binding, &area) in shown.iter().zip(areas.iter()) {
            let indent = width(binding.label) + 1;
            KeyButton { binding, text: binding.brief, indent, look: self.look }
                .render(area, buf, hotspots);
        }
    }
}

pub struct KeyButton<'a> {
    pub binding: &'a Binding,
    pub text: &'a str,
    /// The column where the text starts.
    pub indent: u16,
    pub look: &'a Look,
}

impl StatefulWidget for KeyButton<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let [keys, text] = area.layout(&Layout::horizontal([Length(self.indent), Fill(1)]));
        Span::styled(self.binding.label, self.look.heading()).render(keys, buf);
        fitted(self.text, text.width, self.look.quiet()).render(text, buf);

        // The words beside a pair of keys belong to the second, which goes forward.
        hotspots.add(area, self.binding.buttons().last().and_then(|(_, action)| action), None);
        let mut x = keys.x;
        for (key, action) in self.binding.buttons() {
            hotspots.add(Rect { x, width: width(key), ..keys }, action, None);
            x += width(key) + 1;
        }
    }
}
