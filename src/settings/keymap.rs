//! The `[keys]` section: which keys give which command.

use super::key::Key;

pub const KEYS: &str = "keys";

macro_rules! commands {
    (Pit: [$($pit:literal),*], $($command:ident: $name:literal = $keys:expr,)*) => {
        /// Something that the settings can give keys to. It means the same on every screen.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Command {
            Pit(u8),
            $($command),*
        }

        /// Each command, its name in the file and its default keys.
        pub(super) const COMMANDS: &[(Command, &str, &[&str])] = &[
            $((Command::Pit($pit), concat!("pit_", $pit), &[stringify!($pit)]),)*
            $((Command::$command, $name, &$keys),)*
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

/// A settings file may be older than these, so it takes their keys without a word.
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
        COMMANDS.iter().find(|row| row.0 == self).expect("every command has a row").1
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
                        let is_left_bare = self.0.iter().all(|&(_, it)| it != owner);
                        (is_left_bare && !YIELDING.contains(&owner)).then_some(owner.name())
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

impl Default for Keymap {
    fn default() -> Self {
        let keys = COMMANDS.iter().flat_map(|&(command, _, keys)| {
            keys.iter().filter_map(move |key| Some((Key::named(key)?, command)))
        });
        Self(keys.collect())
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
