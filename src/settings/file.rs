//! Reading the user's settings file, which holds only what they changed.

use std::collections::HashMap;
use std::path::Path;

use toml::{Table, Value};

use super::keymap::{Assignment, Command, keys_in};
use super::schema::{Setting, switch};
use super::statement::{Meaning, Statement, statements};
use super::theme::Themes;
use super::values::{DEFAULTS, Settings};
use crate::storage::disk;
use crate::text::named::Named;
use crate::text::{counted, either, shortened};

const KEYS: &str = "keys";
const MOST_PROBLEMS_TOLD: usize = 5;
/// In columns, of the user's text in a message.
const LONGEST_QUOTE: usize = 60;

/// The defaults with the file laid over them, and what is wrong with the file. A wrong line is
/// skipped, and the others still count.
pub fn load(path: &Path, themes: &Themes) -> (Settings, Vec<String>) {
    let (settings, problems) = match disk::read_if_present(path) {
        Ok(text) => Reader::new(themes).read(&text.unwrap_or_default()),
        Err(error) => (Settings::default(), vec![format!("{error}; using the default settings")]),
    };
    (settings, problems.iter().map(|problem| format!("{}: {problem}", path.display())).collect())
}

struct Reader<'a> {
    themes: &'a Themes,
    merged: Table,
    assignments: Vec<Assignment>,
    /// The line that set each key of each section.
    set_on: HashMap<(String, String), usize>,
    problems: Vec<(usize, String)>,
}

impl<'a> Reader<'a> {
    fn new(themes: &'a Themes) -> Self {
        let merged = DEFAULTS.parse().expect("the embedded defaults are TOML");
        Self { themes, merged, assignments: vec![], set_on: HashMap::new(), problems: vec![] }
    }

    fn read(mut self, text: &str) -> (Settings, Vec<String>) {
        let mut section = None;
        for statement in statements(text) {
            let complaint = match self.take(&statement, &mut section) {
                Ok(()) => statement.correction().map(|it| format!("write it as {}", quoted(it))),
                Err(complaint) => Some(complaint),
            };
            self.problems.extend(complaint.map(|complaint| (statement.line, complaint)));
        }
        let mut settings: Settings = self.merged.try_into().expect("every value was checked");
        self.problems.extend(settings.keys.assign(&self.assignments));
        self.problems.sort();

        let told = self.problems.iter().take(MOST_PROBLEMS_TOLD);
        let untold = self.problems.len().saturating_sub(MOST_PROBLEMS_TOLD);
        let rest = (untold > 0).then(|| format!("and {}", counted(untold as u32, "more problem")));
        let told = told.map(|(line, problem)| format!("line {line}: {problem}"));
        (settings, told.chain(rest).collect())
    }

    fn take(&mut self, statement: &Statement, section: &mut Option<String>) -> Result<(), String> {
        let line = statement.line;
        match (&statement.meaning, section.as_deref()) {
            (Meaning::Blank, _) => Ok(()),
            (Meaning::Unreadable, _) => Err(r#"write a setting like speed = "fast""#.into()),
            (Meaning::Header(name), _) => {
                *section = Some(name.clone());
                if self.merged.contains_key(name) { Ok(()) } else { Err(unknown_section(name)) }
            }
            // Its header has been reported.
            (Meaning::Value(..), Some(section)) if !self.merged.contains_key(section) => Ok(()),
            (Meaning::Value(name, value), Some(section)) => self.set(line, section, name, value),
            (Meaning::Value(section, Value::Table(values)), None)
                if self.merged.contains_key(section) =>
            {
                let results =
                    values.iter().map(|(name, value)| self.set(line, section, name, value));
                results.fold(Ok(()), Result::and)
            }
            (Meaning::Value(name, _), None) => Err(unknown_section(name)),
        }
    }

    fn set(&mut self, line: usize, section: &str, name: &str, value: &Value) -> Result<(), String> {
        let key = (section.to_owned(), name.to_owned());
        if let Some(first) = self.set_on.get(&key) {
            return Err(format!("`{name}` is already set on line {first}; keep one of the two"));
        }
        let refusal = |allowed| format!("`{name}` takes {allowed}; for example, {}", example(name));
        let setting = Setting::ALL.iter().find(|it| (it.section, it.name) == (section, name));
        let command = Command::all().into_iter().find(|it| section == KEYS && it.name() == name);
        if let Some(setting) = setting {
            let value = setting.check(value, self.themes).map_err(refusal)?;
            self.merged[section].as_table_mut().map(|table| table.insert(name.into(), value));
        } else if let Some(command) = command {
            let keys = keys_in(value).map_err(refusal)?;
            self.assignments.push(Assignment { line, command, keys });
        } else {
            return Err(unknown_key(section, name));
        }
        self.set_on.insert(key, line);
        Ok(())
    }
}

impl Statement {
    /// How to write a line that TOML refuses. A bare `on` or `True` is a documented form.
    fn correction(&self) -> Option<&str> {
        let written = self.text.split('#').next()?.split_once('=').map(|(_, value)| value.trim());
        let is_documented = written.is_some_and(|word| {
            switch(word).is_some() && !["yes", "no"].contains(&word.to_lowercase().as_str())
        });
        self.mended.as_deref().filter(|_| !is_documented)
    }
}

fn quoted(text: &str) -> String {
    shortened(text, LONGEST_QUOTE)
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

fn unknown_section(name: &str) -> String {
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
