//! The file of `solve --checkpoint`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use mancala_tui::cpu::Checkpoint;

use super::output::note;
use crate::storage::disk::{self, Writer};

const SAVE_EVERY: Duration = Duration::from_secs(5);
const MOST_MEBIBYTES: u64 = 64;

pub struct CheckpointFile {
    path: PathBuf,
    checkpoint: Checkpoint,
    /// What the file held after the last save.
    saved: String,
    last_try: Instant,
    is_failing: bool,
}

impl CheckpointFile {
    /// Reads the file into `checkpoint`, or makes it. A file that cannot be written is refused now,
    /// before any work can be lost.
    pub fn open(path: &Path, checkpoint: Checkpoint) -> Result<Self> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        if let Some(folder) = folder {
            ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        }
        let mut file = Self {
            path: path.into(),
            checkpoint,
            saved: String::new(),
            last_try: Instant::now(),
            is_failing: false,
        };
        file.merge_and_write().with_context(|| format!("cannot use {}", path.display()))?;
        Ok(file)
    }

    /// If the file cannot be replaced, the proof is kept beside it.
    pub fn save(&mut self) -> Result<()> {
        self.merge_and_write().with_context(|| {
            let spare = self.path.with_added_extension("unsaved");
            let path = self.path.display();
            match fs::write(&spare, self.checkpoint.to_string()) {
                Ok(()) => {
                    format!("the proof is in {}, since {path} cannot be saved", spare.display())
                }
                Err(_) => format!("cannot save {path}"),
            }
        })
    }

    /// Saves if it is time to. A failure does not stop the proof, since the next try may work.
    pub fn save_if_due(&mut self) {
        if self.last_try.elapsed() < SAVE_EVERY {
            return;
        }
        let outcome = self.save();
        if let Err(error) = &outcome
            && !self.is_failing
        {
            note(&format!("{error:#}. The proof goes on, and will try again."));
        }
        self.is_failing = outcome.is_err();
        self.last_try = Instant::now();
    }

    /// Another program may have added to the file, so what it holds is taken in first.
    fn merge_and_write(&mut self) -> Result<()> {
        let writer = Writer::lock(&self.path)?;
        let mut on_disk = String::new();
        if self.path.exists() {
            ensure!(self.path.is_file(), "it is not a regular file");
            // A file that cannot be read is bad input, and not a failure of the system.
            on_disk = disk::read_up_to(&self.path, MOST_MEBIBYTES).map_err(|it| anyhow!("{it}"))?;
        }
        if on_disk != self.saved {
            self.checkpoint.merge(&on_disk)?;
        }
        let text = self.checkpoint.to_string();
        // The first save always writes, to find out whether it can.
        if self.saved.is_empty() || text != on_disk {
            writer.replace(&text)?;
        }
        self.saved = text;
        Ok(())
    }
}
