//! What all screens share.

use chacha20::ChaCha12Rng;
use mancala_tui::engine::Side;
use rand::{RngExt, SeedableRng};

use super::disk::Disk;
use super::events::{DiskRequest, Effect, Event, Scan};
use super::input::keys::{self, Binding, Legend};
use super::network::Network;
use crate::board::{BoardView, GameBoard};
use crate::progress::{Achievements, Note, Progress};
use crate::settings::{Setting, Settings, Themes};

pub struct Context {
    pub settings: Settings,
    pub themes: Themes,
    pub progress: Progress,
    pub notices: Notices,
    pub disk: Disk,
    pub network: Network,
    pub viewport: Viewport,
    pub random: Random,
    /// Who started the last game, for taking turns. Of two people, South is the first name.
    pub last_starter: Option<Side>,
    /// Plain mode has no panels, and outside a game with a friend its pits are always columns.
    pub is_plain: bool,
    /// The settings that the open game has yet to hear of.
    pub(super) changed_settings: Vec<Setting>,
    /// For the terminal.
    pub(super) effects: Vec<Effect>,
}

impl Context {
    pub fn new(settings: Settings, themes: Themes, seed: u64) -> Self {
        Self {
            settings,
            themes,
            progress: Progress::default(),
            notices: Notices::default(),
            disk: Disk::default(),
            network: Network::default(),
            viewport: Viewport::default(),
            random: Random::new(seed),
            last_starter: None,
            is_plain: false,
            changed_settings: Vec::new(),
            effects: Vec::new(),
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

    /// A board on which a person chooses a pit, as the settings have it.
    pub fn choosing(&self, board: &GameBoard) -> BoardView {
        board.view_for_choosing(self.settings.display.preview, &self.label(keys::HINT))
    }

    /// Saves a setting, and has it applied to the open game.
    pub fn setting_changed(&mut self, setting: Setting) {
        self.disk.request(DiskRequest::SaveSettings(self.settings.clone().into(), setting));
        self.changed_settings.push(setting);
    }

    pub fn mark_done(&mut self, lesson: &'static str) {
        if !self.progress.lessons_done.iter().any(|id| id == lesson) {
            self.progress.lessons_done.push(lesson.into());
            self.disk.request(DiskRequest::MarkLessonDone(lesson));
        }
    }

    /// Asks for the notes of progress, unless they have come.
    pub fn want_notes(&mut self) {
        if self.progress.achievements.is_none() {
            self.disk.scan(Scan::Notes);
        }
    }

    pub fn add_note(&mut self, note: Note) {
        self.disk.request(DiskRequest::AddNote(note.clone()));
        if let Some(achievements) = &mut self.progress.achievements {
            achievements.add(note);
        }
    }

    /// Takes in the outcome of a request, and ignores any other event.
    pub fn hear_from_disk(&mut self, event: Event) {
        match event {
            Event::Saved(outcome) => {
                self.disk.hear_of_save(outcome.is_ok());
                if let Err(problem) = outcome {
                    self.notices.report(problem);
                }
            }
            Event::Problem(problem) => self.notices.report(problem),
            Event::Notice(text) => self.notices.show(text),
            Event::Unfinished(entry) => {
                self.disk.unfinished = entry.map(|it| (it.saved, self.disk.new_id(Some(it.file))));
            }
            Event::FriendGames(entries) => self.disk.friend_games = Some(entries),
            Event::Results(results) => self.progress.results = Some(*results),
            Event::Notes(notes, today) => {
                self.progress.achievements = Some(Achievements::new(notes, today));
            }
            Event::Today(today) => {
                if let Some(achievements) = &mut self.progress.achievements {
                    achievements.today = today;
                }
            }
            _ => {}
        }
    }
}

/// What the user is told outside any one screen.
#[derive(Default)]
pub struct Notices {
    /// Over the screen, until the next key.
    pub shown: Vec<String>,
    /// Everything that has gone wrong with the user's files, to be said again on leaving.
    pub problems: Vec<String>,
}

impl Notices {
    pub fn show(&mut self, notice: impl Into<String>) {
        self.shown.push(notice.into());
    }

    /// Tells the user once, so that a full disk does not interrupt every move.
    pub fn report(&mut self, problem: String) {
        if !self.problems.contains(&problem) {
            self.shown.push(problem.clone());
            self.problems.push(problem);
        }
    }
}

/// How the screen on top is being looked at.
#[derive(Default)]
pub struct Viewport {
    /// How far it can scroll, as the last frame found.
    pub overflow: usize,
    pub first_row: usize,
    /// Whether its board is seen from across the table.
    pub is_turned: bool,
}

impl Viewport {
    /// A count of rows scrolled past, moved by `step` and kept within what there is to see.
    pub fn scrolled(&self, rows: usize, step: isize) -> usize {
        rows.min(self.overflow).saturating_add_signed(step).min(self.overflow)
    }
}

pub struct Random {
    seeds: ChaCha12Rng,
    secrets: ChaCha12Rng,
}

impl Random {
    fn new(seed: u64) -> Self {
        let secrets = ChaCha12Rng::from_seed(rand::random());
        Self { seeds: ChaCha12Rng::seed_from_u64(seed), secrets }
    }

    pub fn seed(&mut self) -> u64 {
        self.seeds.random()
    }

    /// Unlike a seed, nothing that the player gives can fix it.
    pub fn secret(&mut self) -> u128 {
        self.secrets.random()
    }
}
