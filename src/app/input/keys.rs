//! Bindings, which input, the key bar and the help screen all read.

mod table;

use mancala_tui::engine::Variant;

use self::Trigger::{Fixed, Given};
pub use self::table::*;
use super::action::Action::{self, Pit};
use crate::board::Choice::{Digit, Step};
use crate::settings::{Command, Key, Keymap};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Trigger {
    /// Whichever keys the settings give to the command.
    Given(Command),
    /// A key that counts unless the settings give it to a command of the same screen.
    Fixed(Key),
}

type Triggers = &'static [(Trigger, Action)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binding {
    /// For the key bar, which leaves out a binding that has none.
    pub brief: &'static str,
    /// For the help screen.
    about: &'static str,
    triggers: Triggers,
    /// How many of the first triggers its label names.
    named: usize,
}

/// A binding with the names of the user's keys.
#[derive(Clone)]
pub struct Legend {
    pub binding: Binding,
    /// Each word of the label, and what a click on it does.
    pub buttons: Vec<(String, Option<Action>)>,
    pub about: String,
}

impl Legend {
    pub fn label(&self) -> String {
        self.buttons.iter().map(|(word, _)| word.as_str()).collect::<Vec<_>>().join(" ")
    }
}

pub fn action(bindings: &[Binding], key: Key, keymap: &Keymap) -> Option<Action> {
    let triggers = || bindings.iter().flat_map(|binding| binding.triggers);
    let find =
        |wanted| triggers().find(|(trigger, _)| *trigger == wanted).map(|&(_, action)| action);
    keymap.command(key).map(Given).and_then(find).or_else(|| find(Fixed(key.caseless())))
}

/// On an upright board the cursor goes up and down.
pub fn action_when_upright(bindings: &[Binding], key: Key, keymap: &Keymap) -> Option<Action> {
    let aims = bindings.contains(&AIM);
    match keymap.command(key) {
        Some(Command::Up) if aims => Some(Pit(Step(-1))),
        Some(Command::Down) if aims => Some(Pit(Step(1))),
        _ => action(bindings, key, keymap),
    }
}

impl Binding {
    /// The key works as before, and only the help lists it.
    pub const fn unlisted(self) -> Self {
        Self { brief: "", ..self }
    }

    const fn naming(self, named: usize) -> Self {
        Self { named, ..self }
    }

    pub const fn saying(self, brief: &'static str, about: &'static str) -> Self {
        Self { brief, about, ..self }
    }

    /// Every key that it answers to.
    #[cfg(test)]
    pub fn keys(self, keymap: &Keymap) -> Vec<Key> {
        let keys = |&(trigger, _): &(Trigger, Action)| match trigger {
            Given(command) => keymap.keys(command).collect(),
            Fixed(key) => vec![key],
        };
        self.triggers.iter().flat_map(keys).collect()
    }

    /// The `nth` key of each trigger that its label names, with what that key does.
    fn buttons(self, nth: usize, keymap: &Keymap) -> Vec<(String, Option<Action>)> {
        let button = |&(trigger, action): &(Trigger, Action)| {
            let key = match trigger {
                Given(command) => keymap.keys(command).nth(nth)?,
                Fixed(key) if nth == 0 => key,
                Fixed(_) => return None,
            };
            Some((key.to_string(), Some(action)))
        };
        self.triggers[..self.named].iter().filter_map(button).collect()
    }

    fn key_names(self, nth: usize, keymap: &Keymap) -> Vec<String> {
        self.buttons(nth, keymap).into_iter().map(|(name, _)| name).collect()
    }

    pub fn legend(self, keymap: &Keymap) -> Legend {
        if matches!(self.triggers[0].1, Pit(Digit(_))) {
            let keys = self.key_names(0, keymap);
            let label = run_of_digits(&keys).map_or(keys.concat(), |(a, b)| format!("{a}-{b}"));
            return Legend {
                binding: self,
                buttons: vec![(label, None)],
                about: self.about.into(),
            };
        }
        let others = self.key_names(1, keymap);
        let about = if others.is_empty() {
            self.about.into()
        } else {
            format!("{} ({} too)", self.about, others.join(" "))
        };
        Legend { binding: self, buttons: self.buttons(0, keymap), about }
    }
}

/// The first and the last, if the keys are digits in a row.
fn run_of_digits(keys: &[String]) -> Option<(&str, &str)> {
    match keys {
        [first, _, .., last] if "0123456789".contains(&keys.concat()) => Some((first, last)),
        _ => None,
    }
}

/// "1 to 6", to follow "Press".
pub fn pits_in_words(variant: Variant, keymap: &Keymap) -> String {
    let keys = sow(variant).key_names(0, keymap);
    match run_of_digits(&keys) {
        Some((first, last)) => format!("{first} to {last}"),
        None => format!("one of {}", keys.concat()),
    }
}
