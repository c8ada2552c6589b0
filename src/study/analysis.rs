//! What someone has worked out on the analysis board, with the changes that undo takes back.

use mancala_tui::cpu::Solution;
use mancala_tui::engine::{Game, Pit};

use super::best_line::{BestLine, Following};
use super::sheet::{Edit, Revision, Sheet};
use crate::game::{Annotation, MoveTree, NodeId, SavedGame, pits_of};

/// One step of undo or redo. It holds only what differs, so its cost follows the edit.
struct Change {
    sheet: usize,
    edit: Option<Edit>,
    /// Where the board stands afterwards.
    moves: Vec<Pit>,
}

pub struct Study {
    /// One for each start that was set up.
    sheets: Vec<Sheet>,
    open: usize,
    past: Vec<Change>,
    future: Vec<Change>,
    best: Option<BestLine>,
}

impl Study {
    /// At the tree's cursor.
    pub fn new(tree: MoveTree) -> Self {
        Self::of_sheet(Sheet::new(tree))
    }

    /// A game with its side lines, or a study that was saved. It stands at the game's end.
    pub fn of_game(saved: &SavedGame) -> Self {
        Self::of_sheet(Sheet::of_game(saved))
    }

    fn of_sheet(sheet: Sheet) -> Self {
        Self { sheets: vec![sheet], open: 0, past: Vec::new(), future: Vec::new(), best: None }
    }

    fn sheet(&self) -> &Sheet {
        &self.sheets[self.open]
    }

    /// Whether its first sheet has that game's start.
    pub fn began_as(&self, game: &Game) -> bool {
        self.sheets[0].tree.has_start_of(game)
    }

    /// Adds lines to its first sheet. They were found elsewhere, and are no work of the player's.
    pub fn add_lines(&mut self, lines: &MoveTree) {
        self.sheets[0].tree.merge(lines);
        self.sheets[0].revision = Revision::default();
    }

    /// Goes to these moves on its first sheet.
    pub fn return_to(&mut self, moves: &[Pit]) {
        if self.open == 0 {
            self.sheets[0].go_along(moves);
        } else {
            self.change(Change { sheet: 0, edit: None, moves: moves.into() });
        }
    }

    pub fn tree(&self) -> &MoveTree {
        &self.sheet().tree
    }

    pub fn game(&self) -> &Game {
        self.tree().game()
    }

    pub fn title(&self) -> &str {
        &self.sheet().title
    }

    /// Each start that is set up begins a study of its own, with the next number.
    pub fn number(&self) -> usize {
        self.open
    }

    pub fn is_worked_on(&self) -> bool {
        self.sheet().is_worked_on
    }

    pub fn revision(&self) -> &Revision {
        &self.sheet().revision
    }

    /// Of the move that the board stands after.
    pub fn annotation(&self) -> &Annotation {
        self.tree().annotation(self.tree().cursor())
    }

    pub fn saved(&self) -> SavedGame {
        self.sheet().saved()
    }

    /// The game that it began with, with the study's lines and comments.
    pub fn annotated_source(&self) -> Option<SavedGame> {
        self.sheet().annotated_source()
    }

    fn moves(&self) -> Vec<Pit> {
        pits_of(self.game().sowings())
    }

    /// Returns the change that takes it back. A move that is taken back stays in the tree, so that
    /// another one starts a side line.
    fn apply(&mut self, Change { sheet, edit, moves }: Change) -> Change {
        let back = Change { sheet: self.open, edit: None, moves: self.moves() };
        self.open = sheet;
        let sheet = &mut self.sheets[sheet];
        let edit = edit.map(|edit| sheet.apply(edit));
        let has_new_moves = sheet.go_along(&moves);
        sheet.is_worked_on |= has_new_moves;
        Change { edit, ..back }
    }

    fn change(&mut self, change: Change) {
        let back = self.apply(change);
        self.past.push(back);
        self.future.clear();
    }

    /// The board stays where it is.
    fn edit(&mut self, edit: Edit) {
        self.change(Change { sheet: self.open, edit: Some(edit), moves: self.moves() });
    }

    /// Plays as far as a game that has the same start.
    pub fn play_to(&mut self, game: &Game) {
        self.change(Change { sheet: self.open, edit: None, moves: pits_of(game.sowings()) });
    }

    /// Begins another study, unless the board stands there already.
    pub fn start_from(&mut self, start: &Game) {
        if start.ruleset() != self.game().ruleset() || start.position() != self.game().position() {
            self.begin(Sheet::new(MoveTree::of(start)));
        }
    }

    /// Begins another study, of this game.
    pub fn start_with(&mut self, saved: &SavedGame) {
        self.begin(Sheet::of_game(saved));
    }

    fn begin(&mut self, sheet: Sheet) {
        let moves = pits_of(sheet.tree.game().sowings());
        self.sheets.push(sheet);
        self.change(Change { sheet: self.sheets.len() - 1, edit: None, moves });
    }

    pub fn rename(&mut self, title: String) {
        if title != self.title() {
            self.edit(Edit::Title(title));
        }
    }

    /// Of the move that the board stands after.
    pub fn annotate(&mut self, annotation: Annotation) {
        if annotation != *self.annotation() {
            self.edit(Edit::Annotate(self.moves(), annotation));
        }
    }

    /// The first move of the side line that the board is on, unless it is on the main line.
    pub fn side_line(&self) -> Option<NodeId> {
        self.tree().start_of_side_line(self.tree().cursor())
    }

    /// The side line changes places with the line that it leaves.
    pub fn promote(&mut self) {
        if let Some(first) = self.side_line() {
            self.edit(Edit::Rank(self.tree().moves_to(first), 0));
        }
    }

    /// Drops the side line, or the main line from the board's move on. Returns how many moves went.
    pub fn drop_line(&mut self) -> usize {
        let first = self.side_line().unwrap_or(self.tree().cursor());
        let count = self.tree().walk_from(first).count();
        let line = self.tree().moves_to(first);
        let Some((_, before)) = line.split_last() else { return 0 };
        let moves = before.to_vec();
        self.change(Change { sheet: self.open, edit: Some(Edit::Cut(line)), moves });
        count
    }

    pub fn go_to(&mut self, node: NodeId) {
        // A click may come after the move that it was aimed at has gone.
        if self.tree().contains(node) {
            self.sheets[self.open].tree.go_to(node);
        }
    }

    /// Goes so many moves along the board's line, or as far as it can.
    pub fn walk(&mut self, moves: isize) {
        let tree = self.tree();
        let line = tree.path(NodeId::ROOT, tree.end_of_line(tree.cursor()));
        let count = self.game().sowings().len().saturating_add_signed(moves).min(line.len());
        self.go_to(line[..count].last().copied().unwrap_or(NodeId::ROOT));
    }

    /// The place of the board's line among all the lines, and how many there are.
    pub fn line_number(&self) -> (usize, usize) {
        let ends = self.tree().line_ends();
        let own = self.tree().end_of_line(self.tree().cursor());
        (ends.iter().position(|&end| end == own).unwrap_or(0), ends.len())
    }

    /// Goes to the first move of its own in the next line.
    pub fn other_line(&mut self) {
        let (place, count) = self.line_number();
        let end = self.tree().line_ends()[(place + 1) % count];
        if let Some(first) = self.tree().start_of_branch(end) {
            self.go_to(first);
        }
    }

    /// Before the first change come the game's own moves.
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty() || self.tree().cursor() != NodeId::ROOT
    }

    pub fn undo(&mut self) {
        let Some(earlier) = self.past.pop() else { return self.walk(-1) };
        let back = self.apply(earlier);
        self.future.push(back);
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty() || !self.tree().children(self.tree().cursor()).is_empty()
    }

    /// With nothing undone, it goes on along the line.
    pub fn redo(&mut self) {
        let Some(later) = self.future.pop() else { return self.walk(1) };
        let back = self.apply(later);
        self.past.push(back);
    }

    pub fn learn(&mut self, solution: &Solution) {
        BestLine::learn(&mut self.best, self.sheets[self.open].tree.game(), solution);
    }

    /// The best line, while the board is on it.
    pub fn best_line(&self) -> Option<Following<'_>> {
        self.best.as_ref()?.at(self.game())
    }
}
