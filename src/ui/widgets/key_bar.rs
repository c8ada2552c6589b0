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

/// The least that lies between two buttons.
const GAP: u16 = 2;
/// More would crowd the screen. The help has them all.
const MOST_KEYS: usize = 7;

/// The first few bindings, as far as they fit in a row. The ways to get help and to get out are the
/// last to be left out.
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

/// The index of the button to leave out next.
fn least_needed(shown: &[&Legend]) -> usize {
    let can_go_back = shown.iter().any(|legend| legend.binding == keys::BACK);
    let quit = shown.iter().position(|legend| legend.binding == keys::QUIT);
    if can_go_back && let Some(quit) = quit {
        return quit;
    }
    let is_spare = |legend: &&Legend| ![keys::HELP, keys::BACK].contains(&legend.binding);
    shown.iter().rposition(is_spare).unwrap_or(0)
}

impl KeyBar<'_> {
    fn fitting(&self, columns: u16) -> Vec<&Legend> {
        let mut shown =
            Vec::from_iter(self.legends.iter().filter(|it| !it.binding.brief.is_empty()));
        while shown.len() > MOST_KEYS || row_width(&shown, GAP) > columns {
            shown.remove(least_needed(&shown));
        }
        shown
    }
}

impl StatefulWidget for KeyBar<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let apology = match self.dead_key {
            Some(key) => format!(" {} does nothing. Try: ", printable(&key.to_string())),
            None => String::new(),
        };
        let [lead, area] = area.layout(&Layout::horizontal([Length(width(&apology)), Fill(1)]));
        Span::styled(apology, bold(self.look.theme.warning)).render(lead, buf);

        let shown = self.fitting(area.width);
        let gap = if row_width(&shown, GAP + 1) + 2 <= area.width { GAP + 1 } else { GAP };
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
