//! The default settings, and the annotated file of them that `mancala config` prints.

use mancala_tui::engine::Variant;
use toml::Value;

use super::keymap::{COMMANDS, CommandRow, KEYS, Keymap};
use super::row::Row;
use super::table::Setting;
use super::values::{
    AdultSettings, Colors, CpuSettings, DisplaySettings, First, GameSettings, Orientation,
    Pictures, Settings,
};
use crate::animation::Speed;
use crate::game::{GameSetup, Switches};
use crate::words::Notation;

const OPENING: &str = "\
# Mancala's settings, with their defaults. Your own file needs only the lines that you change.
# A switch takes true or false, or \"on\" or \"off\". Values may be in any letter case.
";

const ABOUT_KEYS: &str = "\
# A line gives an action its keys, in place of these. A key is one character, \"space\", \"tab\",
# \"backspace\" or \"delete\". Screens show the first. \
The arrows, Enter, Esc and Ctrl-C always work.
";

const AZERTY: &str = r#"
# For AZERTY, these let the digit row sow without Shift:
# pit_1 = ["1", "&"]
# pit_2 = ["2", "é"]
# pit_3 = ["3", '"']
# pit_4 = ["4", "'"]
# pit_5 = ["5", "("]
# pit_6 = ["6", "-"]
# pit_7 = ["7", "è"]
# pit_8 = ["8", "_"]
# pit_9 = ["9", "ç"]
# slower = [")"]
"#;

impl Default for Settings {
    fn default() -> Self {
        let rules = GameSetup {
            game: Variant::Kalah,
            switches: Switches::default(),
            stones: 4,
            shuffled: false,
            fair: false,
        };
        let game = GameSettings {
            first: First::You,
            names: GameSettings::UNNAMED.map(String::from),
            head_start: 0,
            cpu_head_start: 0,
            clock: None,
            match_games: 1,
        };
        let display = DisplaySettings {
            theme: "wood".into(),
            speed: Speed::Normal,
            preview: true,
            warnings: false,
            short_words: false,
            pictures: Pictures::Auto,
            view: Orientation::Auto,
            notation: Notation::Club,
            colors: Colors::Auto,
            ascii: false,
            mouse: true,
            alerts: true,
        };
        Self {
            rules,
            cpu: CpuSettings::default(),
            game,
            display,
            keys: Keymap::default(),
            adult: AdultSettings::default(),
            switches_before: None,
        }
    }
}

/// A valid settings file, which lists and explains every key.
pub fn annotated_defaults() -> String {
    let mut text = String::from(OPENING);
    let mut previous: Option<&Row> = None;
    for setting in Setting::in_file() {
        let row = setting.row();
        if previous.is_none_or(|previous| previous.section != row.section) {
            text += &format!("\n[{}]\n", row.section);
        }
        for line in row.comment.lines() {
            text += &format!("# {line}\n");
        }
        // The two names share a key.
        if previous.is_none_or(|previous| !previous.is_at(row.section, row.key)) {
            let mark = if row.example.is_some() { "# " } else { "" };
            text += &format!("{mark}{}\n", setting_line(setting));
        }
        previous = Some(row);
    }
    text += &format!("\n[{KEYS}]\n{ABOUT_KEYS}");
    for command in COMMANDS {
        text += &format!("{}\n", command_line(command));
    }
    text + AZERTY
}

/// A line that gives a setting its default.
pub(super) fn setting_line(setting: Setting) -> String {
    let row = setting.row();
    let value = row.example.map(Value::from).or_else(|| setting.written(&Settings::default()));
    format!("{} = {}", row.key, value.expect("a key has a default or an example"))
}

/// A line that gives a command its default keys.
pub(super) fn command_line(row: &CommandRow) -> String {
    format!("{} = {}", row.name, Value::from(row.default_keys.to_vec()))
}
