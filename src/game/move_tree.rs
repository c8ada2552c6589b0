//! Lines of play from one start, with what is said about their moves.
//!
//! A move gets into the tree only by being played at the cursor, so every line is legal.

use std::{iter, mem};

use mancala_tui::engine::{Error, Game, Pit};

use super::annotation::Annotation;
use super::outcome::pits_of;

/// Names a move in one tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    /// The start, before any move.
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Debug, Default)]
struct Node {
    /// The move before this one, and this one's pit. The root and a move that was cut have none.
    origin: Option<(NodeId, Pit)>,
    /// The main reply comes first.
    children: Vec<NodeId>,
    annotation: Annotation,
}

/// A move and all that follows it, out of its tree.
pub struct Branch {
    /// The moves from the start that lead to it.
    trunk: Vec<Pit>,
    /// The place of the line's first move among the alternatives.
    rank: usize,
    /// In the order of [`MoveTree::walk`], each with how many of them come before it in its line.
    moves: Vec<(usize, Pit, Annotation)>,
}

#[derive(Clone, Debug)]
pub struct MoveTree {
    nodes: Vec<Node>,
    cursor: NodeId,
    /// Played as far as the cursor.
    game: Game,
}

impl MoveTree {
    /// With the game as its main line, and the cursor at the end of that.
    pub fn of(game: &Game) -> Self {
        let mut tree =
            Self { nodes: vec![Node::default()], cursor: NodeId::ROOT, game: game.up_to(0) };
        tree.play_all(&pits_of(game.sowings())).expect("the moves of a game are legal");
        tree
    }

    /// The game as it stands at the cursor.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn cursor(&self) -> NodeId {
        self.cursor
    }

    pub fn has_start_of(&self, game: &Game) -> bool {
        self.game.starts_as(game)
    }

    pub fn contains(&self, node: NodeId) -> bool {
        node == NodeId::ROOT || self.nodes.get(node.0).is_some_and(|it| it.origin.is_some())
    }

    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.0].children
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.0].origin.map(|(parent, _)| parent)
    }

    pub fn pit(&self, node: NodeId) -> Option<Pit> {
        self.nodes[node.0].origin.map(|(_, pit)| pit)
    }

    pub fn annotation(&self, node: NodeId) -> &Annotation {
        &self.nodes[node.0].annotation
    }

    /// Of the move at the cursor.
    pub fn annotation_mut(&mut self) -> &mut Annotation {
        &mut self.nodes[self.cursor.0].annotation
    }

    pub fn child(&self, node: NodeId, pit: Pit) -> Option<NodeId> {
        self.children(node).iter().copied().find(|&child| self.pit(child) == Some(pit))
    }

    /// Where these moves from the start lead, if the tree has them.
    pub fn find(&self, moves: &[Pit]) -> Option<NodeId> {
        moves.iter().try_fold(NodeId::ROOT, |node, &pit| self.child(node, pit))
    }

    /// The moves from the start up to this one.
    pub fn moves_to(&self, node: NodeId) -> Vec<Pit> {
        let mut moves: Vec<Pit> = self.ancestry(node).filter_map(|it| self.pit(it)).collect();
        moves.reverse();
        moves
    }

    /// The moves after one, up to a later one in its line.
    pub fn path(&self, start: NodeId, end: NodeId) -> Vec<NodeId> {
        let mut path = Vec::from_iter(self.ancestry(end).take_while(|&node| node != start));
        path.reverse();
        path
    }

    /// This move and those before it, back to the root.
    fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(node), |&node| self.parent(node))
    }

    /// The last move of the line that goes on from this one by main replies.
    pub fn end_of_line(&self, mut node: NodeId) -> NodeId {
        while let Some(&main) = self.children(node).first() {
            node = main;
        }
        node
    }

    /// Every node, each before its replies, and a main line before its side lines.
    pub fn walk(&self) -> impl Iterator<Item = NodeId> {
        self.walk_from(NodeId::ROOT)
    }

    pub fn walk_from(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![first];
        iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(self.children(node).iter().rev());
            Some(node)
        })
    }

    /// The last move of each line, from the main one.
    pub fn line_ends(&self) -> Vec<NodeId> {
        self.line_ends_after(NodeId::ROOT)
    }

    /// The same of the lines that go through a move.
    pub fn line_ends_after(&self, first: NodeId) -> Vec<NodeId> {
        self.walk_from(first).filter(|&node| self.children(node).is_empty()).collect()
    }

    /// The latest move up to this one that has an alternative.
    pub fn start_of_branch(&self, node: NodeId) -> Option<NodeId> {
        let has_alternative =
            |&node: &NodeId| self.parent(node).is_some_and(|it| self.children(it).len() > 1);
        self.ancestry(node).find(has_alternative)
    }

    /// The latest move up to this one that is not the main reply to the move before it.
    pub fn start_of_side_line(&self, node: NodeId) -> Option<NodeId> {
        let is_aside =
            |&node: &NodeId| self.parent(node).is_some_and(|it| self.children(it)[0] != node);
        self.ancestry(node).find(is_aside)
    }

    /// Gives the move at the cursor this place among its alternatives, where 0 is the main reply.
    /// Returns the place that it had.
    pub fn set_rank(&mut self, rank: usize) -> usize {
        let Some(parent) = self.parent(self.cursor) else { return 0 };
        let siblings = &mut self.nodes[parent.0].children;
        let old = siblings.iter().position(|&it| it == self.cursor).expect("it is their child");
        siblings.remove(old);
        siblings.insert(rank.min(siblings.len()), self.cursor);
        old
    }

    /// Moves the cursor on. A move that the tree lacks becomes the last of the alternatives.
    pub fn play(&mut self, pit: Pit) -> Result<(), Error> {
        self.game.play(pit)?;
        self.cursor = match self.child(self.cursor, pit) {
            Some(known) => known,
            None => self.add_child(pit),
        };
        Ok(())
    }

    fn add_child(&mut self, pit: Pit) -> NodeId {
        let child = NodeId(self.nodes.len());
        self.nodes.push(Node { origin: Some((self.cursor, pit)), ..Node::default() });
        self.nodes[self.cursor.0].children.push(child);
        child
    }

    /// Stops at the first move that is illegal.
    pub fn play_all(&mut self, moves: &[Pit]) -> Result<(), Error> {
        moves.iter().try_for_each(|&pit| self.play(pit))
    }

    /// Adds as much of a line from the cursor as is legal. The cursor stays where it is.
    pub fn add_line(&mut self, moves: &[Pit]) {
        let cursor = self.cursor;
        let _ = self.play_all(moves);
        self.go_to(cursor);
    }

    /// Moves the cursor back, unless it is at the start.
    pub fn back(&mut self) {
        self.game.undo();
        self.cursor = self.parent(self.cursor).unwrap_or(NodeId::ROOT);
    }

    pub fn go_to(&mut self, node: NodeId) {
        self.go_along(&self.moves_to(node)).expect("the tree holds only legal moves");
    }

    /// Takes the cursor to the end of these moves from the start, and adds any that are new.
    pub fn go_along(&mut self, moves: &[Pit]) -> Result<(), Error> {
        let played = self.game.sowings().iter().map(|sowing| sowing.pit);
        let shared = played.zip(moves).take_while(|(own, other)| own == *other).count();
        while self.game.sowings().len() > shared {
            self.back();
        }
        self.play_all(&moves[shared..])
    }

    /// Adds the lines of a tree with the same start, without their annotations.
    pub fn merge(&mut self, other: &Self) {
        let cursor = self.cursor;
        for end in other.line_ends() {
            self.go_along(&other.moves_to(end)).expect("the other tree has the same start");
        }
        self.go_to(cursor);
    }

    /// Takes out the move at the cursor and all that follows it. The cursor goes back a move.
    pub fn cut(&mut self) -> Branch {
        let first = self.cursor;
        let rank = self.set_rank(usize::MAX);
        self.back();
        let mut moves = Vec::new();
        let mut waiting = Vec::from_iter(self.parent(first).map(|_| (0, first)));
        self.nodes[self.cursor.0].children.retain(|&child| child != first);
        while let Some((depth, node)) = waiting.pop() {
            let Node { origin, children, annotation } = mem::take(&mut self.nodes[node.0]);
            moves.extend(origin.map(|(_, pit)| (depth, pit, annotation)));
            waiting.extend(children.into_iter().rev().map(|child| (depth + 1, child)));
        }
        Branch { trunk: pits_of(self.game.sowings()), rank, moves }
    }

    /// Puts a branch back where it was cut, and leaves the cursor at its first move.
    pub fn graft(&mut self, Branch { trunk, rank, moves }: Branch) {
        self.go_along(&trunk).expect("the branch came from this tree");
        let mut first = None;
        for (depth, pit, annotation) in moves {
            while self.game.sowings().len() > trunk.len() + depth {
                self.back();
            }
            self.play(pit).expect("the branch came from this tree");
            *self.annotation_mut() = annotation;
            first.get_or_insert(self.cursor);
        }
        if let Some(first) = first {
            self.go_to(first);
            self.set_rank(rank);
        }
    }

    /// Makes these moves from the start the main line.
    pub fn make_main(&mut self, moves: &[Pit]) -> Result<(), Error> {
        self.go_to(NodeId::ROOT);
        for &pit in moves {
            self.play(pit)?;
            self.set_rank(0);
        }
        Ok(())
    }
}

/// Two trees are equal if they have the same lines in the same order, wherever their cursors are.
impl PartialEq for MoveTree {
    fn eq(&self, other: &Self) -> bool {
        let is_alike = |(own, theirs): (NodeId, NodeId)| {
            self.pit(own) == other.pit(theirs)
                && self.children(own).len() == other.children(theirs).len()
                && self.annotation(own) == other.annotation(theirs)
        };
        self.has_start_of(&other.game) && self.walk().zip(other.walk()).all(is_alike)
    }
}

#[cfg(test)]
mod tests {
    use mancala_tui::engine::{Rules, Variant, parse_moves};

    use super::*;

    fn tree(lines: &[&str]) -> MoveTree {
        let mut tree = MoveTree::of(&Game::new(Rules::default(), Variant::Kalah.start()));
        for line in lines {
            tree.add_line(&parse_moves(line).unwrap());
        }
        tree
    }

    fn lines(tree: &MoveTree) -> Vec<String> {
        let digits = |end| tree.moves_to(end).iter().map(Pit::to_string).collect();
        tree.line_ends().into_iter().map(digits).collect()
    }

    #[test]
    fn a_line_is_kept_only_as_far_as_it_is_legal() {
        assert_eq!(lines(&tree(&["3 3 1", "1 1 2 1 3"])), ["3", "112"]);
    }

    #[test]
    fn a_merge_adds_lines_after_those_that_were_there_and_leaves_the_cursor() {
        let mut own = tree(&["1 2", "2"]);
        own.go_along(&parse_moves("2").unwrap()).unwrap();
        own.merge(&tree(&["1 1", "1 2 3"]));
        assert_eq!(lines(&own), ["123", "11", "2"]);
        assert_eq!(own.game().notation(), "2");
    }

    #[test]
    fn a_move_that_is_cut_takes_its_replies_with_it_and_is_grafted_back_in_its_place() {
        let mut own = tree(&["1 2 3", "1 2 4", "1 1"]);
        own.go_along(&parse_moves("1 2 4").unwrap()).unwrap();
        own.annotation_mut().after = "deep".into();
        let whole = own.clone();
        own.back();
        let branch = own.cut();
        assert_eq!(own, tree(&["1 1"]));
        assert_eq!(own.game().notation(), "1");
        own.graft(branch);
        assert_eq!(own, whole);
    }
}
