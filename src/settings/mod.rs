//! Settings and themes. The defaults live in `config.toml` at the top of the project.

mod document;
mod file;
mod key;
mod keymap;
mod mending;
mod saving;
mod schema;
mod theme;
mod values;

pub use self::file::load;
pub use self::key::Key;
pub use self::keymap::{Command, Keymap};
pub use self::saving::save;
pub use self::schema::Setting;
pub use self::theme::{Rgb, Theme, Themes};
pub use self::values::{Colors, CpuSettings, DEFAULTS, First, Settings, Speed, is_strong};
