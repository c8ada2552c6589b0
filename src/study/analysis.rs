//! What someone has worked out on the analysis board, with the steps that undo takes back.

use std::mem;

use mancala_tui::cpu::Solution;
use mancala_tui::engine::{Game, Side};

use super::best_line::{BestLine, Following};
use crate::game::{MoveTree, NodeId, SavedGame, Seats, pits_of};

/// Further back than this, undo only goes back along the line.
const MOST_STEPS: usize = 200;

#[derive(Clone)]
pub struct Study {
    tree: MoveTree,
    /// The game that it was opened from, unless a position was set up.
    pub opened_from: Option<Game>,
    /// The side at the bottom.
    pub viewer: Side,
    /// Whether it follows a game on the user's phone.
    pub is_from_phone: bool,
    /// The game whose players, result and tags it keeps.
    source: Option<SavedGame>,
    past: Vec<MoveTree>,
    future: Vec<MoveTree>,
    best: Option<BestLine>,
}

impl Study {
    pub fn new(tree: MoveTree) -> Self {
        Self {
            tree,
            opened_from: None,
            viewer: Side::South,
            is_from_phone: false,
            source: None,
            past: Vec::new(),
            future: Vec::new(),
            best: None,
        }
    }

    /// At the tree's cursor. If that game was studied before, it is the same study where it was
    /// left, with these lines added.
    pub fn of(tree: MoveTree, viewer: Side, earlier: &[Self]) -> Self {
        let game = tree.game();
        let known = earlier
            .iter()
            .find(|it| it.opened_from.as_ref() == Some(game) && it.tree.has_start_of(game));
        let mut study = known.cloned().unwrap_or_else(|| Self::new(tree.clone()));
        study.tree.merge(&tree);
        study.opened_from = Some(game.clone());
        study.viewer = viewer;
        study
    }

    /// The whole of a game with its side lines, at so many moves from its start.
    pub fn of_game(saved: SavedGame, moves: usize, viewer: Side, earlier: &[Self]) -> Self {
        let mut tree = saved.tree();
        tree.go_along(saved.moves()).expect("a game is the start of its own tree");
        let mut study = Self::of(tree, viewer, earlier);
        let shown = &saved.moves()[..moves.min(saved.moves().len())];
        study.tree.go_along(shown).expect("the tree has the game");
        study.source = Some(saved);
        study
    }

    /// Adds lines that were found elsewhere.
    pub fn add_lines(&mut self, lines: &MoveTree) {
        self.tree.merge(lines);
    }

    pub fn tree(&self) -> &MoveTree {
        &self.tree
    }

    pub fn game(&self) -> &Game {
        self.tree.game()
    }

    /// The whole of the line that the board is on.
    pub fn line(&self) -> Game {
        let mut tree = self.tree.clone();
        tree.go_to(tree.end_of_line(tree.cursor()));
        tree.game().clone()
    }

    /// Every line, with the main one as the game.
    pub fn saved(&self) -> SavedGame {
        let mut tree = self.tree.clone();
        tree.go_to(tree.end_of_line(NodeId::ROOT));
        let main = tree.game();
        let source = self.source.clone().filter(|source| source.game() == *main);
        let mut saved = source.unwrap_or_else(|| SavedGame::new(main, Seats::compass(), None));
        saved.annotate(tree);
        saved
    }

    /// Makes a change, as one step that undo takes back.
    fn step(&mut self, change: impl FnOnce(&mut MoveTree)) {
        let before = self.tree.clone();
        change(&mut self.tree);
        if before.game() == self.tree.game() && before == self.tree {
            return;
        }
        if self.past.len() == MOST_STEPS {
            self.past.remove(0);
        }
        self.past.push(before);
        self.future.clear();
    }

    /// A game with another start gets a tree of its own.
    pub fn go_on_to(&mut self, game: &Game) {
        self.step(|tree| {
            if tree.has_start_of(game) {
                tree.go_along(&pits_of(game.sowings())).expect("the moves of a game are legal");
            } else {
                *tree = MoveTree::of(game);
            }
        });
    }

    /// Goes to so many moves from the start along the board's line, or to its end.
    pub fn go_to_move(&mut self, count: usize) {
        let line = pits_of(self.line().sowings());
        let node = self.tree.find(&line[..count.min(line.len())]).unwrap_or(NodeId::ROOT);
        self.step(|tree| tree.go_to(node));
    }

    /// The place of the board's line among all the lines, and how many there are.
    pub fn line_number(&self) -> (usize, usize) {
        let ends = self.tree.line_ends();
        let own = self.tree.end_of_line(self.tree.cursor());
        (ends.iter().position(|&end| end == own).unwrap_or(0), ends.len())
    }

    /// Goes to the first move of its own in the next line.
    pub fn other_line(&mut self) {
        let (place, count) = self.line_number();
        let end = self.tree.line_ends()[(place + 1) % count];
        if let Some(first) = self.tree.start_of_branch(end) {
            self.step(|tree| tree.go_to(first));
        }
    }

    /// Drops the board's line from where it leaves another.
    pub fn drop_line(&mut self) {
        let end = self.tree.end_of_line(self.tree.cursor());
        if let Some(first) = self.tree.start_of_branch(end) {
            self.step(|tree| tree.remove(first));
        }
    }

    /// Before the first step come the game's own moves.
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty() || self.tree.cursor() != NodeId::ROOT
    }

    /// A move that is taken back stays in the tree, so that another one starts a side line.
    pub fn undo(&mut self) {
        let later = self.tree.clone();
        match self.past.pop() {
            Some(earlier) => {
                self.tree = earlier;
                self.tree.merge_moves(&later);
            }
            None => self.tree.back(),
        }
        self.future.push(later);
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty() || !self.tree.children(self.tree.cursor()).is_empty()
    }

    /// With nothing undone, it goes on along the line.
    pub fn redo(&mut self) {
        match self.future.pop() {
            Some(later) => self.past.push(mem::replace(&mut self.tree, later)),
            None => self.go_to_move(self.game().sowings().len() + 1),
        }
    }

    pub fn learn(&mut self, solution: &Solution) {
        BestLine::learn(&mut self.best, self.tree.game(), solution, self.is_from_phone);
    }

    /// The best line, while the board is on it.
    pub fn best_line(&self) -> Option<Following<'_>> {
        self.best.as_ref()?.at(self.game())
    }
}
