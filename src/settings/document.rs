//! The text of a settings file, as the TOML library reads it once its bad lines are repaired.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use anyhow::{Result, ensure};
use toml::Value;
use toml::de::DeTable;

use super::repair::{BadLine, bad_lines, is_documented, split_comment};
use crate::text::shortened;

/// The most columns of the user's text that a message repeats.
const LONGEST_QUOTE: usize = 60;

/// By line number. A line has one at most.
pub type Problems = BTreeMap<usize, String>;

pub struct Document<'a> {
    ending: &'static str,
    /// As the user wrote them, each with its ending.
    lines: Vec<&'a str>,
    /// The same lines as TOML. Spans are places in this text.
    repaired: String,
    line_starts: Vec<usize>,
    pub entries: Vec<Entry>,
    pub problems: Problems,
}

/// A section, or a key in one.
pub struct Entry {
    pub name: String,
    pub line: usize,
    /// What follows its `=`. A header, or the first part of a dotted key, has none.
    pub value: Option<Value>,
    /// The keys of a table, in the file's order.
    pub entries: Option<Vec<Entry>>,
    /// Where its value or its header is.
    span: Range<usize>,
}

impl<'a> Document<'a> {
    pub fn read(text: &'a str) -> Self {
        let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        let (repaired, problems) = repair(&lines, bad_lines(text), ending);
        let ends = repaired.match_indices('\n').map(|(at, _)| at + 1);
        let mut document = Self {
            ending,
            lines,
            line_starts: [0].into_iter().chain(ends).collect(),
            repaired,
            entries: Vec::new(),
            problems,
        };
        let (table, errors) = DeTable::parse_recoverable(&document.repaired);
        document.entries = document.entries_of(table.get_ref());
        document.report_repeats(&errors);
        document
    }

    fn line_at(&self, place: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= place)
    }

    fn entries_of(&self, table: &DeTable) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (key, value) in table.iter() {
            let follows_key = value.span().start >= key.span().end;
            entries.push(Entry {
                name: key.get_ref().to_string(),
                line: self.line_at(key.span().start),
                value: if follows_key { self.repaired[value.span()].parse().ok() } else { None },
                entries: value.get_ref().as_table().map(|table| self.entries_of(table)),
                span: value.span(),
            });
        }
        entries.sort_by_key(|entry| entry.span.start);
        entries
    }

    /// Every line is TOML by now, so the library objects only to a name that is given twice. It
    /// keeps the first value of a key, and joins two sections of one name.
    fn report_repeats(&mut self, errors: &[toml::de::Error]) {
        let line_of = |error: &toml::de::Error| Some(self.line_at(error.span()?.start));
        let errors: HashMap<_, _> = errors.iter().map(|error| (line_of(error), error)).collect();
        let mut seen = HashMap::new();
        for (text, line) in self.repaired.lines().zip(1..) {
            let name = text.split(['=', '#']).next().unwrap_or(text).trim();
            let earlier_line = seen.insert(name, line);
            let Some(error) = errors.get(&Some(line)) else { continue };
            let is_header = name.starts_with('[');
            let name = quoted(name);
            let problem = match earlier_line {
                Some(_) if is_header => continue,
                Some(first) => {
                    format!("`{name}` is already set on line {first}; keep one of the two")
                }
                None => format!("`{name}`: {}", error.message()),
            };
            self.problems.insert(line, problem);
        }
    }

    pub fn has(&self, section: &str, key: &str) -> bool {
        self.section(section).is_some_and(|(_, keys)| keys.iter().any(|it| it.name == key))
    }

    fn section(&self, name: &str) -> Option<(&Entry, &[Entry])> {
        let section = self.entries.iter().find(|entry| entry.name == name)?;
        Some((section, section.entries.as_ref()?))
    }

    /// The file with this key set, in the style of its section, and every other line as it was.
    pub fn with(&self, section: &str, key: &str, value: &Value) -> Result<String> {
        let line = format!("{key} = {value}");
        let Some((table, keys)) = self.section(section) else {
            return Ok(self.with_section(section, &line));
        };
        if let Some(old) = keys.iter().find(|entry| entry.name == key) {
            ensure!(old.value.is_some(), "line {}: `{key}` is not a section", old.line);
            return Ok(self.replacing(old.span.clone(), &value.to_string()));
        }
        Ok(self.with_new_key(table, keys, &line))
    }

    /// A section may be an inline table, a header with lines below it, or some dotted keys.
    fn with_new_key(&self, section: &Entry, keys: &[Entry], line: &str) -> String {
        let last_value = keys.iter().rfind(|entry| entry.value.is_some());
        let last_end = last_value.map(|entry| entry.span.end);
        let is_inline = section.value.is_some();
        if is_inline {
            if let Some(end) = last_end {
                return self.replacing(end..end, &format!(", {line}"));
            }
            let inside = section.span.start + 1;
            let comma = if keys.is_empty() { " " } else { "," };
            return self.replacing(inside..inside, &format!(" {line}{comma}"));
        }
        let has_header = self.repaired[section.span.clone()].starts_with('[');
        if has_header {
            let end = section.span.end.max(last_end.unwrap_or(0));
            return self.inserting(self.line_at(end), line);
        }
        match last_end {
            Some(end) => self.inserting(self.line_at(end), &format!("{}.{line}", section.name)),
            None => self.with_section(&section.name, line),
        }
    }

    fn with_section(&self, section: &str, line: &str) -> String {
        let ends_blank = self.lines.last().is_none_or(|line| line.trim().is_empty());
        let gap = if ends_blank { "" } else { self.ending };
        self.inserting(self.lines.len(), &format!("{gap}[{section}]{}{line}", self.ending))
    }

    fn inserting(&self, after_line: usize, line: &str) -> String {
        let (before, after) = self.lines.split_at(after_line);
        let is_ended = before.last().is_none_or(|line| line.ends_with('\n'));
        let gap = if is_ended { "" } else { self.ending };
        [&before.concat(), gap, line, self.ending, &after.concat()].concat()
    }

    /// Only the lines that the span touches are written as repaired.
    fn replacing(&self, span: Range<usize>, text: &str) -> String {
        let first = self.line_at(span.start) - 1;
        let last = self.line_at(span.end);
        let head = &self.repaired[self.line_starts[first]..span.start];
        let tail = self.repaired[span.end..].split_inclusive('\n').next().unwrap_or_default();
        let before = self.lines[..first].concat();
        let after = self.lines[last..].concat();
        [&before, head, text, tail, &after].concat()
    }
}

/// The text with each bad line put right or left blank, and what to tell the user about those.
fn repair(lines: &[&str], bad: Vec<BadLine>, ending: &str) -> (String, Problems) {
    let mut repaired: Vec<_> = lines.iter().map(ToString::to_string).collect();
    let mut problems = Problems::new();
    for BadLine { index, meaning } in bad {
        let Some(meaning) = meaning else {
            problems.insert(index + 1, r#"write a setting like speed = "fast""#.into());
            repaired[index] = ending.into();
            continue;
        };
        if !is_documented(lines[index]) {
            problems.insert(index + 1, format!("write it as {}", quoted(&meaning)));
        }
        let (_, comment) = split_comment(lines[index]);
        repaired[index] = format!("{meaning}{}{ending}", comment.trim_end());
    }
    (repaired.concat(), problems)
}

/// A string's own text, or any other value as TOML writes it.
pub fn unquoted(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        _ => value.to_string(),
    }
}

/// The user's text, short enough for a message.
pub fn quoted(text: &str) -> String {
    shortened(text, LONGEST_QUOTE)
}
