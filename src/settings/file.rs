//! Reading the user's settings file, which holds only what they changed.

use std::path::Path;

use toml::Table;

use super::document::{Document, Entry, quoted};
use super::keymap::{Assignment, Command, keys_in};
use super::schema::Setting;
use super::theme::Themes;
use super::values::{DEFAULTS, Settings};
use crate::storage::disk;
use crate::text::named::Named;
use crate::text::{counted, either};

const KEYS: &str = "keys";
const MOST_PROBLEMS_TOLD: usize = 5;

/// The defaults with the file laid over them, and what is wrong with the file. A wrong line is
/// skipped, and the others still count.
pub fn load(path: &Path, themes: &Themes) -> (Settings, Vec<String>) {
    let (settings, problems) = match disk::read_if_present(path) {
        Ok(text) => read(&text.unwrap_or_default(), themes),
        Err(error) => (Settings::default(), vec![format!("{error}; using the default settings")]),
    };
    (settings, problems.iter().map(|problem| format!("{}: {problem}", path.display())).collect())
}

fn read(text: &str, themes: &Themes) -> (Settings, Vec<String>) {
    let Document { entries, mut problems, .. } = Document::read(text);
    let mut merged: Table = DEFAULTS.parse().expect("the embedded defaults are TOML");
    let mut assignments = Vec::new();
    for section in &entries {
        let is_known = merged.contains_key(&section.name);
        let Some(keys) = section.entries.as_ref().filter(|_| is_known) else {
            problems.insert(section.line, unknown_section(section));
            continue;
        };
        for entry in keys {
            if let Err(problem) = set(&section.name, entry, &mut merged, &mut assignments, themes) {
                problems.insert(entry.line, problem);
            }
        }
    }
    let mut settings: Settings = merged.try_into().expect("every value was checked");
    problems.extend(settings.keys.assign(&assignments));

    let told = problems.iter().take(MOST_PROBLEMS_TOLD);
    let untold = problems.len().saturating_sub(MOST_PROBLEMS_TOLD);
    let rest = (untold > 0).then(|| format!("and {}", counted(untold as u32, "more problem")));
    let told = told.map(|(line, problem)| format!("line {line}: {problem}"));
    (settings, told.chain(rest).collect())
}

fn set(
    section: &str,
    Entry { name, line, value, .. }: &Entry,
    merged: &mut Table,
    assignments: &mut Vec<Assignment>,
    themes: &Themes,
) -> Result<(), String> {
    let value = value.clone().unwrap_or_else(|| Table::new().into());
    let refusal = |allowed| format!("`{name}` takes {allowed}; for example, {}", example(name));
    let setting = Setting::ALL.iter().find(|it| (it.section, it.name) == (section, name));
    let command = Command::all().into_iter().find(|it| section == KEYS && it.name() == name);
    if let Some(setting) = setting {
        let value = setting.check(&value, themes).map_err(refusal)?;
        merged[section].as_table_mut().map(|table| table.insert(name.into(), value));
    } else if let Some(command) = command {
        let keys = keys_in(&value).map_err(refusal)?;
        assignments.push(Assignment { line: *line, command, keys });
    } else {
        return Err(unknown_key(section, name));
    }
    Ok(())
}

/// The key's line in the defaults, where it may be a comment.
fn example(name: &str) -> &'static str {
    let mut lines = DEFAULTS.lines().map(|line| line.trim_start_matches("# "));
    lines.find(|line| line.split(" = ").next() == Some(name)).unwrap_or_default()
}

fn misplaced(name: &str) -> Option<String> {
    let section = Setting::ALL.iter().find(|key| key.name == name).map(|key| key.section);
    let section = section.or_else(|| Command::names().contains(&name).then_some(KEYS))?;
    Some(format!("`{name}` belongs under [{section}]"))
}

fn unknown_section(Entry { name, value, entries, .. }: &Entry) -> String {
    if value.is_none() && entries.is_none() {
        return format!("write [{}] with one pair of brackets", quoted(name));
    }
    misplaced(name).unwrap_or_else(|| {
        let sections = Setting::ALL.iter().map(|key| key.section).chain([KEYS]);
        let mut sections: Vec<_> = sections.map(|section| format!("[{section}]")).collect();
        sections.dedup();
        format!("unknown section `{}`; use {}", quoted(name), either(&sections))
    })
}

fn unknown_key(section: &str, name: &str) -> String {
    misplaced(name).unwrap_or_else(|| {
        let keys = Setting::ALL.iter().filter(|key| key.section == section).map(|key| key.name);
        let known = if section == KEYS {
            "the names that `mancala config` lists".into()
        } else {
            either(&keys.collect::<Vec<_>>())
        };
        format!("unknown key `{}`; [{section}] takes {known}", quoted(name))
    })
}

#[cfg(test)]
mod tests;
