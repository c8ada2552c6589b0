//! An app with a make-believe runtime: a clock that tests turn, and a CPU that thinks on demand.

mod random_user;
mod store;

use std::num::NonZeroUsize;
use std::time::Duration;

use mancala_tui::cpu::{Cpu, Limit};
use mancala_tui::engine::{Game, Side, Variant};

pub use self::random_user::RandomUser;
pub use self::store::Store;
use super::screens::{GameScreen, Item, Play, Route, Screen};
use super::{
    Action, App, Context, CurrentGame, DiskRequest, Effect, Event, Findings, JobId, LineRequest,
    Opponent, new_game,
};
use crate::animation::Speed;
use crate::board::BoardView;
use crate::coach::Task;
use crate::friend::State;
use crate::game::SavedGame;
use crate::progress::{Note, Results};
use crate::settings::{Key, Setting, Settings, Themes};
use crate::storage::{self, Entry, GameFile, Shelf};
use crate::study::openings::Openings;

const LONGEST_SEARCH: Duration = Duration::from_secs(3);

pub struct Rig {
    pub app: App,
    pub job: Option<(JobId, Task)>,
    pub saves: Vec<SavedGame>,
    /// All but the saving of games.
    pub requests: Vec<DiskRequest>,
    pub has_quit: bool,
    pub copied: String,
    pub said_to_friend: Vec<State>,
    pub title: Option<String>,
    pub bells: usize,
    pub is_disk_full: bool,
    /// Without one, a test gives the answers of the disk itself.
    pub store: Option<Store>,
    now: Duration,
}

impl Rig {
    pub fn of(context: Context, route: Option<Route>) -> Self {
        let mut rig = Self {
            app: App::new(context, route),
            job: None,
            saves: vec![],
            requests: vec![],
            has_quit: false,
            copied: String::new(),
            said_to_friend: vec![],
            title: None,
            bells: 0,
            is_disk_full: false,
            store: None,
            now: Duration::ZERO,
        };
        rig.send(Event::Tick);
        rig
    }

    pub fn context(speed: Speed) -> Context {
        let mut settings = Settings::default();
        settings.display.speed = speed;
        Context::new(settings, Themes::default(), 1)
    }

    pub fn at_menu() -> Self {
        Self::of(Self::context(Speed::Instant), None)
    }

    pub fn with_files(files: Vec<SavedGame>) -> Self {
        Self { store: Some(Store::of(files)), ..Self::at_menu() }
    }

    pub fn playing(opponent: Opponent, speed: Speed, position: Option<&str>) -> Self {
        Self::starting(Self::context(speed), opponent, position)
    }

    pub fn starting(context: Context, opponent: Opponent, position: Option<&str>) -> Self {
        let rules = context.settings.rules.ruleset();
        let route = match position.map(|text| rules.game(rules.parse(text).unwrap())) {
            Some(game) => {
                Route::Game(new_game::play_on(&game, opponent, Side::South, &context).into())
            }
            None => Route::NewGame(opponent),
        };
        Self::of(context, Some(route))
    }

    pub fn continuing(saved: SavedGame) -> Self {
        let mut context = Self::context(Speed::Instant);
        let entry = Entry { saved, started: Default::default(), file: Default::default() };
        let game = CurrentGame::reopened(&entry, &mut context.disk);
        Self::of(context, Some(Route::Game(game.into())))
    }

    /// Two people at a position of any game.
    pub fn in_game(variant: Variant, position: &str, speed: Speed) -> Self {
        let mut context = Self::context(speed);
        context.settings.rules.game = variant;
        Self::starting(context, Opponent::Person, Some(position))
    }

    pub fn screen(&self) -> &dyn GameScreen {
        self.app.game_screen().unwrap()
    }

    /// The game at this keyboard that is on top.
    pub fn play(&mut self) -> &mut Play {
        let Some(Screen::Play(play)) = self.app.screens.last_mut() else { panic!("no game") };
        play
    }

    pub fn current(&self) -> &CurrentGame {
        self.screen().game()
    }

    pub fn game(&self) -> &Game {
        self.current().board.game()
    }

    pub fn view(&self) -> BoardView {
        self.screen().view(&self.app.context)
    }

    /// All the lines under the board.
    pub fn said(&self) -> String {
        Vec::from_iter(self.view().captions().iter().map(|it| it.text.as_str())).join(" ")
    }

    pub fn send(&mut self, event: Event) {
        let mut answers = Vec::new();
        for effect in self.app.update(event, self.now) {
            if let (Some(store), Effect::Disk(request)) = (&mut self.store, &effect) {
                answers.extend(store.answer(request));
            }
            match effect {
                Effect::Think(id, task) => self.job = Some((id, task)),
                Effect::Stop => self.job = None,
                Effect::Disk(DiskRequest::SaveGame(..)) if self.is_disk_full => {
                    self.send(Event::Saved(Err("Cannot save the game.".into())));
                }
                Effect::Disk(DiskRequest::SaveGame(_, saved)) => {
                    self.saves.push(*saved);
                    self.send(Event::Saved(Ok(())));
                }
                Effect::Disk(request) => self.requests.push(request),
                Effect::Line(LineRequest::Say(state)) => self.said_to_friend.push(*state),
                Effect::Line(_) => {}
                Effect::Title(title) => self.title = title,
                Effect::Bell => self.bells += 1,
                Effect::Copy(text) => {
                    self.copied = text;
                    answers.push(Event::Copied { is_sure: true });
                }
                Effect::Quit => self.has_quit = true,
            }
        }
        for answer in answers {
            self.send(answer);
        }
    }

    /// A second after the last event.
    pub fn send_later(&mut self, event: Event) {
        self.now += Duration::from_secs(1);
        self.send(event);
    }

    /// At leisure. `\n` is Enter, `\x1b` is Esc, and arrows are arrows.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.press_every(1000, keys)
    }

    /// With this many milliseconds before each key.
    pub fn press_every(&mut self, milliseconds: u64, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.now += Duration::from_millis(milliseconds);
            self.send(Event::Key(key_for(key)));
        }
        self
    }

    pub fn press_together(&mut self, keys: &str) -> &mut Self {
        self.send_later(Event::Together(keys.chars().map(key_for).collect()));
        self
    }

    /// The notes that were written.
    pub fn notes(&self) -> Vec<Note> {
        let note = |request: &DiskRequest| {
            if let DiskRequest::AddNote(it) = request { Some(it.clone()) } else { None }
        };
        self.requests.iter().filter_map(note).collect()
    }

    /// Answers as a disk would that holds the notes so far and these games.
    pub fn read_disk(&mut self, games: &[SavedGame]) -> &mut Self {
        let started = jiff::civil::datetime(2026, 1, 31, 18, 30, 0, 0);
        self.send(Event::Notes(self.notes(), started.date()));
        let entry = |(nth, saved): (usize, &SavedGame)| Entry {
            saved: saved.clone(),
            started,
            file: GameFile::at(nth.to_string()),
        };
        let listing: Vec<_> = games.iter().enumerate().map(entry).map(Ok).collect();
        self.send(Event::FriendGames(storage::with_friends(listing.iter().cloned())));
        self.send(Event::Results(Results::of(games).into()));
        self.send(Event::Found(Findings::Listing(Shelf::Games, listing)));
        let openings = Openings::of(games.iter().cloned());
        self.send(Event::Found(Findings::Openings(openings.into())));
        self
    }

    /// Goes down the open settings panel to a row, through More if it must.
    pub fn go_to(&mut self, setting: Setting) -> &mut Self {
        for _ in 0..50 {
            let Some(Screen::Settings(panel)) = self.app.screens.last() else { break };
            match panel.chosen {
                chosen if chosen == setting => return self,
                Setting::More => self.press("\n"),
                _ => self.press("↓"),
            };
        }
        panic!("{setting:?} is not on the screen");
    }

    /// From the menu.
    pub fn open(&mut self, item: Item) -> &mut Self {
        let Some(Screen::Menu(menu)) = self.app.screens.last_mut() else { panic!("no menu") };
        menu.chosen = Some(item);
        self.send_later(Event::Act(Some(Action::Confirm)));
        self
    }

    pub fn tick(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        self.send(Event::Tick);
    }

    /// Does the current job, if there is one. Its time is counted in positions, not by the clock.
    pub fn think(&mut self, limit: &Limit) {
        let Some((id, task)) = self.job.take() else { return };
        let mut cpu = Cpu::default().with_memory(16).with_threads(NonZeroUsize::MIN);
        let within = |time: Duration| limit.for_nodes(time.min(LONGEST_SEARCH).as_micros() as u64);
        task.run(&mut cpu, &within, |answer| self.send(Event::Answer(id, answer))).unwrap();
    }

    /// Thinks and animates until it is up to a person.
    pub fn settle(&mut self) -> &mut Self {
        while self.job.is_some() || self.app.is_animating() {
            self.think(&Limit::none());
            self.tick(100);
        }
        self
    }
}

fn key_for(sign: char) -> Key {
    match sign {
        '\n' => Key::Enter,
        '\x1b' => Key::Escape,
        '←' => Key::Left,
        '→' => Key::Right,
        '↑' => Key::Up,
        '↓' => Key::Down,
        '\t' => Key::Tab,
        '⌫' => Key::Backspace,
        letter => Key::Char(letter),
    }
}
