//! The `[keys]` section: which keys give which command.

use toml::Value;

use super::document::unquoted;
use super::key::Key;

pub const KEYS: &str = "keys";

pub(super) struct CommandRow {
    pub command: Command,
    /// Its name in the file.
    pub name: &'static str,
    pub default_keys: &'static [&'static str],
}

macro_rules! commands {
    (Pit: [$($pit:literal),*], $($command:ident: $name:literal = $keys:expr,)*) => {
        /// Something that the settings can give keys to. It means the same on every screen.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Command {
            Pit(u8),
            $($command),*
        }

        pub(super) const COMMANDS: &[CommandRow] = &[
            $(CommandRow {
                command: Command::Pit($pit),
                name: concat!("pit_", $pit),
                default_keys: &[stringify!($pit)],
            },)*
            $(CommandRow { command: Command::$command, name: $name, default_keys: &$keys },)*
        ];
    };
}

commands! {
    Pit: [1, 2, 3, 4, 5, 6, 7, 8, 9],
    Left: "left" = ["h"],
    Right: "right" = ["l"],
    Up: "up" = ["k"],
    Down: "down" = ["j"],
    Confirm: "confirm" = ["space"],
    Back: "back" = [],
    Help: "help" = ["?"],
    Quit: "quit" = ["q"],
    Settings: "settings" = ["s"],
    Undo: "undo" = ["u"],
    Redo: "redo" = ["r"],
    Replay: "replay" = ["p", "."],
    Hint: "hint" = ["t"],
    Faster: "faster" = ["+", "=", ">"],
    Slower: "slower" = ["-", "<"],
    New: "new" = ["n"],
    Resign: "resign" = ["g"],
    Finish: "finish" = ["d"],
    Review: "review" = ["v"],
    Analyse: "analyse" = ["a"],
    PlayCpu: "play_cpu" = ["c"],
    PlayFriend: "play_friend" = ["f"],
    Best: "best" = ["b"],
    Edit: "edit" = ["e"],
    Mover: "mover" = ["m"],
    Wipe: "wipe" = ["w"],
    Stop: "stop" = ["x"],
    HeadStart: "head_start" = ["o"],
    Delete: "delete" = ["delete", "backspace"],
    Turn: "turn" = ["z"],
    Import: "import" = ["i"],
    Copy: "copy" = ["y"],
}

/// A settings file may be older than these commands, so it may take their keys without a warning.
const YIELDING: &[Command] = &[Command::Turn, Command::Import, Command::Copy];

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

impl Command {
    fn name(self) -> &'static str {
        COMMANDS.iter().find(|row| row.command == self).expect("every command has a row").name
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
                if let Some(clash) = self.bind(key, command, is_assigned) {
                    clashes.push((line, clash));
                }
            }
        }
        clashes
    }

    /// Gives a key to a command if it can be had, and says what that clashes with.
    fn bind(
        &mut self,
        key: Key,
        command: Command,
        is_assigned: impl Fn(Command) -> bool,
    ) -> Option<String> {
        let Some(owner) = self.command(key) else {
            self.0.push((key, command));
            return None;
        };
        if owner == command {
            return None;
        }
        let name = owner.name();
        if is_assigned(owner) || FIXED.contains(&(key, owner)) {
            return Some(format!("the key {key} already belongs to `{name}`"));
        }
        self.0.retain(|&(bound, _)| bound != key);
        self.0.push((key, command));
        let has_another_key = self.0.iter().any(|&(_, other)| other == owner);
        if has_another_key || YIELDING.contains(&owner) {
            return None;
        }
        Some(format!("the key {key} clashes with `{name}`; give `{name}` another"))
    }
}

impl Default for Keymap {
    fn default() -> Self {
        let mut bindings = Vec::new();
        for row in COMMANDS {
            let keys = row.default_keys.iter().filter_map(|name| Key::named(name));
            bindings.extend(keys.map(|key| (key, row.command)));
        }
        Self(bindings)
    }
}

/// Reads a key or a list of them or, if one is not a key, says what is.
pub(super) fn keys_in(value: &Value) -> Result<Vec<Key>, String> {
    let key = |value: &Value| {
        Key::named(&unquoted(value)).ok_or_else(|| {
            format!("one character, space, tab, backspace or delete, and {value} is none of them")
        })
    };
    match value {
        Value::Array(values) => values.iter().map(key).collect(),
        _ => Ok(vec![key(value)?]),
    }
}
