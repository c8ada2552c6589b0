//! The keys that the game tells apart, and their names.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Char(char),
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    PageUp,
    PageDown,
    Home,
    End,
    WheelUp,
    WheelDown,
    /// Ctrl-C, which quits even from a text field.
    Interrupt,
}

/// Each key's name in the settings, and its label on the screen.
const NAMES: [(Key, &str, &str); 15] = [
    (Key::Char(' '), "space", "Space"),
    (Key::Tab, "tab", "Tab"),
    (Key::Backspace, "backspace", "Bksp"),
    (Key::Delete, "delete", "Del"),
    (Key::Enter, "enter", "Enter"),
    (Key::Escape, "esc", "Esc"),
    (Key::Left, "left", "←"),
    (Key::Right, "right", "→"),
    (Key::Up, "up", "↑"),
    (Key::Down, "down", "↓"),
    (Key::PageUp, "pageup", "PgUp"),
    (Key::PageDown, "pagedown", "PgDn"),
    (Key::Home, "home", "Home"),
    (Key::End, "end", "End"),
    (Key::Interrupt, "ctrl-c", "Ctrl-C"),
];

impl Key {
    /// One character, or a name such as "space".
    pub fn named(name: &str) -> Option<Self> {
        match name.parse::<char>() {
            Ok(letter) if letter.is_control() => None,
            Ok(letter) => Some(Self::Char(letter).caseless()),
            Err(_) => {
                let (key, ..) =
                    NAMES.iter().find(|(_, known, _)| known.eq_ignore_ascii_case(name))?;
                Some(*key)
            }
        }
    }

    /// The same key whether or not Caps Lock is on.
    pub fn caseless(self) -> Self {
        match self {
            Self::Char(letter) => Self::Char(letter.to_lowercase().next().unwrap_or(letter)),
            _ => self,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((.., label)) = NAMES.iter().find(|(key, ..)| key == self) {
            return f.write_str(label);
        }
        match self {
            Self::Char(letter) => write!(f, "{letter}"),
            _ => f.write_str("Wheel"),
        }
    }
}
