//! Writing settings into the user's file, and leaving every other line as it is.

use std::path::Path;

use anyhow::Result;

use super::schema::Setting;
use super::statement::{Meaning, statements};
use super::values::Settings;
use crate::formats::toml_text::Editor;
use crate::storage::disk::{self, Writer};

/// Writes these keys of `settings` into the file as it is now, so that changes made meanwhile by
/// hand or by another copy stay. A file that cannot be read is left alone.
pub fn save(path: &Path, settings: &Settings, keys: &[Setting]) -> Result<()> {
    let writer = Writer::lock(path)?;
    let mut text = disk::read_if_present(path)?.unwrap_or_default();
    let values = toml::Table::try_from(settings)?;
    for &key in keys {
        if let Some(value) = values[key.section].get(key.name) {
            text = with_value(&text, key, value, !settings.cpu.implies(key))?;
        }
    }
    Ok(writer.replace(&text)?)
}

/// `text` with the key's line rewritten or, if it has none and `may_add`, with a new line.
fn with_value(text: &str, key: Setting, value: &toml::Value, may_add: bool) -> Result<String> {
    let mut statements = statements(text);
    // The statement that holds the key, and else the last of its section.
    let (mut holder, mut last, mut header) = (None, None, None);
    for (at, statement) in statements.iter().enumerate() {
        let holds_key = match &statement.meaning {
            Meaning::Header(name) => (*header.insert(name) == key.section).then_some(false),
            Meaning::Value(name, values) if header.is_none() && name == key.section => {
                Some(values.get(key.name).is_some())
            }
            Meaning::Value(name, _) if header.is_some_and(|it| it == key.section) => {
                Some(name == key.name)
            }
            _ => None,
        };
        if let Some(holds_key) = holds_key {
            last = Some((at, header.is_none()));
            holder = holder.or(last.filter(|_| holds_key));
        }
    }

    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let ended = |text: &str| format!("{}{ending}", text.trim_end_matches(['\r', '\n']));
    let line = ended(&format!("{} = {value}", key.name));
    match holder.or(last) {
        _ if holder.is_none() && !may_add => {}
        None => {
            let earlier = if text.trim().is_empty() { String::new() } else { ended(text) + ending };
            return Ok(format!("{earlier}[{}]{ending}{line}", key.section));
        }
        Some((at, false)) if holder.is_none() => {
            statements[at].text = ended(&statements[at].text) + &line;
        }
        Some((at, names_its_section)) => {
            let statement = &mut statements[at];
            let comment = statement.text.find(" #").map_or("", |start| &statement.text[start..]);
            let mended = statement.mended.as_ref().map(|line| ended(&format!("{line}{comment}")));
            let mut editor = Editor::new(mended.as_ref().unwrap_or(&statement.text))?;
            let value: toml_edit::Value = value.to_string().parse()?;
            editor.set(names_its_section.then_some(key.section), key.name, value)?;
            statement.text = editor.finish();
        }
    }
    Ok(statements.into_iter().map(|statement| statement.text).collect())
}
