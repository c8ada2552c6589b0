//! What someone has worked out on the analysis board, with the changes that undo takes back.

use std::mem;
use std::sync::Arc;

use mancala_tui::cpu::Solution;
use mancala_tui::engine::Game;

use super::best_line::{BestLine, Following};
use crate::game::{Annotation, MoveTree, NodeId, Origin, Ruleset, SavedGame, Seats, Tags, pits_of};
use crate::records;

/// Further back than this, undo only goes back along the line.
const MOST_CHANGES: usize = 200;

/// All that is worked out from one start.
#[derive(Clone)]
struct Sheet {
    /// Tells it from those of other starts.
    number: usize,
    tree: MoveTree,
    title: String,
    /// The game whose players, result and tags it keeps.
    source: Option<Arc<SavedGame>>,
    /// Until then it has only been looked at.
    is_worked_on: bool,
}

impl Sheet {
    fn new(number: usize, tree: MoveTree) -> Self {
        let game = Ruleset::of(tree.game()).description();
        let is_usual = *tree.game().start() == game.variant.start();
        let title = format!("{} {}", game.title, if is_usual { "opening" } else { "position" });
        Self { number, tree, title, source: None, is_worked_on: false }
    }
}

#[derive(Clone)]
pub struct Study {
    sheet: Sheet,
    sheets_begun: usize,
    past: Vec<Sheet>,
    future: Vec<Sheet>,
    best: Option<BestLine>,
}

impl Study {
    /// At the tree's cursor.
    pub fn new(tree: MoveTree) -> Self {
        let sheet = Sheet::new(0, tree);
        Self { sheet, sheets_begun: 1, past: Vec::new(), future: Vec::new(), best: None }
    }

    /// A game with its side lines, or a study that was saved. It stands at the game's end.
    pub fn of_game(saved: &SavedGame) -> Self {
        let mut tree = saved.tree();
        tree.go_along(saved.moves()).expect("a game is the start of its own tree");
        let mut study = Self::new(tree);
        if let Some(title) = saved.title() {
            study.sheet.title = title.into();
        } else if saved.has_real_names() {
            study.sheet.title = saved.seats.names().join(" v ");
        } else {
            study.sheet.title = format!("A game of {}", saved.ruleset.description().title);
        }
        study.sheet.source = Some(saved.clone().into());
        study
    }

    /// Adds lines that were found elsewhere, which is no work of the player's.
    pub fn add_lines(&mut self, lines: &MoveTree) {
        self.sheet.tree.merge(lines);
    }

    pub fn tree(&self) -> &MoveTree {
        &self.sheet.tree
    }

    pub fn game(&self) -> &Game {
        self.tree().game()
    }

    pub fn title(&self) -> &str {
        &self.sheet.title
    }

    /// Each start that is set up begins a study of its own, with the next number.
    pub fn number(&self) -> usize {
        self.sheet.number
    }

    pub fn is_worked_on(&self) -> bool {
        self.sheet.is_worked_on
    }

    /// Of the move that the board stands after.
    pub fn annotation(&self) -> &Annotation {
        self.tree().annotation(self.tree().cursor())
    }

    pub fn saved(&self) -> SavedGame {
        self.saved_as(|tags| Origin::Study { title: self.title().into(), tags })
    }

    /// The same as an imported game.
    pub fn as_record(&self) -> SavedGame {
        self.saved_as(|tags| Origin::Imported { tags })
    }

    /// Its game is the main line, or the source's own if that has a result and leads the main line.
    fn saved_as(&self, origin: impl FnOnce(Arc<Tags>) -> Origin) -> SavedGame {
        let source = self.sheet.source.as_deref();
        let mut tree = self.tree().clone();
        let main = tree.moves_to(tree.end_of_line(NodeId::ROOT));
        let finished = source.filter(|it| it.outcome().is_some() && main.starts_with(it.moves()));
        tree.go_along(finished.map_or(&main, SavedGame::moves)).expect("the tree has these moves");
        let seats = source.map_or_else(Seats::compass, |it| Seats::people(it.seats.names()));
        let mut saved = SavedGame::new(tree.game(), seats, finished.and_then(|it| it.early_end));
        let mut tags = source.and_then(SavedGame::tags).cloned().unwrap_or_default();
        if finished.is_none() {
            records::forget_ending(&mut tags);
        }
        saved.origin = origin(tags.into());
        saved.annotate(tree);
        saved
    }

    /// Makes a change, which undo takes back.
    fn change(&mut self, change: impl FnOnce(&mut Sheet)) {
        let before = self.sheet.clone();
        change(&mut self.sheet);
        let is_same = before.tree == self.sheet.tree && before.title == self.sheet.title;
        if is_same && before.tree.game() == self.game() {
            return;
        }
        self.sheet.is_worked_on |= !is_same && before.number == self.sheet.number;
        if self.past.len() == MOST_CHANGES {
            self.past.remove(0);
        }
        self.past.push(before);
        self.future.clear();
    }

    /// Plays as far as a game that has the same start.
    pub fn play_to(&mut self, game: &Game) {
        let moves = pits_of(game.sowings());
        self.change(|sheet| sheet.tree.go_along(&moves).expect("the moves of a game are legal"));
    }

    /// Begins another study, unless the board stands there already.
    pub fn start_from(&mut self, start: &Game) {
        if start.rules() == self.game().rules() && start.position() == self.game().position() {
            return;
        }
        let fresh = Sheet::new(self.sheets_begun, MoveTree::of(start));
        self.sheets_begun += 1;
        self.change(|sheet| *sheet = fresh);
    }

    pub fn rename(&mut self, title: String) {
        self.change(|sheet| sheet.title = title);
    }

    /// Of the move that the board stands after.
    pub fn annotate(&mut self, annotation: Annotation) {
        self.change(|sheet| *sheet.tree.annotation_mut() = annotation);
    }

    /// The first move of the side line that the board is on, unless it is on the main line.
    pub fn side_line(&self) -> Option<NodeId> {
        self.tree().start_of_side_line(self.tree().cursor())
    }

    /// The side line changes places with the line that it leaves.
    pub fn promote(&mut self) {
        if let Some(first) = self.side_line() {
            self.change(|sheet| sheet.tree.promote(first));
        }
    }

    /// Drops the side line, or the main line from the board's move on. Returns how many moves went.
    pub fn drop_line(&mut self) -> usize {
        let first = self.side_line().unwrap_or(self.tree().cursor());
        let count = self.tree().walk().count();
        self.change(|sheet| sheet.tree.remove(first));
        count - self.tree().walk().count()
    }

    pub fn go_to(&mut self, node: NodeId) {
        // A click may come after the move that it was aimed at has gone.
        if self.tree().contains(node) {
            self.sheet.tree.go_to(node);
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

    /// A move that is taken back stays in the tree, so that another one starts a side line.
    pub fn undo(&mut self) {
        let Some(earlier) = self.past.pop() else { return self.walk(-1) };
        let later = self.replace_sheet(earlier);
        if later.number == self.sheet.number {
            self.sheet.tree.merge_moves(&later.tree);
        }
        self.future.push(later);
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty() || !self.tree().children(self.tree().cursor()).is_empty()
    }

    /// With nothing undone, it goes on along the line.
    pub fn redo(&mut self) {
        let Some(later) = self.future.pop() else { return self.walk(1) };
        let earlier = self.replace_sheet(later);
        self.past.push(earlier);
    }

    fn replace_sheet(&mut self, mut other: Sheet) -> Sheet {
        other.is_worked_on |= other.number == self.sheet.number && self.sheet.is_worked_on;
        mem::replace(&mut self.sheet, other)
    }

    pub fn learn(&mut self, solution: &Solution) {
        BestLine::learn(&mut self.best, self.sheet.tree.game(), solution);
    }

    /// The best line, while the board is on it.
    pub fn best_line(&self) -> Option<Following<'_>> {
        self.best.as_ref()?.at(self.game())
    }
}
