//! The default settings, and the annotated file of them that `mancala config` prints.

use mancala_tui::engine::{Rules, Variant};
use toml::Value;

use super::keymap::{COMMANDS, CommandRow, KEYS, Keymap};
use super::row::Row;
use super::table::Setting;
use super::values::{CpuSettings, DisplaySettings, GameSettings, Settings};
use crate::game::GameSetup;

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
        // These are only blanks, which the rows of the table fill in.
        let mut settings = Self {
            rules: GameSetup {
                game: Variant::default(),
                switches: Rules::default().into(),
                stones: 0,
                shuffled: false,
                fair: false,
            },
            cpu: CpuSettings::default(),
            game: GameSettings::default(),
            display: DisplaySettings::default(),
            keys: Keymap::default(),
        };
        for row in Setting::in_file().map(Setting::row).filter(|row| !row.is_optional) {
            (row.field.set)(&mut settings, row.default);
        }
        settings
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
            let mark = if row.is_optional { "# " } else { "" };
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
    let mut settings = Settings::default();
    (row.field.set)(&mut settings, row.default);
    format!("{} = {}", row.key, setting.written(&settings).expect("it has just been set"))
}

/// A line that gives a command its default keys.
pub(super) fn command_line(row: &CommandRow) -> String {
    format!("{} = {}", row.name, Value::from(row.default_keys.to_vec()))
}
