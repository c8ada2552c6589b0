//! The sentences under the board.

use ratatui::layout::Constraint::Length;
use ratatui::prelude::*;

use super::prose::Prose;
use crate::animation::Tone;
use crate::text::width;
use crate::ui::look::Look;

/// Room for a long word, when a sentence is shared out evenly between its lines.
const SLACK: u16 = 8;

/// If they do not all fit, later ones get room first, and quiet ones last.
pub struct Captions<'a> {
    pub lines: &'a [(Tone, String)],
    pub look: &'a Look,
}

impl Widget for Captions<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let prose =
            |(tone, text): &(Tone, String)| Prose::new(text, self.look.tone(*tone)).centered();
        let mut by_importance: Vec<_> = (0..self.lines.len()).rev().collect();
        by_importance.sort_by_key(|&index| self.lines[index].0 == Tone::Quiet);
        let (mut heights, mut room) = (vec![0; self.lines.len()], area.height);
        for index in by_importance {
            heights[index] = prose(&self.lines[index]).height(area.width).min(room);
            room -= heights[index];
        }
        for (line, &rows) in self.lines.iter().zip(Layout::vertical(heights).split(area).iter()) {
            // Centred text looks best in lines of about one length.
            let even =
                rows.centered_horizontally(Length(width(&line.1) / rows.height.max(1) + SLACK));
            let prose = prose(line);
            let own = if prose.height(even.width) <= rows.height { even } else { rows };
            prose.render(own, buf);
        }
    }
}
