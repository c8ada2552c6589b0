//! From keys and clicks to actions, and the actions that mean the same on every screen.

mod action;
mod field;
pub mod keys;
mod repeats;
mod together;

use std::time::Duration;

pub use self::action::{
    Action, AppAction, FriendAction, GameAction, SetupAction, StudyAction, TreeAction,
};
pub use self::field::Field;
use self::repeats::{Intent, Repeats};
pub use self::together::{LONGEST_PASTE, goes_on_after_a_break};
use super::App;
use super::events::{Effect, Event};
use super::screens::Next;
use crate::board::{Choice, GameBoard};
use crate::settings::{Command, Key, Setting};
use crate::text::named::Named;

/// What it takes to know the meaning of the next key.
#[derive(Default)]
pub struct Keyboard {
    /// Then the cursor goes up and down.
    pub is_board_upright: bool,
    repeats: Repeats,
    dead_key: Option<Key>,
}

impl Keyboard {
    /// Whether a press waits to be told from a held key.
    pub fn is_waiting(&self) -> bool {
        self.repeats.is_waiting()
    }
}

impl App {
    /// The last key, if it did nothing.
    pub fn dead_key(&self) -> Option<Key> {
        self.keyboard.dead_key
    }

    pub(super) fn is_sowing(&self) -> bool {
        self.top().takes_moves() && self.board().is_some_and(GameBoard::is_moving)
    }

    pub(super) fn act_on_waiting_press(&mut self, next: &Event, now: Duration) {
        let next_key = match next {
            Event::Key(key) => Some(*key),
            Event::Together(keys) => keys.first().copied(),
            _ => None,
        };
        if let Some(action) = self.keyboard.repeats.confirmed(next_key, now) {
            self.act(action);
            self.settle();
        }
    }

    pub(super) fn take_input(&mut self, event: Event, was_sowing: bool) {
        let is_quit = |key| self.context.settings.keys.command(key) == Some(Command::Quit);
        match event {
            Event::Key(Key::Interrupt) => self.go(Next::Quit),
            // A window that is too small shows nothing to act on.
            Event::Key(key) if !self.is_visible && is_quit(key) => self.go(Next::Quit),
            _ if !self.is_visible => {}
            Event::Key(key) => self.press_key(key, was_sowing),
            Event::Click(action, at) => {
                let sows = self.sows(action);
                let intent = self.keyboard.repeats.click(action, at, sows, self.now);
                self.press(action, intent, was_sowing);
            }
            Event::Act(action) => self.press(action, Intent::Deliberate, was_sowing),
            Event::Hover(action) => self.act(action),
            Event::Together(keys) => self.take_together(&keys),
            Event::Paste(text) => self.paste(&text),
            _ => {}
        }
    }

    fn sows(&self, action: Option<Action>) -> bool {
        self.top().takes_moves() && action.is_some_and(Action::may_move)
    }

    fn press_key(&mut self, key: Key, was_sowing: bool) {
        let is_typed = match self.screens.last_mut().and_then(|it| it.controller_mut().field_mut())
        {
            Some(field) => field.edit(key),
            None => false,
        };
        let action = if is_typed { None } else { self.action_of(key) };
        let has_use = action.is_some()
            || is_typed
            || self.is_animating()
            || !self.context.notices.shown.is_empty()
            || matches!(key, Key::WheelUp | Key::WheelDown);
        let sows = self.sows(action);
        let intent = self.keyboard.repeats.key(key, sows, self.now);
        self.press(action, intent, was_sowing);
        self.keyboard.dead_key = if has_use { None } else { Some(key) };
    }

    pub(super) fn action_of(&self, key: Key) -> Option<Action> {
        let bindings = self.top().bindings(&self.context);
        let keymap = &self.context.settings.keys;
        if self.keyboard.is_board_upright {
            keys::action_when_upright(&bindings, key, keymap)
        } else {
            keys::action(&bindings, key, keymap)
        }
    }

    /// Any key or click clears the notices and finishes the animation, whatever else it does.
    fn press(&mut self, action: Option<Action>, intent: Intent, was_sowing: bool) {
        if intent == Intent::Accidental {
            // The key may still come from someone in a hurry, who means to skip the sowing.
            self.with_board(GameBoard::finish);
            return;
        }
        let was_covered = !self.context.notices.shown.is_empty() && self.top().takes_moves();
        self.keyboard.dead_key = None;
        self.context.notices.shown.clear();
        if !matches!(action, Some(Action::App(AppAction::Speed(_) | AppAction::TurnBoard))) {
            self.with_board(GameBoard::finish);
        }
        match action {
            // Enter is how people wave a notice away, so it must not sow as well.
            Some(Action::Confirm | Action::Pit(Choice::Sow)) if was_covered => {}
            Some(action) if was_sowing && action.may_move() => {}
            Some(action) if intent == Intent::Doubtful => self.keyboard.repeats.wait_with(action),
            Some(action) => self.act(action),
            None => {}
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        let viewport = &mut self.context.viewport;
        match action {
            Action::App(AppAction::Quit) => self.go(Next::Quit),
            Action::App(AppAction::Help) => self.go(Next::open(self.top().help(&self.context))),
            Action::App(AppAction::Speed(step)) => self.change_speed(step),
            Action::App(AppAction::Copy) => self.copy(),
            Action::App(AppAction::TurnBoard) => viewport.is_turned = !viewport.is_turned,
            Action::Pit(Choice::Step(step)) if viewport.is_turned => {
                self.hand_to_screen(Action::Pit(Choice::Step(-step)));
            }
            Action::Scroll(step) if self.top().takes_moves() => self.scroll_moves(step),
            _ => self.hand_to_screen(action),
        }
    }

    fn hand_to_screen(&mut self, action: Action) {
        let next = self.with_top(|top, context| top.act(action, context));
        self.go(next);
    }

    fn change_speed(&mut self, step: isize) {
        let speed = self.context.settings.display.speed.stepped(step);
        if speed != self.context.settings.display.speed {
            self.context.settings.display.speed = speed;
            self.context.setting_changed(Setting::Speed);
        }
        self.with_board(|board| board.remark(format!("Speed: {}.", speed.name())));
    }

    fn copy(&mut self) {
        let Some(text) = self.top().text_to_copy(&self.context) else { return };
        self.context.effects.push(Effect::Copy(text));
    }

    /// Answers the last key: under the board, or else over the screen.
    pub(super) fn tell(&mut self, answer: &str) {
        if self.board().is_some() {
            self.with_board(|board| board.remark(answer));
        } else {
            self.context.notices.show(answer);
        }
    }

    fn scroll_moves(&mut self, step: isize) {
        let look_back = self.board().map_or(0, |board| board.look_back);
        let look_back = self.context.viewport.scrolled(look_back, -step);
        self.with_board(|board| board.look_back = look_back);
    }

    fn with_board(&mut self, work: impl FnOnce(&mut GameBoard)) {
        self.with_top(|top, _| top.board_mut().map(work));
    }
}
