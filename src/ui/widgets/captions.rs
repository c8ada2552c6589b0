//! The sentences under the board.

use ratatui::layout::Constraint::Length;
use ratatui::layout::Flex;
use ratatui::prelude::*;

use super::prose::Prose;
use crate::board::{BoardView, Caption, Role};
use crate::text::width;
use crate::ui::look::{Look, Tone};

/// Room for a long word, when a sentence is shared out evenly between its lines.
const SLACK: u16 = 8;

pub struct Captions<'a> {
    pub view: &'a BoardView,
    pub look: &'a Look,
}

fn tone(role: Role) -> Tone {
    match role {
        Role::Instruction | Role::Story | Role::Line | Role::Note => Tone::Plain,
        Role::Standing | Role::Answer | Role::Advice => Tone::Good,
        Role::Fault | Role::Warning | Role::Remark => Tone::Warning,
        Role::Aside | Role::Preview => Tone::Quiet,
    }
}

/// The lowest gets room first. Of captions that rank alike, the later does.
fn rank(role: Role) -> u8 {
    match role {
        Role::Fault | Role::Answer | Role::Line => 0,
        Role::Remark | Role::Advice | Role::Warning => 1,
        Role::Note | Role::Standing | Role::Story | Role::Instruction => 2,
        Role::Aside | Role::Preview => 3,
    }
}

impl Widget for Captions<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        self.arrange(Flex::Start, area, buf);
    }
}

impl Captions<'_> {
    pub fn arrange(self, flex: Flex, area: Rect, buf: &mut Buffer) {
        let areas = Layout::vertical(self.heights(area)).flex(flex).split(area);
        for (line @ Caption { text, .. }, &rows) in self.view.captions().iter().zip(areas.iter()) {
            // Centred text looks best in lines of about one length.
            let even = rows.centered_horizontally(Length(width(text) / rows.height.max(1) + SLACK));
            let prose = self.prose(line);
            let own = if prose.height(even.width) <= rows.height { even } else { rows };
            prose.render(own, buf);
        }
    }

    fn prose(&self, Caption { role, text }: &Caption) -> Prose {
        Prose::new(text, self.look.tone(tone(*role))).centered()
    }

    /// The rows that each line gets.
    fn heights(&self, area: Rect) -> Vec<u16> {
        let mut by_importance: Vec<_> = self.view.captions().iter().enumerate().rev().collect();
        by_importance.sort_by_key(|(_, caption)| rank(caption.role));
        let mut heights = vec![0; by_importance.len()];
        let mut room = area.height;
        for (index, line) in by_importance {
            let needed = self.prose(line).height(area.width);
            let is_dispensable = matches!(line.role, Role::Aside | Role::Preview);
            // Half a sentence is worse than none, unless nothing else is said.
            if needed > room && is_dispensable && room < area.height {
                continue;
            }
            heights[index] = needed.min(room);
            room -= heights[index];
        }
        heights
    }
}
