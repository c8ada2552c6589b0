//! Writing settings into the user's file, and leaving every other line as it is.

use std::path::Path;

use anyhow::Result;

use super::document::Document;
use super::table::Setting;
use super::values::{CpuSettings, Settings, usual_level};
use crate::storage::disk::{self, Writer};

/// Writes the keys of the changed settings into the file as it is now, so that changes made meanwhile by
/// hand or by another copy stay. A file that cannot be read is left alone.
pub fn save(path: &Path, settings: &Settings, changed: &[Setting]) -> Result<()> {
    let writer = Writer::lock(path)?;
    let mut text = disk::read_if_present(path)?.unwrap_or_default();
    for setting in changed.iter().flat_map(|setting| setting.saved_as()) {
        let (row, document) = (setting.row(), Document::read(&text));
        if let Some(value) = setting.written(settings)
            && (!is_implied(setting, settings.cpu) || document.has(row.section, row.key))
        {
            text = document.with(row.section, row.key, &value)?;
        }
    }
    Ok(writer.replace(&text)?)
}

/// Whether the Harder CPU switch alone says as much. Without a level in the file, `harder_cpu`
/// goes on working when it is edited by hand.
fn is_implied(setting: Setting, cpu: CpuSettings) -> bool {
    match setting {
        Setting::Level => cpu.level() == usual_level(cpu.harder_cpu),
        Setting::LevelBefore => cpu.level_before == Some(usual_level(!cpu.harder_cpu)),
        _ => false,
    }
}
