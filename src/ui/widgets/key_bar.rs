//! Keys and what they do, which a click does too.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Flex;
use ratatui::prelude::*;

use super::prose::fitted;
use crate::app::{Legend, keys};
use crate::settings::Key;
use crate::text::{printable, width};
use crate::ui::hotspots::Hotspots;
use crate::ui::look::Look;
use crate::ui::paint::bold;

/// As many bindings as fit in a row. Minor ones go first, and the ways to get help and to get out last.
pub struct KeyBar<'a> {
    pub legends: &'a [Legend],
    /// A key that did nothing, which the bar answers with those that would.
    pub dead_key: Option<Key>,
    pub look: &'a Look,
}

fn button_width(legend: &Legend) -> u16 {
    width(&legend.label()) + 1 + width(legend.binding.brief)
}

fn row_width(legends: &[&Legend], gap: u16) -> u16 {
    legends.iter().map(|legend| button_width(legend) + gap).sum::<u16>().saturating_sub(gap)
}

impl KeyBar<'_> {
    fn fitting(&self, columns: u16) -> Vec<&Legend> {
        let listed = self.legends.iter().filter(|it| !it.binding.brief.is_empty());
        let (minor, mut shown): (Vec<_>, Vec<_>) =
            listed.clone().partition(|it| it.binding.is_minor);
        let can_go_back = shown.iter().any(|it| it.binding == keys::BACK);
        while row_width(&shown, 2) > columns {
            let quit = shown.iter().position(|it| it.binding == keys::QUIT && can_go_back);
            let spare =
                shown.iter().rposition(|it| ![keys::HELP, keys::BACK].contains(&it.binding));
            shown.remove(quit.or(spare).unwrap_or(0));
        }
        for legend in minor {
            if row_width(&shown, 2) + 2 + button_width(legend) <= columns {
                shown.push(legend);
            }
        }
        listed.filter(|legend| shown.iter().any(|it| it.binding == legend.binding)).collect()
    }
}

impl StatefulWidget for KeyBar<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let apology = self.dead_key.map_or_else(String::new, |key| {
            format!(" {} does nothing. Try: ", printable(&key.to_string()))
        });
        let [lead, area] = area.layout(&Layout::horizontal([Length(width(&apology)), Fill(1)]));
        Span::styled(apology, bold(self.look.theme.warning)).render(lead, buf);

        let shown = self.fitting(area.width);
        let gap = if row_width(&shown, 3) + 2 <= area.width { 3 } else { 2 };
        let flex = if lead.is_empty() { Flex::Center } else { Flex::Start };
        let layout = Layout::horizontal(shown.iter().map(|legend| button_width(legend)));
        let areas = layout.spacing(gap).flex(flex).split(area);
        for (legend, &area) in shown.iter().zip(areas.iter()) {
            let indent = width(&legend.label()) + 1;
            KeyButton { legend, text: legend.binding.brief, indent, look: self.look }
                .render(area, buf, hotspots);
        }
    }
}

pub struct KeyButton<'a> {
    pub legend: &'a Legend,
    pub text: &'a str,
    /// The column where the text starts.
    pub indent: u16,
    pub look: &'a Look,
}

impl StatefulWidget for KeyButton<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let [keys, text] = area.layout(&Layout::horizontal([Length(self.indent), Fill(1)]));
        Span::styled(self.legend.label(), self.look.heading()).render(keys, buf);
        fitted(self.text, text.width, self.look.quiet()).render(text, buf);

        // The words beside a pair of keys belong to the second, which goes forward.
        hotspots.add(area, self.legend.buttons.last().and_then(|&(_, action)| action), None);
        let mut x = keys.x;
        for (key, action) in &self.legend.buttons {
            hotspots.add(Rect { x, width: width(key), ..keys }, *action, None);
            x += width(key) + 1;
        }
    }
}
