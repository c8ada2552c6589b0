//! Reading the user's settings file, which holds only what they changed.

use std::path::Path;

use toml::Table;

use super::defaults::{command_line, setting_line};
use super::document::{Document, Entry, quoted};
use super::keymap::{Assignment, Command, KEYS, keys_in};
use super::table::Setting;
use super::theme::Themes;
use super::values::Settings;
use crate::storage::disk;
use crate::text::named::Named;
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
    if let Some(command) = command(name).filter(|_| section == KEYS) {
        let keys = keys_in(&value).map_err(|allowed| refusal(allowed, command_line(command)))?;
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

fn command(name: &str) -> Option<Command> {
    Command::all().into_iter().find(|command| command.name() == name)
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
    let section = Setting::in_file().map(Setting::row).find(|row| row.key == name);
    let section = section.map(|row| row.section).or_else(|| command(name).map(|_| KEYS))?;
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
