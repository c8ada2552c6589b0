//! The sentences under the board.

use ratatui::layout::Constraint::Length;
use ratatui::prelude::*;

use super::prose::Prose;
use crate::board::Tone;
use crate::text::width;
use crate::ui::look::Look;

/// Room for a long word, when a sentence is shared out evenly between its lines.
const SLACK: u16 = 8;

/// If they do not all fit, the key line gets room first, then the later ones, and quiet ones last.
pub struct Captions<'a> {
    pub lines: &'a [(Tone, String)],
    pub key_line: Option<usize>,
    pub look: &'a Look,
}

impl Widget for Captions<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let areas = Layout::vertical(self.heights(area)).split(area);
        for (line @ (_, text), &rows) in self.lines.iter().zip(areas.iter()) {
            // Centred text looks best in lines of about one length.
            let even = rows.centered_horizontally(Length(width(text) / rows.height.max(1) + SLACK));
            let prose = self.prose(line);
            let own = if prose.height(even.width) <= rows.height { even } else { rows };
            prose.render(own, buf);
        }
    }
}

impl Captions<'_> {
    fn prose(&self, (tone, text): &(Tone, String)) -> Prose {
        Prose::new(text, self.look.tone(*tone)).centered()
    }

    /// The rows that each line gets.
    fn heights(&self, area: Rect) -> Vec<u16> {
        let mut by_importance: Vec<_> = self.lines.iter().enumerate().rev().collect();
        by_importance
            .sort_by_key(|&(at, (tone, _))| (Some(at) != self.key_line, *tone == Tone::Quiet));
        let mut heights = vec![0; self.lines.len()];
        let mut room = area.height;
        for (index, line) in by_importance {
            heights[index] = self.prose(line).height(area.width).min(room);
            room -= heights[index];
        }
        heights
    }
}
