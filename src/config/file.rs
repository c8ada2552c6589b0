//! The user's settings file, which holds only what they changed.

use std::path::Path;

use anyhow::Result;
use toml_edit::Document;

use super::schema::switch;
use super::{DEFAULTS, Setting, Settings, Themes};
use crate::storage::disk::{self, Writer};
use crate::storage::document::{Editor, line_of};
use crate::text::either;

/// The defaults with the file laid over them, and what is wrong with the file. A wrong line is
/// skipped, and the others still count.
pub fn load(path: &Path, themes: &Themes) -> (Settings, Vec<String>) {
    let (settings, problems) = match disk::read_if_present(path) {
        Ok(text) => overlay(&quote_switches(&text.unwrap_or_default()), themes),
        Err(error) => (Settings::default(), vec![format!("{error}; using the default settings")]),
    };
    (settings, problems.iter().map(|problem| format!("{}: {problem}", path.display())).collect())
}

fn overlay(text: &str, themes: &Themes) -> (Settings, Vec<String>) {
    let document = match Document::parse(text) {
        Ok(document) => document,
        Err(error) => {
            let (line, cause) = (line_of(text, error.span()), error.message());
            return (
                Settings::default(),
                vec![format!("{line}{cause}; using the default settings")],
            );
        }
    };
    let mut merged: toml::Table = DEFAULTS.parse().expect("the embedded defaults are TOML");
    let mut problems = Vec::new();
    let mut report = |key: Option<&toml_edit::Key>, problem: String| {
        problems.push(line_of(text, key.and_then(toml_edit::Key::span)) + &problem);
    };
    for (section, item) in document.iter() {
        let (Some(table), Some(toml::Value::Table(values))) =
            (item.as_table_like(), merged.get_mut(section))
        else {
            report(document.key(section), unknown(None, section));
            continue;
        };
        for (name, item) in table.iter() {
            let key =
                Setting::ALL.into_iter().find(|key| (key.section, key.name) == (section, name));
            match key.map(|key| key.check(item, themes)) {
                Some(Ok(value)) => drop(values.insert(name.to_owned(), value)),
                Some(Err(allowed)) => report(table.key(name), format!("`{name}` takes {allowed}")),
                None => report(table.key(name), unknown(Some(section), name)),
            }
        }
    }
    (merged.try_into().expect("every value was checked"), problems)
}

fn unknown(section: Option<&str>, name: &str) -> String {
    if let Some(key) = Setting::ALL.iter().find(|key| key.name == name) {
        return format!("`{name}` belongs under [{}]", key.section);
    }
    let Some(section) = section else {
        let mut sections = Setting::ALL.map(|key| format!("[{}]", key.section)).to_vec();
        sections.dedup();
        return format!("unknown section `{name}`; use {}", either(&sections));
    };
    let keys: Vec<_> =
        Setting::ALL.iter().filter(|key| key.section == section).map(|key| key.name).collect();
    format!("unknown key `{name}`; [{section}] takes {}", either(&keys))
}

/// People write `simple_mode = off` and `= True`, which TOML refuses without quotes.
fn quote_switches(text: &str) -> String {
    let quote = |line: &str| {
        let (key, rest) = line.split_once('=').filter(|(key, _)| !key.contains('#'))?;
        let word = rest.split('#').next()?.trim();
        let needs_quotes = switch(word).is_some() && word.parse::<bool>().is_err();
        needs_quotes.then(|| format!("{key}={}", rest.replacen(word, &format!("\"{word}\""), 1)))
    };
    text.split_inclusive('\n').map(|line| quote(line).unwrap_or_else(|| line.to_owned())).collect()
}

/// Writes these keys of `settings` into the file as it is now, so that changes made meanwhile by
/// hand or by another copy stay. A file that cannot be read is left alone.
pub fn save(path: &Path, settings: &Settings, keys: &[Setting]) -> Result<()> {
    let writer = Writer::lock(path)?;
    let text = quote_switches(&disk::read_if_present(path)?.unwrap_or_default());
    let mut editor = Editor::new(&text)?;
    let values = toml::Table::try_from(settings)?;
    for &key in keys {
        // Without a level in the file, `harder_cpu` goes on working when it is edited by hand.
        if key == Setting::LEVEL
            && settings.cpu.needs_no_level()
            && !editor.has(key.section, key.name)
        {
            continue;
        }
        let value: toml_edit::Value = values[key.section][key.name].to_string().parse()?;
        editor.set(Some(key.section), key.name, value)?;
    }
    Ok(writer.replace(&editor.finish())?)
}

#[cfg(test)]
mod tests;
