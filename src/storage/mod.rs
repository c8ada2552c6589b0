//! The user's files: where they are, how they are read and replaced, and the saved games.

mod archive;
pub mod disk;
pub mod document;
mod players;
mod saved;

use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

pub use archive::{Archive, Entry, GameFile, Listing};
pub use players::{Players, Seat};
pub use saved::SavedGame;

const FOLDER: &str = "mancala";

pub struct Folders {
    config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    pub fn of_user() -> Result<Self> {
        let base = etcetera::choose_base_strategy().context("cannot find your home folder")?;
        Ok(Self { config: base.config_dir().join(FOLDER), data: base.data_dir().join(FOLDER) })
    }

    pub fn settings_file(&self) -> PathBuf {
        self.config.join("config.toml")
    }
}
