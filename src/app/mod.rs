//! The state machine: `update(event, now)` changes the state and returns effects for the runtime
//! to perform. No I/O and no clock.

mod context;
mod current_game;
mod friend;
mod game_lifecycle;
mod input;
mod message;
pub mod screens;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::mem;
use std::time::Duration;

pub use self::context::Context;
pub use self::current_game::CurrentGame;
use self::friend::Link;
pub use self::game_lifecycle::Opponent;
pub use self::input::keys::{self, Legend};
pub use self::input::{Action, AppAction, Field, GameAction, StudyAction};
use self::input::{Intent, Repeats};
pub use self::message::{
    DiskRequest, Effect, Event, GameId, JobId, LinkEvent, LinkPlan, LinkRequest,
};
use self::screens::{Controller, Next, Route, Screen};
use crate::animation::{AnimatedBoard, Choice};
use crate::coach::Task;
use crate::settings::{self, Key};
use crate::text::named::Named;
use crate::words;

/// After a longer gap, such as a suspension, the stones go on from where they were.
const LONGEST_TICK: Duration = Duration::from_millis(100);

/// After a longer gap the program was suspended, and the board was not in view.
const LONGEST_THOUGHT: Duration = Duration::from_secs(1);

pub struct App {
    pub context: Context,
    /// Never empty. Only the last one takes input, moves and thinks.
    screens: Vec<Screen>,
    job: Option<Task>,
    job_id: JobId,
    link: Link,
    now: Duration,
    is_visible: bool,
    is_upright: bool,
    repeats: Repeats,
    dead_key: Option<Key>,
}

impl App {
    /// At the menu, or else in a game.
    pub fn new(mut context: Context, game: Option<CurrentGame>) -> Self {
        let mut screens = vec![Screen::Menu(Default::default())];
        match game {
            Some(game) => screens.push(Screen::open(Route::Play(game.into()), &mut context)),
            None => {
                context.request(DiskRequest::FindUnfinished);
                context.look_for_remote_games();
            }
        }
        Self {
            context,
            screens,
            job: None,
            job_id: 0,
            link: Link::default(),
            now: Duration::ZERO,
            is_visible: true,
            is_upright: false,
            repeats: Repeats::default(),
            dead_key: None,
        }
    }

    /// From the bottom up.
    pub fn screens(&self) -> &[Screen] {
        &self.screens
    }

    /// The board of the screen on top.
    pub fn board(&self) -> Option<&AnimatedBoard> {
        self.top().board(&self.context)
    }

    /// The keys that work now, the most useful first.
    pub fn legends(&self) -> Vec<keys::Legend> {
        self.context.legends(&self.top().bindings(&self.context))
    }

    /// The last key, if it did nothing.
    pub fn dead_key(&self) -> Option<Key> {
        self.dead_key
    }

    /// Whether it needs ticks.
    pub fn is_animating(&self) -> bool {
        let is_astir = self.board().is_some_and(AnimatedBoard::is_animating)
            || self.hidden_live_game().is_some_and(|it| it.board.is_animating());
        self.is_visible && (is_astir || self.repeats.is_waiting())
    }

    /// A local game's clock stops while its board is out of view.
    pub fn runs_a_clock(&self) -> bool {
        let is_in_view = self.is_visible && matches!(self.screens.last(), Some(Screen::Play(_)));
        self.context.game.as_ref().is_some_and(|game| {
            game.on_the_clock().is_some() && (is_in_view || game.live().is_some())
        })
    }

    /// A live game goes on beneath any other screen.
    pub fn hidden_live_game(&self) -> Option<&CurrentGame> {
        self.context.game.as_ref().filter(|game| {
            game.live().is_some() && !matches!(self.screens.last(), Some(Screen::Play(_)))
        })
    }

    /// What to print on the way out.
    pub fn farewell(&self) -> Option<String> {
        if self.context.game.as_ref().is_some_and(|game| game.remote.is_some() && game.id.is_none())
        {
            return None;
        }
        let in_play = self.context.game.as_ref().map(CurrentGame::saved);
        let game = in_play.as_ref().or(self.context.unfinished.as_ref().map(|(saved, _)| saved))?;
        Some(words::farewell(game, self.context.is_saved))
    }

    /// `now` is the time since any fixed moment.
    pub fn update(&mut self, event: Event, now: Duration) -> Vec<Effect> {
        let key = if let Event::Key(key) = event { Some(key) } else { None };
        if let Some(action) = self.repeats.confirmed(key, now) {
            self.act(action);
            self.context.save_changes();
            self.advance(Duration::ZERO);
        }
        // A key counts as pressed during a sowing if the last frame showed one.
        let was_sowing =
            self.top().takes_moves() && self.board().is_some_and(AnimatedBoard::is_moving);
        // Clocks count whole milliseconds, and must not lose the rest.
        let passed = Duration::from_millis(now.saturating_sub(self.now).as_millis() as u64);
        self.now += passed;
        if self.runs_a_clock()
            && let Some(game) = &mut self.context.game
        {
            game.spend(if game.live().is_some() { passed } else { passed.min(LONGEST_THOUGHT) });
        }
        if self.is_animating() {
            self.advance(passed.min(LONGEST_TICK));
        }
        self.handle(event, was_sowing);
        self.context.save_changes();
        if self.is_visible {
            self.advance(Duration::ZERO);
            let next = self.with_top(|top, context| top.proceed(context));
            self.go(next);
            self.context.save_changes();
            self.advance(Duration::ZERO);
        }
        self.assign_job();
        let is_quitting = self.context.effects.iter().any(|it| matches!(it, Effect::Quit));
        self.link.follow(&mut self.context, is_quitting);
        mem::take(&mut self.context.effects)
    }

    fn handle(&mut self, event: Event, was_sowing: bool) {
        match event {
            Event::Tick => {}
            Event::Visible(is_visible) => self.is_visible = is_visible,
            Event::Upright(is_upright) => self.is_upright = is_upright,
            Event::Overflow(rows) => self.context.overflow = rows,
            Event::Key(Key::Interrupt) => self.go(Next::Quit),
            Event::Key(key)
                if !self.is_visible
                    && self.context.settings.keys.command(key) == Some(settings::Command::Quit) =>
            {
                self.go(Next::Quit);
            }
            Event::Key(_)
            | Event::Click(..)
            | Event::Act(_)
            | Event::Hover(_)
            | Event::Paste(_)
                if !self.is_visible => {}
            Event::Key(key) => self.press_key(key, was_sowing),
            Event::Click(action, at) => {
                let intent = self.repeats.click(action, at, self.sows(action), self.now);
                self.press(action, intent, was_sowing);
            }
            Event::Act(action) => self.press(action, Intent::Deliberate, was_sowing),
            Event::Hover(action) => self.act(action),
            Event::Paste(text) => {
                let next = self.with_top(|top, context| top.paste(&text, context));
                self.go(next);
            }
            Event::Answer(id, answer) if id == self.job_id => {
                self.with_top(|top, context| top.receive(answer, context))
            }
            Event::Answer(..) => {}
            Event::Saved(_)
            | Event::Problem(_)
            | Event::Unfinished(_)
            | Event::Notes(..)
            | Event::Today(_)
            | Event::RemoteGames(_) => {
                self.context.hear_from_disk(event);
            }
            Event::Link(event) => {
                if matches!(event, LinkEvent::Up) {
                    self.link.say_again();
                }
                self.context.hear_from_link(event);
            }
            Event::Notice(text) => self.context.notices.push(text),
            Event::Listing(listing) => self.with_top(|top, _| top.show(listing)),
        }
    }

    fn sows(&self, action: Option<Action>) -> bool {
        self.top().takes_moves() && action.is_some_and(Action::may_move)
    }

    fn press_key(&mut self, key: Key, was_sowing: bool) {
        let is_typed = self.with_top(|top, _| top.field_mut().is_some_and(|field| field.edit(key)));
        let (bindings, keymap) = (self.top().bindings(&self.context), &self.context.settings.keys);
        let look_up = if self.is_upright { keys::action_when_upright } else { keys::action };
        let action = look_up(&bindings, key, keymap).filter(|_| !is_typed);
        let has_use = is_typed || self.is_animating() || !self.context.notices.is_empty();
        let intent = self.repeats.key(key, self.sows(action), self.now);
        self.press(action, intent, was_sowing);
        let is_wheel = matches!(key, Key::WheelUp | Key::WheelDown);
        self.dead_key = (action.is_none() && !has_use && !is_wheel).then_some(key);
    }

    /// Any key or click clears the notices and finishes the animation, whatever else it does.
    fn press(&mut self, action: Option<Action>, intent: Intent, was_sowing: bool) {
        if intent == Intent::Accidental {
            // It may still be someone in a hurry, who means to skip the sowing.
            self.with_board(AnimatedBoard::finish);
            return;
        }
        self.dead_key = None;
        // Enter is how people wave a notice away, so it must not sow as well.
        let covers_board = !self.context.notices.is_empty() && self.top().takes_moves();
        let is_enter =
            |action: &Action| matches!(action, Action::Confirm | Action::Pit(Choice::Sow));
        let action = action.filter(|action| !(covers_board && is_enter(action)));
        self.context.notices.clear();
        if !matches!(action, Some(Action::App(AppAction::Speed(_) | AppAction::TurnBoard))) {
            self.with_board(AnimatedBoard::finish);
        }
        match action.filter(|action| !(was_sowing && action.may_move())) {
            Some(action) if intent == Intent::Doubtful => self.repeats.wait_with(action),
            Some(action) => self.act(action),
            None => {}
        }
    }

    fn act(&mut self, action: Action) {
        let next = match action {
            Action::App(AppAction::Quit) => Next::Quit,
            Action::App(AppAction::Help) => Next::open(self.top().help(&self.context)),
            Action::App(AppAction::Speed(step)) => {
                let speed = &mut self.context.settings.display.speed;
                let stepped = speed.stepped(step);
                if mem::replace(speed, stepped) != stepped {
                    self.context.setting_changed(settings::Setting::Speed);
                }
                self.with_board(|board| board.remark(format!("Speed: {}.", stepped.name())));
                Next::Stay
            }
            Action::App(AppAction::Copy) => {
                if let Some(text) = self.top().text_to_copy(&self.context) {
                    self.context.effects.push(Effect::Copy(text));
                    if self.board().is_none() {
                        self.context.notices.push(words::COPIED.into());
                    }
                    self.with_board(|board| board.remark(words::COPIED));
                }
                Next::Stay
            }
            Action::App(AppAction::TurnBoard) => {
                self.context.is_turned ^= true;
                Next::Stay
            }
            Action::Pit(Choice::Step(step)) if self.context.is_turned => {
                self.with_top(|top, context| top.act(Action::Pit(Choice::Step(-step)), context))
            }
            Action::Scroll(step) if self.top().takes_moves() => {
                let rows = self.context.scrolled(self.board().map_or(0, |it| it.look_back), -step);
                self.with_board(|board| board.look_back = rows);
                Next::Stay
            }
            _ => self.with_top(|top, context| top.act(action, context)),
        };
        self.go(next);
    }

    fn go(&mut self, next: Next) {
        match next {
            Next::Stay => {}
            Next::Open(route) => {
                // Whoever sits down to play has their own row at the bottom.
                self.context.is_turned &=
                    !matches!(*route, Route::Play(_) | Route::Exercise(_) | Route::Phone);
                self.screens.push(Screen::open(*route, &mut self.context));
                self.with_top(|top, context| top.enter(context));
            }
            Next::Swap(route) => {
                self.with_top(|top, context| top.leave(context));
                self.screens.pop();
                self.go(Next::Open(route));
            }
            Next::Close => {
                self.with_top(|top, context| top.leave(context));
                self.screens.pop();
                self.context.is_turned &= self.screens.len() > 1;
                self.with_top(|top, context| top.enter(context));
            }
            Next::CloseAnd(action) => {
                self.go(Next::Close);
                self.act(action);
            }
            Next::Quit => {
                for screen in &mut self.screens {
                    screen.controller_mut().leave(&mut self.context);
                }
                self.context.effects.push(Effect::Quit);
            }
        }
    }

    fn advance(&mut self, passed: Duration) {
        let speed = self.context.settings.display.speed;
        let notation = self.context.settings.display.notation;
        if let Some(game) = &mut self.context.game {
            game.board.names.set_notation(notation);
        }
        self.with_board(|board| {
            board.names.set_notation(notation);
            board.advance(passed, speed)
        });
        if self.hidden_live_game().is_some() {
            self.context.game_mut().board.advance(passed, speed);
        }
    }

    fn with_board(&mut self, work: impl FnOnce(&mut AnimatedBoard)) {
        self.with_top(|top, context| top.board_mut(context).map(work));
    }

    /// Screens only say what they want to know. Any other job is stopped, and its answers dropped.
    fn assign_job(&mut self) {
        let wanted = self.top().task(&self.context);
        if wanted != self.job {
            self.job_id += 1;
            self.job.clone_from(&wanted);
            self.context
                .effects
                .push(wanted.map_or(Effect::Stop, |task| Effect::Think(self.job_id, task)));
        }
    }

    fn top(&self) -> &dyn Controller {
        self.screens.last().expect("the menu never closes").controller()
    }

    fn with_top<T>(&mut self, work: impl FnOnce(&mut dyn Controller, &mut Context) -> T) -> T {
        let top = self.screens.last_mut().expect("the menu never closes");
        work(top.controller_mut(), &mut self.context)
    }
}
