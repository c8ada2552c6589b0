//! Where a run keeps what it saves.

use std::path::PathBuf;

use crate::storage::Archive;

pub struct Files {
    pub settings: PathBuf,
    pub archive: Archive,
}
