//! Settings, keys and themes. `table.rs` has a row for each setting, and `keymap.rs` for each key.

mod defaults;
mod document;
mod field;
mod file;
mod key;
mod keymap;
mod panel_groups;
mod repair;
mod row;
mod setting;
mod table;
mod theme;
mod values;

pub use self::defaults::annotated_defaults;
pub use self::file::{load, save};
pub use self::key::Key;
pub use self::keymap::{Command, Keymap};
pub use self::panel_groups::Group;
pub use self::table::Setting;
pub use self::theme::{Rgb, Theme, Themes};
pub use self::values::{
    Colors, CpuSettings, First, GameSettings, Orientation, Pictures, Settings, is_strong,
};
