//! `mancala config`

use anyhow::Result;

use super::output::print;
use crate::settings::{Themes, annotated_defaults};
use crate::storage::{Archive, Folders, Shelf};
use crate::text::printable;

/// The places are comments, so the output is itself a valid settings file.
pub fn run() -> Result<()> {
    let folders = Folders::of_user()?;
    let places = [
        ("settings:   ", folders.settings_file()),
        ("themes:     ", Themes::folder_beside(&folders.settings_file())),
        ("saved games:", Archive::new(&folders.data).folder(Shelf::Games).into()),
    ];
    let places =
        places.map(|(what, path)| format!("# Your {what} {}", printable(&path.to_string_lossy())));
    print(format!("{}\n{}", annotated_defaults(), places.join("\n")))
}
