//! A study's moves and comments, wrapped into rows, with the board's move marked.

use ratatui::prelude::*;

use super::card::{Card, draw_scrollbar};
use super::prose::Prose;
use crate::app::{Action, TreeAction};
use crate::game::NodeId;
use crate::study::outline::{Passage, Piece};
use crate::text::{width, wrapped_words};
use crate::ui::look::Look;
use crate::ui::paint::{ink, pill};
use crate::ui::state::UiState;

/// Deeper lines are set in no further, so that they still have room.
const DEEPEST: usize = 4;

pub struct TreeView<'a> {
    pub title: &'a str,
    pub passages: &'a [Passage],
    pub current: NodeId,
    /// Without one, the current move is kept in view.
    pub first_row: Option<usize>,
    pub look: &'a Look,
}

/// Spans that stay on one row, and the move that a click on them goes to.
struct Word {
    line: Line<'static>,
    node: NodeId,
    is_move: bool,
    /// Whether no space comes before it.
    is_joined: bool,
}

struct Row {
    /// The lines that tie it to its side line.
    margin: String,
    /// Each with its column.
    words: Vec<(u16, Word)>,
}

impl StatefulWidget for TreeView<'_> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        Card::new(self.title, self.look).render(area, buf, &mut state.hotspots);
        let inside = Card::inner(area);
        if self.passages.is_empty() {
            let text = "Your moves, side lines and comments go here, and are saved as a study.";
            return Prose::new(text, self.look.quiet()).render(inside, buf);
        }
        let rows = Vec::from_iter(self.passages.iter().flat_map(|it| self.rows(it, inside.width)));
        state.overflow = rows.len().saturating_sub(inside.height.into());
        let has_current =
            |row: &Row| row.words.iter().any(|(_, word)| word.is_move && word.node == self.current);
        let current = rows.iter().position(has_current).unwrap_or(0);
        let following = current.saturating_sub(usize::from(inside.height / 3));
        state.first_row = self.first_row.unwrap_or(following).min(state.overflow);
        for (row, area) in rows.into_iter().skip(state.first_row).zip(inside.rows()) {
            Span::styled(row.margin, self.look.quiet()).render(area, buf);
            for (column, word) in row.words {
                let place = Rect { x: area.x + column, width: word.line.width() as u16, ..area };
                let place = place.intersection(area);
                state.hotspots.button(place, Action::Tree(TreeAction::GoTo(word.node)));
                word.line.render(place, buf);
            }
        }
        draw_scrollbar(area, state.first_row, state.overflow, self.look, buf);
    }
}

impl TreeView<'_> {
    fn rows(&self, passage: &Passage, columns: u16) -> Vec<Row> {
        let depth = passage.depth.min(DEEPEST);
        let margin = "│ ".repeat(depth);
        let first_margin = match depth {
            1.. if passage.starts_line => "│ ".repeat(depth - 1) + "├ ",
            _ => margin.clone(),
        };
        let indent = width(&margin);
        let room = columns.saturating_sub(indent).max(1);
        let mut rows = vec![Row { margin: first_margin, words: Vec::new() }];
        let mut used = 0;
        for word in passage.pieces.iter().flat_map(|piece| self.words(piece, depth, room)) {
            let length = word.line.width() as u16;
            let mut column = if used == 0 || word.is_joined { used } else { used + 1 };
            if used > 0 && column + length > room {
                rows.push(Row { margin: margin.clone(), words: Vec::new() });
                column = 0;
            }
            used = column + length;
            rows.last_mut().expect("there is one").words.push((indent + column, word));
        }
        rows
    }

    fn words(&self, piece: &Piece, depth: usize, room: u16) -> Vec<Word> {
        let look = self.look;
        match *piece {
            Piece::Move { node, side, ref number, ref text, is_joined } => {
                let lead = match number {
                    Some(number) => format!("{number} "),
                    None if is_joined => "-".into(),
                    None => String::new(),
                };
                let style = match depth {
                    _ if node == self.current => pill(look.theme.cursor),
                    0 => ink(look.side(side)).bold(),
                    _ => ink(look.side(side)),
                };
                let spans = [Span::styled(lead, look.quiet()), Span::styled(text.clone(), style)];
                vec![Word { line: Line::from_iter(spans), node, is_move: true, is_joined }]
            }
            Piece::Comment(node, ref text) => {
                let style = look.plain().italic();
                let word = |text| Word {
                    line: Line::styled(text, style),
                    node,
                    is_move: false,
                    is_joined: false,
                };
                wrapped_words(text, room).into_iter().map(word).collect()
            }
        }
    }
}
