//! Writing settings into the user's file, and leaving every other line as it is.

use std::path::Path;

use anyhow::Result;

use super::document::Document;
use super::schema::Setting;
use super::values::Settings;
use crate::storage::disk::{self, Writer};

/// Writes these keys of `settings` into the file as it is now, so that changes made meanwhile by
/// hand or by another copy stay. A file that cannot be read is left alone.
pub fn save(path: &Path, settings: &Settings, keys: &[Setting]) -> Result<()> {
    let writer = Writer::lock(path)?;
    let mut text = disk::read_if_present(path)?.unwrap_or_default();
    let values = toml::Table::try_from(settings)?;
    for &key in keys {
        let document = Document::read(&text);
        if let Some(value) = values[key.section].get(key.name)
            && (!settings.cpu.implies(key) || document.has(key.section, key.name))
        {
            text = document.with(key.section, key.name, value)?;
        }
    }
    Ok(writer.replace(&text)?)
}
