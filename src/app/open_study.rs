//! A study that is on the analysis board, or was: how it is seen, and the files that it is in.

use std::collections::HashMap;

use mancala_tui::engine::{Game, Side};

use super::context::Context;
use super::disk::{Autosave, Disk};
use super::events::GameId;
use crate::game::{MoveTree, SavedGame};
use crate::storage::Entry;
use crate::study::Study;

#[derive(Clone)]
pub struct OpenStudy {
    pub study: Study,
    /// The side at the bottom.
    pub viewer: Side,
    /// The imported game that it began with, which the player may save it over.
    record: Option<GameId>,
    /// The game that it was opened from, unless it was set up or saved.
    opened_from: Option<Game>,
    /// By the study's number, since undo can go back to an earlier start.
    files: HashMap<usize, Autosave>,
}

impl OpenStudy {
    pub fn new(study: Study) -> Self {
        Self { study, viewer: Side::South, record: None, opened_from: None, files: HashMap::new() }
    }

    /// At its start.
    pub fn saved(Entry { saved, file, .. }: Entry, disk: &mut Disk) -> Self {
        let mut open = Self::new(Study::of_game(&saved));
        open.study.walk(isize::MIN);
        let autosave = Autosave::of(disk.new_id(Some(file)), open.study.saved());
        open.files.insert(open.study.number(), autosave);
        open
    }

    /// At the tree's cursor.
    pub fn of_tree(tree: MoveTree, viewer: Side, context: &Context) -> Self {
        Self::taken_up(Study::new(tree), viewer, context)
    }

    /// At so many moves from its start.
    pub fn of_game(
        saved: &SavedGame,
        moves: usize,
        record: Option<GameId>,
        context: &Context,
    ) -> Self {
        let mut open = Self::taken_up(Study::of_game(saved), saved.seats.viewer(), context);
        let shown = open.study.tree().find(&saved.moves()[..moves]);
        open.study.go_to(shown.expect("the tree has the game"));
        open.record = record;
        open
    }

    /// If that game was studied last, it is the same study where it was left, with any new lines.
    fn taken_up(study: Study, viewer: Side, context: &Context) -> Self {
        let game = study.game().clone();
        let is_same = |it: &&Self| {
            it.opened_from.as_ref() == Some(&game) && it.study.tree().has_start_of(&game)
        };
        let open = match context.studies.iter().find(is_same).cloned() {
            Some(mut earlier) => {
                earlier.study.add_lines(study.tree());
                earlier
            }
            None => Self::new(study),
        };
        Self { viewer, opened_from: Some(game), ..open }
    }

    /// The one that the menu goes back to.
    pub fn left_at_the_menu(context: &Context) -> Option<Self> {
        context.studies.iter().find(|it| it.opened_from.is_none()).cloned()
    }

    /// Keeps it with its undo, in place of the last one that was opened the same way.
    pub fn set_aside(&self, context: &mut Context) {
        context.studies.retain(|it| it.opened_from.is_some() != self.opened_from.is_some());
        context.studies.push(self.clone());
    }

    pub fn save_changes(&mut self, disk: &mut Disk) {
        if self.study.is_worked_on() {
            self.files.entry(self.study.number()).or_default().keep(self.study.saved(), disk);
        }
    }

    pub fn has_file(&self) -> bool {
        self.files.contains_key(&self.study.number())
    }

    pub fn can_save_over_record(&self) -> bool {
        self.record.is_some() && self.study.number() == 0 && self.study.is_worked_on()
    }

    pub fn save_over_record(&self, disk: &mut Disk) {
        if let Some(id) = &self.record {
            disk.save(id.clone(), self.study.as_record());
        }
    }
}
