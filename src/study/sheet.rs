//! All that is worked out from one start, and how it is saved.

use std::mem;
use std::rc::Rc;

use mancala_tui::engine::Pit;

use crate::game::{Annotation, Branch, MoveTree, NodeId, Origin, SavedGame, Seats, describe};
use crate::records;

/// Tells one state of a sheet from every other state of any sheet, without a look at its moves.
#[derive(Clone, Default)]
pub struct Revision(Rc<()>);

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// Each but the title is at the end of these moves from the start.
pub enum Edit {
    Title(String),
    Annotate(Vec<Pit>, Annotation),
    /// Gives the move this place among its alternatives.
    Rank(Vec<Pit>, usize),
    Cut(Vec<Pit>),
    Graft(Branch),
}

pub struct Sheet {
    pub tree: MoveTree,
    pub title: String,
    /// The game whose players, result and tags it keeps.
    source: Option<SavedGame>,
    /// Until then it has only been looked at.
    pub is_worked_on: bool,
    pub revision: Revision,
}

impl Sheet {
    pub fn new(tree: MoveTree) -> Self {
        let game = describe(tree.game().ruleset().variant());
        let is_usual = *tree.game().start() == game.variant.start();
        let title = format!("{} {}", game.title, if is_usual { "opening" } else { "position" });
        Self { tree, title, source: None, is_worked_on: false, revision: Revision::default() }
    }

    /// A game with its side lines, or a study that was saved. It stands at the game's end.
    pub fn of_game(saved: &SavedGame) -> Self {
        let title = match saved.title() {
            Some(title) => title.into(),
            None if saved.has_real_names() => saved.seats.names().join(" v "),
            None => format!("A game of {}", describe(saved.ruleset.variant()).title),
        };
        let mut sheet = Self { title, source: Some(saved.clone()), ..Self::new(saved.tree()) };
        sheet.go_along(saved.moves());
        sheet
    }

    /// Returns whether any of the moves were new.
    pub fn go_along(&mut self, moves: &[Pit]) -> bool {
        let is_new = self.tree.find(moves).is_none();
        self.tree.go_along(moves).expect("the moves of a game are legal");
        if is_new {
            self.revision = Revision::default();
        }
        is_new
    }

    /// Returns the edit that takes it back.
    pub fn apply(&mut self, edit: Edit) -> Edit {
        self.is_worked_on = true;
        self.revision = Revision::default();
        match edit {
            Edit::Title(title) => Edit::Title(mem::replace(&mut self.title, title)),
            Edit::Annotate(moves, annotation) => {
                self.go_along(&moves);
                Edit::Annotate(moves, mem::replace(self.tree.annotation_mut(), annotation))
            }
            Edit::Rank(moves, rank) => {
                self.go_along(&moves);
                Edit::Rank(moves, self.tree.set_rank(rank))
            }
            Edit::Cut(moves) => {
                self.go_along(&moves);
                Edit::Graft(self.tree.cut())
            }
            Edit::Graft(branch) => {
                self.tree.graft(branch);
                Edit::Cut(self.tree.moves_to(self.tree.cursor()))
            }
        }
    }

    /// As a study. Its game is the main line, or the source's own if that has a result and leads
    /// the main line. In a side line, the source's last move carries its result as a comment.
    pub fn saved(&self) -> SavedGame {
        let source = self.source.as_ref();
        let mut tree = self.tree.clone();
        let mut tags = source.and_then(SavedGame::tags).cloned().unwrap_or_default();
        let mut moves = tree.moves_to(tree.end_of_line(NodeId::ROOT));
        let mut early_end = None;
        match source.filter(|it| it.outcome().is_some()) {
            Some(finished) if moves.starts_with(finished.moves()) => {
                moves = finished.moves().into();
                early_end = finished.early_end;
            }
            Some(finished) => records::move_ending_to_a_comment(finished, &mut tags, &mut tree),
            None => {}
        }
        tree.go_along(&moves).expect("the tree has these moves");
        let seats = source.map_or_else(Seats::compass, |it| Seats::people(it.seats.names()));
        let mut saved = SavedGame::new(tree.game(), seats, early_end);
        saved.origin = Origin::Study { title: self.title.clone(), tags: tags.into() };
        saved.annotate(tree);
        saved
    }

    /// The source with these lines and comments. Its own moves and result stay as they were played.
    pub fn annotated_source(&self) -> Option<SavedGame> {
        let mut source = self.source.clone()?;
        let mut tree = self.tree.clone();
        tree.make_main(source.moves()).expect("the moves of a game are legal");
        source.annotate(tree);
        Some(source)
    }
}
