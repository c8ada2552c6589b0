//! Reading and changing the user's settings file, which holds only what they changed.

use std::path::Path;

use toml::Table;

use super::defaults::{command_line, setting_line};
use super::document::{Document, Entry, quoted};
use super::keymap::{Assignment, COMMANDS, KEYS, keys_in};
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

fn read(text: &str, themes: &Themes) -> (Settings, Vec<String>) {
    let Document { entries, mut problems, .. } = Document::read(text);
    let (mut settings, mut assignments) = (Settings::default(), Vec::new());
    for section in &entries {
        let is_known = sections().contains(&section.name.as_str());
        let Some(keys) = section.entries.as_ref().filter(|_| is_known) else {
            problems.insert(section.line, unknown_section(section));
            continue;
        };
        for entry in keys {
            if let Err(problem) = set(&section.name, entry, &mut settings, &mut assignments, themes)
            {
                problems.insert(entry.line, problem);
            }
        }
    }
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
    settings: &mut Settings,
    assignments: &mut Vec<Assignment>,
    themes: &Themes,
) -> Result<(), String> {
    let value = value.clone().unwrap_or_else(|| Table::new().into());
    let refusal = |allowed, example| format!("`{name}` takes {allowed}; for example, {example}");
    if let Some(&(command, _, usual)) = COMMANDS.iter().find(|it| (KEYS, it.1) == (section, name)) {
        let keys = keys_in(&value).map_err(|it| refusal(it, command_line(name, usual)))?;
        assignments.push(Assignment { line: *line, command, keys });
        return Ok(());
    }
    if !keys_of(section).contains(&name.as_str()) {
        return Err(unknown_key(section, name));
    }
    for setting in
        Setting::in_file().filter(|it| (it.row().section, it.row().key) == (section, name))
    {
        let outcome = setting.read(&value, settings, themes);
        outcome.map_err(|allowed| refusal(allowed, setting_line(setting)))?;
    }
    Ok(())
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

fn misplaced(name: &str) -> Option<String> {
    let settings = Setting::in_file().map(|it| (it.row().section, it.row().key));
    let commands = COMMANDS.iter().map(|&(_, key, _)| (KEYS, key));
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
