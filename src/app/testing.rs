//! An app with a make-believe runtime: a clock that tests turn, and a CPU that thinks on demand.

use std::num::NonZeroUsize;
use std::time::Duration;

use mancala_tui::cpu::{Cpu, Limit};
use mancala_tui::engine::{Game, Side, Variant};

use super::context::Context;
use super::game_lifecycle::Opponent;
use super::input::Action;
use super::message::{DiskRequest, Effect, Event, JobId, LinkRequest};
use super::screens::{Item, Menu};
use super::{App, CurrentGame};
use crate::animation::{BoardView, Speed};
use crate::coach::Task;
use crate::friend::protocol::State;
use crate::game::SavedGame;
use crate::progress::Note;
use crate::settings::{Key, Settings, Themes};
use crate::storage::{Entry, GameFile};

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
    now: Duration,
}

impl Rig {
    pub fn of(context: Context, game: Option<CurrentGame>) -> Self {
        let mut rig = Self {
            app: App::new(context, game),
            job: None,
            saves: vec![],
            requests: vec![],
            has_quit: false,
            copied: String::new(),
            said_to_friend: vec![],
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

    pub fn playing(opponent: Opponent, speed: Speed, position: Option<&str>) -> Self {
        Self::starting(Self::context(speed), opponent, position)
    }

    pub fn starting(mut context: Context, opponent: Opponent, position: Option<&str>) -> Self {
        let rules = context.settings.rules.ruleset();
        let game = match position.map(|text| rules.game(rules.variant().parse(text).unwrap())) {
            Some(game) => context.play_on(&game, opponent, Side::South),
            None => context.new_game(opponent, 0),
        };
        Self::of(context, Some(game))
    }

    pub fn continuing(saved: SavedGame) -> Self {
        let mut context = Self::context(Speed::Instant);
        let game =
            context.reopen(&Entry { saved, started: Default::default(), file: Default::default() });
        Self::of(context, Some(game))
    }

    /// Two people at a position of any game.
    pub fn in_game(variant: Variant, position: &str, speed: Speed) -> Self {
        let mut context = Self::context(speed);
        context.settings.rules.game = variant;
        Self::starting(context, Opponent::Person, Some(position))
    }

    pub fn game(&self) -> &Game {
        self.app.context.game().board.game()
    }

    pub fn view(&self) -> BoardView {
        self.app.context.game().view(&self.app.context)
    }

    /// All the lines under the board.
    pub fn said(&self) -> String {
        self.view().lines.into_iter().map(|(_, line)| line).collect::<Vec<_>>().join(" ")
    }

    pub fn send(&mut self, event: Event) {
        for effect in self.app.update(event, self.now) {
            match effect {
                Effect::Think(id, task) => self.job = Some((id, task)),
                Effect::Stop => self.job = None,
                Effect::Disk(DiskRequest::SaveGame(_, saved)) => {
                    self.saves.push(saved);
                    self.send(Event::Saved(Ok(())));
                }
                Effect::Disk(request) => self.requests.push(request),
                Effect::Link(LinkRequest::Say(state)) => self.said_to_friend.push(*state),
                Effect::Link(_) => {}
                Effect::Copy(text) => self.copied = text,
                Effect::Quit => self.has_quit = true,
            }
        }
    }

    /// At leisure. `\n` is Enter, `\x1b` is Esc, and arrows are arrows.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.press_every(1000, keys)
    }

    /// With this many milliseconds before each key.
    pub fn press_every(&mut self, milliseconds: u64, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.now += Duration::from_millis(milliseconds);
            self.send(Event::Key(match key {
                '\n' => Key::Enter,
                '\x1b' => Key::Escape,
                '←' => Key::Left,
                '→' => Key::Right,
                '↑' => Key::Up,
                '↓' => Key::Down,
                letter => Key::Char(letter),
            }));
        }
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
        self.send(Event::Listing(games.iter().enumerate().map(entry).map(Ok).collect()));
        self
    }

    /// From the menu.
    pub fn open(&mut self, item: Item) -> &mut Self {
        let row = Menu::items(&self.app.context).iter().position(|&it| it == item).unwrap();
        self.now += Duration::from_secs(1);
        self.send(Event::Act(Some(Action::Open(row))));
        self
    }

    pub fn tick(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        self.send(Event::Tick);
    }

    /// Does the current job, if there is one. Its time is counted in positions, not by the clock.
    pub fn think(&mut self, limit: &Limit) {
        let Some((id, task)) = self.job.take() else { return };
        let mut cpu = Cpu::new(task.game.rules()).with_memory(16).with_threads(NonZeroUsize::MIN);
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
