//! Reading and changing the user's settings file, which holds only what they changed.

use std::path::Path;

use toml::{Table, Value};

use super::defaults::{command_line, setting_line};
use super::document::{Document, Entry, Problems, quoted};
use super::keymap::{Assignment, COMMANDS, KEYS, keys_in};
use super::row::Row;
use super::table::Setting;
use super::theme::Themes;
use super::values::{CpuSettings, Settings, usual_level};
use crate::storage::disk::{self, Writer};
use crate::text::{counted, either};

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

/// Writes the keys of the changed settings into the file as it is now, so that changes made
/// meanwhile by hand or by another copy stay. A file that cannot be read is left alone.
pub fn save(path: &Path, settings: &Settings, changed: &[Setting]) -> anyhow::Result<()> {
    let writer = Writer::lock(path)?;
    let mut text = disk::read_if_present(path)?.unwrap_or_default();
    for setting in changed.iter().flat_map(|setting| setting.saved_as()) {
        let Some(value) = setting.written(settings) else { continue };
        let Row { section, key, .. } = setting.row();
        let document = Document::read(&text);
        if !is_implied(setting, settings.cpu) || document.has(section, key) {
            text = document.with(section, key, &value)?;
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

fn read(text: &str, themes: &Themes) -> (Settings, Vec<String>) {
    let Document { entries, mut problems, .. } = Document::read(text);
    let mut settings = Settings::default();
    let mut assignments = Vec::new();
    for section in &entries {
        let name = section.name.as_str();
        let keys = match &section.entries {
            Some(keys) if sections().contains(&name) => keys,
            _ => {
                problems.insert(section.line, unknown_section(section));
                continue;
            }
        };
        for entry in keys {
            let outcome = if name == KEYS {
                add_assignment(entry, &mut assignments)
            } else {
                set(name, entry, &mut settings, themes)
            };
            if let Err(problem) = outcome {
                problems.insert(entry.line, problem);
            }
        }
    }
    problems.extend(settings.keys.assign(&assignments));
    (settings, first_few(&problems))
}

fn first_few(problems: &Problems) -> Vec<String> {
    let mut told = Vec::new();
    for (line, problem) in problems.iter().take(MOST_PROBLEMS_TOLD) {
        told.push(format!("line {line}: {problem}"));
    }
    let untold = problems.len() - told.len();
    if untold > 0 {
        told.push(format!("and {}", counted(untold as u32, "more problem")));
    }
    told
}

/// Takes a line of `[keys]`.
fn add_assignment(entry: &Entry, assignments: &mut Vec<Assignment>) -> Result<(), String> {
    let Some(row) = COMMANDS.iter().find(|row| row.name == entry.name) else {
        return Err(unknown_key(KEYS, &entry.name));
    };
    let keys = keys_in(&value_of(entry))
        .map_err(|allowed| refusal(entry, &allowed, &command_line(row)))?;
    assignments.push(Assignment { line: entry.line, command: row.command, keys });
    Ok(())
}

/// Takes a line of any other section. One key may hold several settings, as `names` does.
fn set(
    section: &str,
    entry: &Entry,
    settings: &mut Settings,
    themes: &Themes,
) -> Result<(), String> {
    let held: Vec<_> =
        Setting::in_file().filter(|setting| setting.row().is_at(section, &entry.name)).collect();
    if held.is_empty() {
        return Err(unknown_key(section, &entry.name));
    }
    let value = value_of(entry);
    for setting in held {
        if let Err(allowed) = setting.read(&value, settings, themes) {
            return Err(refusal(entry, &allowed, &setting_line(setting)));
        }
    }
    Ok(())
}

/// A key that is written as a header holds a table.
fn value_of(entry: &Entry) -> Value {
    entry.value.clone().unwrap_or_else(|| Table::new().into())
}

fn refusal(entry: &Entry, allowed: &str, example: &str) -> String {
    format!("`{}` takes {allowed}; for example, {example}", entry.name)
}

fn sections() -> Vec<&'static str> {
    let mut sections: Vec<_> =
        Setting::in_file().map(|it| it.row().section).chain([KEYS]).collect();
    sections.dedup();
    sections
}

fn keys_of(section: &str) -> Vec<&'static str> {
    let rows = Setting::in_file().map(Setting::row).filter(|row| row.section == section);
    let mut keys: Vec<_> = rows.map(|row| row.key).collect();
    keys.dedup();
    keys
}

/// Says where a key belongs, if any section has it.
fn misplaced(name: &str) -> Option<String> {
    let settings = Setting::in_file().map(|it| (it.row().section, it.row().key));
    let commands = COMMANDS.iter().map(|row| (KEYS, row.name));
    let (section, _) = settings.chain(commands).find(|&(_, key)| key == name)?;
    Some(format!("`{name}` belongs under [{section}]"))
}

fn unknown_section(Entry { name, value, entries, .. }: &Entry) -> String {
    if value.is_none() && entries.is_none() {
        return format!("write [{}] with one pair of brackets", quoted(name));
    }
    misplaced(name).unwrap_or_else(|| {
        let sections: Vec<_> = sections().iter().map(|name| format!("[{name}]")).collect();
        format!("unknown section `{}`; use {}", quoted(name), either(&sections))
    })
}

fn unknown_key(section: &str, name: &str) -> String {
    misplaced(name).unwrap_or_else(|| {
        let known = if section == KEYS {
            "the names that `mancala config` lists".into()
        } else {
            either(&keys_of(section))
        };
        format!("unknown key `{}`; [{section}] takes {known}", quoted(name))
    })
}

#[cfg(test)]
mod tests;
