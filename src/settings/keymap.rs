//! The `[keys]` section: which keys give which command.

use std::collections::HashMap;

use serde::{Deserialize, Deserializer};

use super::key::Key;
use crate::text::named::Named;

/// Something that the settings can give keys to. It means the same on every screen that has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Pit(u8),
    Left,
    Right,
    Up,
    Down,
    Confirm,
    Back,
    Help,
    Quit,
    Settings,
    Undo,
    Redo,
    Replay,
    Hint,
    Faster,
    Slower,
    New,
    Resign,
    Finish,
    Review,
    Analyse,
    PlayCpu,
    PlayFriend,
    Best,
    Edit,
    Mover,
    Wipe,
    Stop,
    HeadStart,
    Delete,
}

#[rustfmt::skip]
const COMMANDS: &[(Command, &str)] = {
    use Command::*;
    &[
        (Pit(1), "pit_1"), (Pit(2), "pit_2"), (Pit(3), "pit_3"), (Pit(4), "pit_4"), (Pit(5), "pit_5"),
        (Pit(6), "pit_6"), (Pit(7), "pit_7"), (Pit(8), "pit_8"), (Pit(9), "pit_9"),
        (Left, "left"), (Right, "right"), (Up, "up"), (Down, "down"), (Confirm, "confirm"),
        (Back, "back"), (Help, "help"), (Quit, "quit"), (Settings, "settings"), (Undo, "undo"),
        (Redo, "redo"), (Replay, "replay"), (Hint, "hint"), (Faster, "faster"), (Slower, "slower"),
        (New, "new"), (Resign, "resign"), (Finish, "finish"), (Review, "review"),
        (Analyse, "analyse"), (PlayCpu, "play_cpu"), (PlayFriend, "play_friend"), (Best, "best"),
        (Edit, "edit"), (Mover, "mover"), (Wipe, "wipe"), (Stop, "stop"),
        (HeadStart, "head_start"), (Delete, "delete"),
    ]
};

/// The keys that no setting can take away.
const FIXED: [(Key, Command); 7] = [
    (Key::Left, Command::Left),
    (Key::Right, Command::Right),
    (Key::Up, Command::Up),
    (Key::Down, Command::Down),
    (Key::Enter, Command::Confirm),
    (Key::Escape, Command::Back),
    (Key::Interrupt, Command::Quit),
];

impl Named for Command {
    fn all() -> Vec<Self> {
        COMMANDS.iter().map(|&(command, _)| command).collect()
    }

    fn name(self) -> &'static str {
        COMMANDS.iter().find(|(command, _)| *command == self).map_or("", |&(_, name)| name)
    }
}

/// Each key has one command at most. A command's first key is the one that screens show.
#[derive(Clone, Debug, PartialEq)]
pub struct Keymap(Vec<(Key, Command)>);

/// A line of the user's `[keys]`.
pub(super) struct Assignment {
    pub line: usize,
    pub command: Command,
    pub keys: Vec<Key>,
}

impl Keymap {
    pub fn command(&self, key: Key) -> Option<Command> {
        let mut all = FIXED.iter().chain(&self.0);
        all.find(|(bound, _)| *bound == key.caseless()).map(|&(_, command)| command)
    }

    /// The keys that give a command, with one that always does first. Ctrl-C is the last resort.
    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        let (first, last) = FIXED.split_at(FIXED.len() - 1);
        let all = first.iter().chain(&self.0).chain(last);
        all.filter(move |(_, bound)| *bound == command).map(|&(key, _)| key)
    }

    /// Gives commands their keys in place of the defaults, and returns each clash with its line.
    /// A line may take a default key from another command, unless that leaves it with none.
    pub(super) fn assign(&mut self, lines: &[Assignment]) -> Vec<(usize, String)> {
        let is_assigned = |command| lines.iter().any(|line| line.command == command);
        self.0.retain(|&(_, command)| !is_assigned(command));
        let mut clashes = Vec::new();
        for &Assignment { line, command, ref keys } in lines {
            for &key in keys {
                let clash = match self.command(key) {
                    None => None,
                    Some(owner) if owner == command => continue,
                    Some(owner) if is_assigned(owner) || FIXED.contains(&(key, owner)) => {
                        let owner = owner.name();
                        clashes.push((line, format!("the key {key} already belongs to `{owner}`")));
                        continue;
                    }
                    Some(owner) => {
                        self.0.retain(|&(bound, _)| bound != key);
                        self.0.iter().all(|&(_, it)| it != owner).then_some(owner.name())
                    }
                };
                self.0.push((key, command));
                clashes.extend(clash.map(|owner| {
                    (line, format!("the key {key} clashes with `{owner}`; give `{owner}` another"))
                }));
            }
        }
        clashes
    }
}

/// Reads the embedded defaults, which have a line for every command.
impl<'de> Deserialize<'de> for Keymap {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let lines = HashMap::<String, Vec<String>>::deserialize(from)?;
        let keys = COMMANDS.iter().flat_map(|&(command, name)| {
            lines[name].iter().filter_map(move |key| Some((Key::named(key)?, command)))
        });
        Ok(Self(keys.collect()))
    }
}

/// A key or a list of them.
pub(super) fn keys_in(value: &toml::Value) -> Result<Vec<Key>, String> {
    let key = |value: &toml::Value| {
        let name = value.as_str().map_or_else(|| value.to_string(), String::from);
        Key::named(&name).ok_or_else(|| {
            format!("one character, space, tab, backspace or delete, and {value} is none of them")
        })
    };
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(key).collect()
}
