//! A study that is on the analysis board, or was: how it is seen, and the files that it is in.
//!
//! It cannot be copied. The screen that opens the board hands it over, and gets it back when the
//! board closes, so it only ever meets the game that it came from.

use std::collections::HashMap;

use mancala_tui::engine::{Pit, Side};

use super::disk::Disk;
use super::events::GameId;
use crate::game::{MoveTree, SavedGame, pits_of};
use crate::storage::Entry;
use crate::study::{Revision, Study};

pub struct OpenStudy {
    pub study: Study,
    /// The side at the bottom.
    pub viewer: Side,
    /// The imported game that it began with, which the player may save it over.
    record: Option<GameId>,
    /// The moves of the game that it was last opened from.
    opened_at: Option<Vec<Pit>>,
    /// Each with what it last got, by the study's number, since undo can go back to another start.
    files: HashMap<usize, (GameId, Revision)>,
}

impl OpenStudy {
    pub fn new(study: Study) -> Self {
        Self { study, viewer: Side::South, record: None, opened_at: None, files: HashMap::new() }
    }

    /// At its start.
    pub fn saved(Entry { saved, file, .. }: Entry, disk: &mut Disk) -> Self {
        let mut open = Self::new(Study::of_game(&saved));
        open.study.walk(isize::MIN);
        let file = (disk.new_id(Some(file)), open.study.revision().clone());
        open.files.insert(open.study.number(), file);
        open
    }

    pub fn of_game(saved: &SavedGame, record: Option<GameId>) -> Self {
        Self { viewer: saved.seats.viewer(), record, ..Self::new(Study::of_game(saved)) }
    }

    /// The study that a screen was handed back, or else a new one, brought to the tree's cursor.
    pub fn resumed(left: Option<Self>, tree: &MoveTree, viewer: Side) -> Self {
        let fresh = || Self { viewer, ..Self::new(Study::new(tree.clone())) };
        left.filter(|it| it.study.began_as(tree.game())).unwrap_or_else(fresh).at(tree)
    }

    /// With the tree's lines. It goes to the tree's cursor, unless it was opened there last time.
    pub fn at(mut self, tree: &MoveTree) -> Self {
        let moves = pits_of(tree.game().sowings());
        self.study.add_lines(tree);
        if self.opened_at.as_ref() != Some(&moves) || self.study.number() > 0 {
            self.study.return_to(&moves);
        }
        Self { opened_at: Some(moves), ..self }
    }

    pub fn save_changes(&mut self, disk: &mut Disk) {
        let study = &self.study;
        let file = self.files.get(&study.number());
        if !study.is_worked_on() || file.is_some_and(|(_, last)| last == study.revision()) {
            return;
        }
        let id = file.map_or_else(|| disk.new_id(None), |(id, _)| id.clone());
        disk.save(id.clone(), study.saved());
        self.files.insert(study.number(), (id, study.revision().clone()));
    }

    pub fn has_file(&self) -> bool {
        self.files.contains_key(&self.study.number())
    }

    pub fn can_save_over_record(&self) -> bool {
        self.record.is_some() && self.study.number() == 0 && self.study.is_worked_on()
    }

    pub fn save_over_record(&self, disk: &mut Disk) {
        if let (Some(id), Some(game)) = (&self.record, self.study.annotated_source())
            && self.can_save_over_record()
        {
            disk.save(id.clone(), game);
        }
    }
}
