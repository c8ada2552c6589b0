//! Tells a deliberate press from a bounce, a double click or a held key. A terminal reports no
//! releases, so only the timing can tell.

use std::time::Duration;

use super::action::Action;
use crate::settings::Key;

/// Nobody chooses a second move on the same key this quickly.
const BOUNCE: Duration = Duration::from_millis(250);
/// Keyboards start to repeat a held key within this time.
const FIRST_REPEAT: Duration = Duration::from_millis(700);
/// After that they repeat it at least this often.
const NEXT_REPEAT: Duration = Duration::from_millis(110);
const DOUBLE_CLICK: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    Deliberate,
    /// It may be the first repeat of a held key. It is, if another follows.
    Doubtful,
    Accidental,
}

#[derive(Clone, Copy, PartialEq)]
enum Press {
    Key(Key),
    Click(Option<Action>, (u16, u16)),
}

#[derive(Default)]
pub struct Repeats {
    last: Option<(Press, Duration)>,
    /// What a doubtful press asked for.
    waiting: Option<Action>,
}

impl Repeats {
    pub fn key(&mut self, key: Key, sows: bool, now: Duration) -> Intent {
        let last = self.last.replace((Press::Key(key), now));
        self.waiting = None;
        match last {
            Some((press, _)) if !sows || press != Press::Key(key) => Intent::Deliberate,
            Some((_, then)) if now < then + BOUNCE => Intent::Accidental,
            Some((_, then)) if now < then + FIRST_REPEAT => Intent::Doubtful,
            _ => Intent::Deliberate,
        }
    }

    /// A second click counts where it repeats a harmless button, but not on what the first opened.
    pub fn click(
        &mut self,
        action: Option<Action>,
        (column, row): (u16, u16),
        sows: bool,
        now: Duration,
    ) -> Intent {
        let last = self.last.replace((Press::Click(action, (column, row)), now));
        match last {
            Some((Press::Click(first, (x, y)), then))
                if x.abs_diff(column) <= 1 && y == row && now < then + DOUBLE_CLICK =>
            {
                if sows || first != action { Intent::Accidental } else { Intent::Deliberate }
            }
            _ => Intent::Deliberate,
        }
    }

    pub fn wait_with(&mut self, action: Action) {
        self.waiting = Some(action);
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// The doubtful action, once time or another key has shown that its key is not held.
    pub fn confirmed(&mut self, next_key: Option<Key>, now: Duration) -> Option<Action> {
        let (press, then) = self.last?;
        let is_another = next_key.is_some_and(|key| Press::Key(key) != press);
        if is_another || now >= then + NEXT_REPEAT { self.waiting.take() } else { None }
    }
}
