//! A tree of moves in reading order, with each side line set in under the move that it replaces.

use mancala_tui::engine::{Game, Side};

use crate::game::{MoveTree, NodeId};
use crate::words::{Names, club_notation};

/// A stretch of one line.
pub struct Passage {
    /// The main line's is 0.
    pub depth: usize,
    pub starts_line: bool,
    pub pieces: Vec<Piece>,
}

pub enum Piece {
    Move {
        node: NodeId,
        side: Side,
        /// With its full stop, where a reader needs it.
        number: Option<String>,
        /// With its marks.
        text: String,
        /// Whether it goes on with the turn of the piece before.
        is_joined: bool,
    },
    Comment(NodeId, String),
}

pub fn outline(tree: &MoveTree, names: &Names) -> Vec<Passage> {
    let mut outline = Outline { tree, names, passages: Vec::new() };
    outline.begin(0, true);
    outline.comment(NodeId::ROOT, &tree.annotation(NodeId::ROOT).after);
    if let Some(&first) = tree.children(NodeId::ROOT).first() {
        outline.line(tree.game().up_to(0), first, 0);
    }
    outline.passages.retain(|passage| !passage.pieces.is_empty());
    outline.passages
}

struct Outline<'a> {
    tree: &'a MoveTree,
    names: &'a Names,
    passages: Vec<Passage>,
}

impl Outline<'_> {
    fn begin(&mut self, depth: usize, starts_line: bool) {
        self.passages.push(Passage { depth, starts_line, pieces: Vec::new() });
    }

    fn pieces(&mut self) -> &mut Vec<Piece> {
        &mut self.passages.last_mut().expect("one has begun").pieces
    }

    fn comment(&mut self, node: NodeId, text: &str) {
        if !text.is_empty() {
            self.pieces().push(Piece::Comment(node, text.into()));
        }
    }

    /// `game` stands before the first move.
    fn line(&mut self, mut game: Game, first: NodeId, depth: usize) {
        let tree = self.tree;
        let mut next = Some(first);
        while let Some(node) = next {
            let siblings = tree.children(tree.parent(node).expect("a move follows something"));
            let alternatives = if siblings[0] == node { &siblings[1..] } else { &[] };
            let before = (!alternatives.is_empty()).then(|| game.clone());
            self.add_move(&mut game, node);
            if let Some(before) = before {
                for &alternative in alternatives {
                    self.begin(depth + 1, true);
                    self.line(before.clone(), alternative, depth + 1);
                }
                self.begin(depth, false);
            }
            next = tree.children(node).first().copied();
        }
    }

    fn add_move(&mut self, game: &mut Game, node: NodeId) {
        let annotation = self.tree.annotation(node);
        self.comment(node, &annotation.before);
        let follows_move = matches!(self.pieces().last(), Some(Piece::Move { .. }));
        let is_joined = follows_move && game.sowings().last().is_some_and(|last| last.goes_again());
        let number = club_notation::number(game.sowings());
        let sowing = game.play(self.tree.pit(node).expect("it is a move")).expect("it is legal");
        let number = match sowing.side {
            Side::South if !is_joined => Some(format!("{number}.")),
            Side::North if !follows_move => Some(format!("{number}…")),
            _ => None,
        };
        let text = self.names.written(sowing) + &annotation.shown_marks();
        self.pieces().push(Piece::Move { node, side: sowing.side, number, text, is_joined });
        self.comment(node, &annotation.after);
    }
}
