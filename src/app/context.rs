//! The state that all screens share.

use std::collections::HashMap;

use mancala_tui::engine::{Position, Side, Variant};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::input::keys::{Binding, Legend};
use super::message::{DiskRequest, Effect, Event, GameId};
use crate::formats::{Note, SavedGame};
use crate::model::{Deal, Seat, Study, starts};
use crate::progress::{Achievements, Ladder, Tally};
use crate::settings::{self, Settings, Themes};
use crate::storage::GameFile;

pub struct Context {
    pub settings: Settings,
    pub themes: Themes,
    /// Shown over the screen until the next key.
    pub notices: Vec<String>,
    /// Everything that has gone wrong with the user's files.
    pub problems: Vec<String>,
    pub lessons_done: Vec<String>,
    /// Once a screen has asked for it, and the disk has answered.
    pub achievements: Option<Achievements>,
    pub is_first_launch: bool,
    /// The game that Continue opens.
    pub unfinished: Option<(SavedGame, GameId)>,
    /// The analysis boards that were left, so that leaving loses nothing.
    pub studies: Vec<Study>,
    /// This run's results in each game against each level, and with a friend.
    pub tallies: HashMap<(Variant, Seat), Tally>,
    pub ladder: Ladder,
    pub last_starter: Option<Side>,
    /// Whether the latest attempt to save a game worked.
    pub is_saved: bool,
    /// How far the screen can scroll, as the last frame found.
    pub overflow: usize,
    pub effects: Vec<Effect>,
    saves_pending: usize,
    last_id: u64,
    rng: StdRng,
}

impl Context {
    pub fn new(settings: Settings, themes: Themes, seed: u64) -> Self {
        Self {
            settings,
            themes,
            notices: Vec::new(),
            problems: Vec::new(),
            lessons_done: Vec::new(),
            achievements: None,
            is_first_launch: false,
            unfinished: None,
            studies: Vec::new(),
            tallies: HashMap::new(),
            ladder: Ladder::default(),
            last_starter: None,
            is_saved: true,
            effects: Vec::new(),
            saves_pending: 0,
            last_id: 0,
            overflow: 0,
            rng: StdRng::seed_from_u64(seed),
        }
    }

    /// Tells the user once, so that a full disk does not interrupt every move.
    pub fn report(&mut self, problem: String) {
        if !self.problems.contains(&problem) {
            self.notices.push(problem.clone());
            self.problems.push(problem);
        }
    }

    /// The bindings that have a key, with the names of those keys.
    pub fn legends(&self, bindings: &[Binding]) -> Vec<Legend> {
        let legends = bindings.iter().map(|binding| binding.legend(&self.settings.keys));
        legends.filter(|legend| !legend.buttons.is_empty()).collect()
    }

    /// A binding's keys, for a sentence.
    pub fn label(&self, binding: Binding) -> String {
        binding.legend(&self.settings.keys).label()
    }

    pub fn is_saving(&self) -> bool {
        self.saves_pending > 0
    }

    /// A count of rows scrolled past, moved by `step` and kept within what there is to see.
    pub fn scrolled(&self, rows: usize, step: isize) -> usize {
        rows.min(self.overflow).saturating_add_signed(step).min(self.overflow)
    }

    pub fn seed(&mut self) -> u64 {
        self.rng.random()
    }

    /// A starting position as the settings describe it.
    pub fn deal(&mut self, rules: Deal, first: Side) -> Position {
        let start = rules.start(if rules.shuffled || rules.fair { self.seed() } else { 0 });
        if first == Side::North { starts::turned(&start) } else { start }
    }

    pub fn note(&mut self, note: Note) {
        self.request(DiskRequest::AddNote(note.clone()));
        if let Some(achievements) = &mut self.achievements {
            achievements.add(note);
        }
    }

    pub fn request(&mut self, request: DiskRequest) {
        self.effects.push(Effect::Disk(request));
    }

    /// The game that Continue would open may no longer be the right one.
    pub fn look_for_unfinished(&mut self) {
        self.unfinished = None;
        self.request(DiskRequest::FindUnfinished);
    }

    pub fn save_settings(&mut self, setting: settings::Setting) {
        self.request(DiskRequest::SaveSettings(self.settings.clone(), setting));
    }

    pub fn id(&mut self, origin: Option<GameFile>) -> GameId {
        self.last_id += 1;
        GameId { number: self.last_id, origin }
    }

    pub fn save_game(&mut self, id: GameId, saved: SavedGame) {
        self.saves_pending += 1;
        self.request(DiskRequest::SaveGame(id, saved));
    }

    /// Takes in the outcome of a request, and ignores any other event.
    pub fn hear_from_disk(&mut self, event: Event) {
        match event {
            Event::Saved(result) => {
                self.saves_pending -= 1;
                self.is_saved = result.is_ok();
                result.unwrap_or_else(|problem| self.report(problem));
            }
            Event::Problem(problem) => self.report(problem),
            Event::Unfinished(entry) => {
                self.unfinished = entry.map(|it| (it.saved, self.id(Some(it.file))));
            }
            Event::Notes(notes, today) => self.achievements = Some(Achievements::new(notes, today)),
            _ => {}
        }
    }
}
