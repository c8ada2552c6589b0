//! A study's moves and comments, wrapped into rows, with the board's move marked.

use mancala_tui::engine::Side;
use ratatui::prelude::*;

use super::card::{Card, draw_scrollbar};
use super::prose::Prose;
use crate::app::{Action, TreeAction};
use crate::game::NodeId;
use crate::study::outline::{Passage, Piece, outline};
use crate::study::{Revision, Study};
use crate::text::{width, wrapped_words};
use crate::ui::look::Look;
use crate::ui::paint::{ink, pill};
use crate::ui::state::UiState;
use crate::words::Names;

/// Deeper lines are set in no further, so that they still have room.
const DEEPEST: usize = 4;

pub struct TreeView<'a> {
    pub study: &'a Study,
    pub names: &'a Names,
    /// Without one, the board's move is kept in view.
    pub first_row: Option<usize>,
    pub look: &'a Look,
}

/// The rows of the last frame. A large study takes many frames' time to lay out.
#[derive(Default)]
pub struct TreeRows {
    /// The study as it was, the columns, and whether the moves were in club notation.
    made_for: (Revision, u16, bool),
    rows: Vec<Row>,
}

/// Text that stays on one row, and the move that a click on it goes to.
struct Word {
    /// A move's number, or the dash that joins it to the move before.
    lead: String,
    text: String,
    node: NodeId,
    /// `None` for a word of a comment.
    mover: Option<Side>,
    is_joined: bool,
}

impl Word {
    fn width(&self) -> u16 {
        width(&self.lead) + width(&self.text)
    }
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
        Card::new(self.study.title(), self.look).render(area, buf, &mut state.hotspots);
        let inside = Card::inner(area);
        let made_for = (self.study.revision().clone(), inside.width, self.names.is_club());
        if state.tree_rows.made_for != made_for {
            let passages = outline(self.study.tree(), self.names);
            let rows = passages.into_iter().flat_map(|it| rows_of(it, inside.width)).collect();
            state.tree_rows = TreeRows { made_for, rows };
        }
        let rows = &state.tree_rows.rows;
        if rows.is_empty() {
            let text = "Your moves, side lines and comments go here, and are saved as a study.";
            return Prose::new(text, self.look.quiet()).render(inside, buf);
        }
        state.overflow = rows.len().saturating_sub(inside.height.into());
        let has_current = |row: &Row| row.words.iter().any(|(_, word)| self.is_current(word));
        let current = rows.iter().position(has_current).unwrap_or(0);
        let following = current.saturating_sub(usize::from(inside.height / 3));
        state.first_row = self.first_row.unwrap_or(following).min(state.overflow);
        for (row, area) in rows[state.first_row..].iter().zip(inside.rows()) {
            Span::styled(&row.margin, self.look.quiet()).render(area, buf);
            for (column, word) in &row.words {
                let place = Rect { x: area.x + column, width: word.width(), ..area };
                let place = place.intersection(area);
                state.hotspots.button(place, Action::Tree(TreeAction::GoTo(word.node)));
                let lead = Span::styled(&word.lead, self.look.quiet());
                let text = Span::styled(&word.text, self.style(word, row.margin.is_empty()));
                Line::from_iter([lead, text]).render(place, buf);
            }
        }
        draw_scrollbar(area, state.first_row, state.overflow, self.look, buf);
    }
}

impl TreeView<'_> {
    fn is_current(&self, word: &Word) -> bool {
        word.mover.is_some() && word.node == self.study.tree().cursor()
    }

    fn style(&self, word: &Word, is_main_line: bool) -> Style {
        match word.mover {
            None => self.look.plain().italic(),
            Some(_) if self.is_current(word) => pill(self.look.theme.cursor),
            Some(side) if is_main_line => ink(self.look.side(side)).bold(),
            Some(side) => ink(self.look.side(side)),
        }
    }
}

fn rows_of(passage: Passage, columns: u16) -> Vec<Row> {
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
    for word in passage.pieces.into_iter().flat_map(|piece| words_of(piece, room)) {
        let mut column = if used == 0 || word.is_joined { used } else { used + 1 };
        if used > 0 && column + word.width() > room {
            rows.push(Row { margin: margin.clone(), words: Vec::new() });
            column = 0;
        }
        used = column + word.width();
        rows.last_mut().expect("there is one").words.push((indent + column, word));
    }
    rows
}

fn words_of(piece: Piece, room: u16) -> Vec<Word> {
    match piece {
        Piece::Move { node, side, number, text, is_joined } => {
            let lead = match number {
                Some(number) => format!("{number} "),
                None if is_joined => "-".into(),
                None => String::new(),
            };
            vec![Word { lead, text, node, mover: Some(side), is_joined }]
        }
        Piece::Comment(node, text) => {
            let word =
                |text| Word { lead: String::new(), text, node, mover: None, is_joined: false };
            wrapped_words(&text, room).into_iter().map(word).collect()
        }
    }
}
