//! The state machine: `update(event, now)` changes the state and returns effects for the runtime
//! to perform. No I/O and no clock.

mod context;
mod copied_game;
mod current_game;
mod disk;
mod events;
mod input;
mod network;
pub mod new_game;
mod open_study;
pub mod screens;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::mem;
use std::time::Duration;

pub use self::context::Context;
pub use self::current_game::CurrentGame;
pub use self::events::{
    DiskRequest, Effect, Event, Findings, GameId, JobId, LineEvent, LineId, LinePlan, LineRequest,
    Scan,
};
#[cfg(test)]
pub use self::input::AppAction;
use self::input::Keyboard;
pub use self::input::keys::{self, Legend};
pub use self::input::{
    Action, Field, FriendAction, GameAction, LONGEST_PASTE, StudyAction, TreeAction,
};
pub use self::new_game::Opponent;
use self::screens::{Controller, GameScreen, LivePlay, Next, Route, Screen};
use crate::board::GameBoard;
use crate::coach::Task;
use crate::words;

/// After a longer gap, such as a suspension, the stones go on from where they were.
const LONGEST_TICK: Duration = Duration::from_millis(100);

pub struct App {
    pub context: Context,
    /// Never empty. Only the last one takes input and thinks.
    screens: Vec<Screen>,
    keyboard: Keyboard,
    job: Option<Task>,
    job_id: JobId,
    now: Duration,
    is_visible: bool,
    has_quit: bool,
}

impl App {
    /// At the menu, with another screen over it if there is a route.
    pub fn new(context: Context, route: Option<Route>) -> Self {
        let mut app = Self {
            context,
            screens: vec![Screen::Menu(Default::default())],
            keyboard: Keyboard::default(),
            job: None,
            job_id: 0,
            now: Duration::ZERO,
            is_visible: true,
            has_quit: false,
        };
        match route {
            Some(route) => app.go(Next::open(route)),
            None => {
                app.context.disk.scan(Scan::Unfinished);
                app.with_top(|menu, context| menu.enter(context));
            }
        }
        app
    }

    /// From the bottom up.
    pub fn screens(&self) -> &[Screen] {
        &self.screens
    }

    /// The board of the screen on top.
    pub fn board(&self) -> Option<&GameBoard> {
        self.top().board()
    }

    /// The game being played, which may lie beneath other screens.
    pub fn game_screen(&self) -> Option<&dyn GameScreen> {
        self.screens.iter().rev().find_map(Screen::as_game)
    }

    /// There is at most one, since it has the only line.
    pub fn live_game(&self) -> Option<&LivePlay> {
        self.screens.iter().find_map(Screen::as_live)
    }

    /// A live game goes on beneath any other screen.
    pub fn hidden_live_game(&self) -> Option<&LivePlay> {
        self.screens[..self.screens.len() - 1].iter().find_map(Screen::as_live)
    }

    /// Takes the answer to the last key, for plain mode to print once.
    pub fn take_remark(&mut self) -> Option<String> {
        self.with_top(|top, _| top.board_mut()?.take_remark())
    }

    /// The keys that work now, the most useful first.
    pub fn legends(&self) -> Vec<Legend> {
        self.context.legends(&self.top().bindings(&self.context))
    }

    /// Whether it needs a tick for every frame.
    pub fn is_animating(&self) -> bool {
        let hidden = self.hidden_live_game().and_then(Controller::board);
        let is_astir = self.board().into_iter().chain(hidden).any(GameBoard::is_animating);
        self.is_visible && (is_astir || self.keyboard.is_waiting())
    }

    /// Whether it needs a tick now and then.
    pub fn keeps_time(&self) -> bool {
        self.timed_screens().into_iter().any(|at| {
            let screen = self.screens[at].controller();
            screen.keeps_time(&self.context)
        })
    }

    /// The places of the screens for which time passes: the one in view, and a live game.
    fn timed_screens(&self) -> Vec<usize> {
        let is_in_view = |at: usize| self.is_visible && at + 1 == self.screens.len();
        let is_timed = |&at: &usize| is_in_view(at) || self.screens[at].as_live().is_some();
        (0..self.screens.len()).filter(is_timed).collect()
    }

    /// What to print on the way out.
    pub fn farewell(&self) -> Option<String> {
        let saved = match self.game_screen() {
            Some(screen) if screen.has_begun() => screen.game().saved(),
            Some(_) => return None,
            None => self.context.disk.unfinished.as_ref()?.0.clone(),
        };
        Some(words::farewell(&saved, !self.context.disk.has_failed))
    }

    /// `now` is the time since any fixed moment.
    pub fn update(&mut self, event: Event, now: Duration) -> Vec<Effect> {
        if self.has_quit {
            // The disk's last answers may still let a last word go to a friend.
            self.context.hear_from_disk(event);
            return self.take_effects();
        }
        // A press that waited to be told from a held key happened before this event.
        self.act_on_waiting_press(&event, now);
        // A key counts as pressed during a sowing if the last frame showed one, so look first.
        let was_sowing = self.is_sowing();
        // The time before the event belongs to whoever was to move before it.
        self.pass_time(now);
        self.handle(event, was_sowing);
        if !self.has_quit {
            self.settle();
        }
        self.take_effects()
    }

    fn pass_time(&mut self, now: Duration) {
        // Clocks count whole milliseconds, and must not lose the rest.
        let passed = Duration::from_millis(now.saturating_sub(self.now).as_millis() as u64);
        self.now += passed;
        for at in self.timed_screens() {
            self.screens[at].controller_mut().pass_time(passed, &mut self.context);
        }
        self.animate(passed.min(LONGEST_TICK));
    }

    /// With no time, it still applies the notation, and ends what the instant speed does not show.
    fn animate(&mut self, passed: Duration) {
        let display = &self.context.settings.display;
        for at in self.timed_screens() {
            if let Some(board) = self.screens[at].controller_mut().board_mut() {
                board.names.set_notation(display.notation);
                board.names.has_short_words = display.short_words;
                board.advance(passed, display.speed);
            }
        }
    }

    fn handle(&mut self, event: Event, was_sowing: bool) {
        match event {
            Event::Tick => {}
            Event::Quit => self.go(Next::Quit),
            Event::Visible(is_visible) => self.is_visible = is_visible,
            Event::Upright(is_upright) => self.keyboard.is_board_upright = is_upright,
            Event::Overflow { rows, first_row } => {
                self.context.viewport.overflow = rows;
                self.context.viewport.first_row = first_row;
            }
            Event::Key(_)
            | Event::Together(_)
            | Event::Click(..)
            | Event::Act(_)
            | Event::Hover(_)
            | Event::Paste(_) => self.take_input(event, was_sowing),
            Event::Answer(id, answer) if id == self.job_id => {
                self.with_top(|top, context| top.receive(answer, context));
            }
            Event::Line(line, event) if self.context.network.is_current(line) => {
                if let Some(live) = self.screens.iter_mut().find_map(Screen::as_live_mut) {
                    live.hear(event, &mut self.context);
                }
            }
            Event::Answer(..) | Event::Line(..) => {}
            Event::Copied { is_sure } => self.tell(words::copied(is_sure)),
            Event::Found(findings) => self.with_top(|top, _| top.show(findings)),
            Event::Saved(_)
            | Event::Problem(_)
            | Event::Notice(_)
            | Event::Unfinished(_)
            | Event::Notes(..)
            | Event::Today(_)
            | Event::Results(_)
            | Event::FriendGames(_) => self.context.hear_from_disk(event),
        }
    }

    /// Does all that follows from an event without more input.
    fn settle(&mut self) {
        for setting in mem::take(&mut self.context.changed_settings) {
            if let Some(game) = self.screens.iter_mut().rfind(|it| it.as_game().is_some()) {
                game.controller_mut().apply_setting(setting, &mut self.context);
            }
        }
        // A screen proceeds once its stones are at rest, and may set them off again.
        self.animate(Duration::ZERO);
        if self.is_visible {
            let next = self.with_top(|top, context| top.proceed(context));
            self.go(next);
            self.animate(Duration::ZERO);
        }
        // These two come last, since they look at the state that all the rest has left.
        for screen in &mut self.screens {
            screen.controller_mut().save(&mut self.context);
        }
        self.assign_job();
    }

    /// Screens only say what they want to know. Any other job is stopped, and its answers dropped.
    fn assign_job(&mut self) {
        let wanted = self.top().task(&self.context);
        if wanted == self.job {
            return;
        }
        self.job_id += 1;
        self.job.clone_from(&wanted);
        let effect = wanted.map_or(Effect::Stop, |task| Effect::Think(self.job_id, task));
        self.context.effects.push(effect);
    }

    fn take_effects(&mut self) -> Vec<Effect> {
        let Context { disk, network, effects, .. } = &mut self.context;
        effects.extend(network.take_requests(disk).into_iter().map(Effect::Line));
        effects.extend(disk.take_requests().into_iter().map(Effect::Disk));
        mem::take(effects)
    }

    fn go(&mut self, next: Next) {
        match next {
            Next::Stay => {}
            Next::Open(route) | Next::Swap(route) if self.would_displace_live_game(&route) => {
                self.context.notices.show("Your live game is still open. Leave it first.");
            }
            Next::Open(route) => self.open(*route),
            Next::Swap(route) => {
                self.close_top();
                self.open(*route);
            }
            Next::Close => {
                self.close_top();
                if self.screens.len() == 1 {
                    self.context.viewport.is_turned = false;
                }
                self.with_top(|top, context| top.enter(context));
            }
            Next::CloseAnd(action) => {
                self.go(Next::Close);
                self.act(action);
            }
            Next::CloseAndPaste(text) => {
                self.go(Next::Close);
                self.paste(&text);
            }
            Next::Quit => {
                for screen in &mut self.screens {
                    screen.controller_mut().leave(&mut self.context);
                }
                self.has_quit = true;
                self.context.effects.push(Effect::Quit);
            }
        }
    }

    fn would_displace_live_game(&self, route: &Route) -> bool {
        route.is_to_a_game() && self.live_game().is_some()
    }

    fn open(&mut self, route: Route) {
        // Whoever sits down to play has their own row at the bottom.
        if route.is_to_a_game()
            || matches!(route, Route::Exercise(_) | Route::Phone | Route::PhoneGame(_))
        {
            self.context.viewport.is_turned = false;
        }
        self.screens.push(Screen::open(route, &mut self.context));
        self.with_top(|top, context| top.enter(context));
    }

    fn close_top(&mut self) {
        self.with_top(|top, context| top.leave(context));
        if let Some(Screen::Analysis(analysis)) = self.screens.pop() {
            self.with_top(|top, _| top.take_back(analysis.open));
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
