//! The user's files: where they are, how they are read and replaced, the saved games and the notes
//! of progress.

mod archive;
pub mod disk;
pub mod transfer;

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};
use etcetera::BaseStrategy;

pub use self::archive::{Archive, Entry, GameFile, Listing, Shelf, first_unfinished, with_friends};

const FOLDER: &str = "mancala";

pub struct Folders {
    config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    pub fn of_user() -> Result<Self> {
        let named = ["XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(env::var_os);
        Self::choose(named, etcetera::choose_base_strategy().ok())
    }

    /// `usual` is missing without a home folder, even if the variables leave no use for one.
    fn choose(named: [Option<OsString>; 2], usual: Option<impl BaseStrategy>) -> Result<Self> {
        let absolute =
            |path: Option<OsString>| path.map(PathBuf::from).filter(|it| it.is_absolute());
        let (config, data) = match (usual, named.map(absolute)) {
            (Some(usual), _) => (usual.config_dir(), usual.data_dir()),
            (None, [Some(config), Some(data)]) => (config, data),
            _ => bail!(
                "cannot find your home folder; set HOME, or XDG_CONFIG_HOME and XDG_DATA_HOME"
            ),
        };
        Ok(Self { config: config.join(FOLDER), data: data.join(FOLDER) })
    }

    pub fn settings_file(&self) -> PathBuf {
        self.config.join("config.toml")
    }
}

#[cfg(all(test, unix))]
mod tests {
    use etcetera::base_strategy::Xdg;

    use super::*;

    #[test]
    fn two_absolute_xdg_folders_need_no_home() {
        let homeless = |named: [Option<&str>; 2]| {
            Folders::choose(named.map(|path| path.map(OsString::from)), None::<Xdg>)
        };
        let folders = homeless([Some("/c"), Some("/d")]).unwrap();
        assert_eq!(folders.settings_file(), PathBuf::from("/c/mancala/config.toml"));
        assert_eq!(folders.data, PathBuf::from("/d/mancala"));
        for data in [None, Some(""), Some("relative")] {
            let error = homeless([Some("/c"), data]).err().unwrap();
            assert!(error.to_string().contains("XDG_DATA_HOME"));
        }
    }
}
