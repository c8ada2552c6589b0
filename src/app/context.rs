//! The state that all screens share.

use chacha20::ChaCha12Rng;
use mancala_tui::engine::{Game, Side};
use rand::{RngExt, SeedableRng};

use super::current_game::CurrentGame;
use super::input::keys::{self, Binding, Legend};
use super::message::{DiskRequest, Effect, Event, GameId};
use crate::animation::{AnimatedBoard, BoardView};
use crate::game::SavedGame;
use crate::progress::{Achievements, Note, Progress};
use crate::settings::{Settings, Themes};
use crate::storage::{Entry, GameFile};
use crate::study::Study;

pub struct Context {
    pub settings: Settings,
    pub themes: Themes,
    /// Shown over the screen until the next key.
    pub notices: Vec<String>,
    /// Everything that has gone wrong with the user's files.
    pub problems: Vec<String>,
    pub progress: Progress,
    /// It lives on while other screens lie over the one that shows it.
    pub game: Option<CurrentGame>,
    pub is_first_launch: bool,
    /// The game that Continue opens.
    pub unfinished: Option<(SavedGame, GameId)>,
    /// The analysis boards that were left, so that leaving loses nothing.
    pub studies: Vec<Study>,

    /// Once the disk has answered.
    pub remote_games: Option<Vec<Entry>>,
    pub last_starter: Option<Side>,
    /// Whether the latest attempt to save a game worked.
    pub is_saved: bool,
    /// How far the screen can scroll, as the last frame found.
    pub overflow: usize,
    /// Whether the board is seen from across the table.
    pub is_turned: bool,
    pub effects: Vec<Effect>,
    saves_pending: usize,
    last_id: u64,
    rng: ChaCha12Rng,
    secrets: ChaCha12Rng,
}

impl Context {
    pub fn new(settings: Settings, themes: Themes, seed: u64) -> Self {
        Self {
            settings,
            themes,
            notices: Vec::new(),
            problems: Vec::new(),
            progress: Progress::default(),
            game: None,
            is_first_launch: false,
            unfinished: None,
            studies: Vec::new(),
            remote_games: None,

            last_starter: None,
            is_saved: true,
            effects: Vec::new(),
            saves_pending: 0,
            last_id: 0,
            overflow: 0,
            is_turned: false,
            rng: ChaCha12Rng::seed_from_u64(seed),
            secrets: ChaCha12Rng::from_seed(rand::random()),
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

    /// Unlike [`Context::seed`], nothing that the player gives can fix it.
    pub fn secret(&mut self) -> u128 {
        self.secrets.random()
    }

    /// For the screen that shows the current game.
    pub fn game(&self) -> &CurrentGame {
        self.game.as_ref().expect("a game is open")
    }

    pub fn game_mut(&mut self) -> &mut CurrentGame {
        self.game.as_mut().expect("a game is open")
    }

    /// A board on which a person chooses a pit, as the settings have it.
    pub fn choosing(&self, board: &AnimatedBoard) -> BoardView {
        board.view_for_choosing(self.settings.display.preview, &self.label(keys::HINT))
    }

    /// Where the analysis of this game was left, if it was.
    pub fn study_of(&self, game: &Game, viewer: Side) -> Study {
        let kept = self.studies.iter().find(|it| it.origin.as_ref() == Some(game)).cloned();
        let mut study = kept.unwrap_or_else(|| Study::new(game.clone()));
        (study.origin, study.viewer) = (Some(game.clone()), viewer);
        study
    }

    pub fn note(&mut self, note: Note) {
        self.request(DiskRequest::AddNote(note.clone()));
        if let Some(achievements) = &mut self.progress.achievements {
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

    pub fn look_for_remote_games(&mut self) {
        self.remote_games = None;
        self.request(DiskRequest::ListRemoteGames);
    }

    pub fn id(&mut self, origin: Option<GameFile>) -> GameId {
        self.last_id += 1;
        GameId { number: self.last_id, origin }
    }

    pub fn save_game(&mut self, id: GameId, saved: SavedGame) {
        self.saves_pending += 1;
        self.request(DiskRequest::SaveGame(id, saved));
    }

    /// Saves the current game, if it has changed.
    pub fn save_changes(&mut self) {
        let Some(mut game) = self.game.take_if(|game| game.is_unsaved) else { return };
        let id = game.id.get_or_insert_with(|| self.id(None)).clone();
        self.save_game(id, game.saved());
        game.is_unsaved = false;
        self.game = Some(game);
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
            Event::Notes(notes, today) => {
                self.progress.achievements = Some(Achievements::new(notes, today))
            }
            Event::RemoteGames(entries) => self.remote_games = Some(entries),
            Event::Today(today) => {
                if let Some(achievements) = &mut self.progress.achievements {
                    achievements.today = today;
                }
            }
            _ => {}
        }
    }
}
