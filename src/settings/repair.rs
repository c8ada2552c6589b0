//! Putting right the lines of a settings file that are not TOML, so that each costs only itself.

use toml::Value;
use toml::de::{DeTable, DeValue};

const QUOTES: [char; 9] = ['"', '\'', '“', '”', '„', '‘', '’', '«', '»'];
/// Finding the end of a value reads the rest of the file, so a huge file must not ask often.
const MOST_LONG_VALUES: usize = 100;

/// A line that is not TOML.
pub struct BadLine {
    pub index: usize,
    /// The TOML that it plainly means, if any.
    pub meaning: Option<String>,
}

pub fn bad_lines(text: &str) -> Vec<BadLine> {
    let mut bad = Vec::new();
    let mut line_end = 0;
    // The lines before this place are part of a sound value that began on an earlier one.
    let mut sound_until = 0;
    let mut long_values = 0;
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let start = line_end;
        line_end += line.len();
        if start < sound_until || is_toml(line) {
            continue;
        }
        if long_values < MOST_LONG_VALUES
            && let Some(value_start) = opened_value(line)
        {
            long_values += 1;
            let lines = lines_of_value(&text[start..], value_start);
            if is_toml(lines) {
                sound_until = start + lines.len();
                continue;
            }
        }
        bad.push(BadLine { index, meaning: meaning(line).filter(|line| is_toml(line)) });
    }
    bad
}

/// `text` up to the end of the line on which the value at `value_start` ends.
fn lines_of_value(text: &str, value_start: usize) -> &str {
    let (value, _) = DeValue::parse_recoverable(&text[value_start..]);
    let value_end = value_start + value.span().end;
    match text[value_end..].find('\n') {
        Some(newline) => &text[..=value_end + newline],
        None => text,
    }
}

fn is_toml(text: &str) -> bool {
    !text.starts_with('\u{feff}') && DeTable::parse(text).is_ok()
}

/// Where a line opens a value that may go on over later lines.
fn opened_value(line: &str) -> Option<usize> {
    let (_, value) = line.split_once('=')?;
    let value = value.trim_start();
    let opens = ["[", "{", "'''", r#"""""#].iter().any(|opening| value.starts_with(opening));
    opens.then_some(line.len() - value.len())
}

/// A line's text and its comment.
pub fn split_comment(line: &str) -> (&str, &str) {
    line.split_at(line.find(" #").unwrap_or(line.len()))
}

/// Puts right what people get wrong: brackets, quotes and the words for a switch.
fn meaning(line: &str) -> Option<String> {
    let (line, _) = split_comment(line);
    let line = line.trim_start_matches('\u{feff}').trim();
    let ends_a_header = line.ends_with(']') && !line.contains(['=', ':', ',', '"', '\'']);
    if line.starts_with('[') || ends_a_header {
        // Even a bad name is a header, or its keys would count for the section above.
        let name = line.trim_matches(['[', ']']);
        let header = format!("[{name}]");
        return Some(if is_toml(&header) { header } else { format!("[{name:?}]") });
    }
    let (name, value) = line.split_once(['=', ':'])?;
    Some(format!("{} = {}", name.trim(), meant_value(value.trim())))
}

fn meant_value(text: &str) -> Value {
    if text.contains(['[', ']', ',']) {
        let items = text.trim_matches(['[', ']']).split(',');
        return Value::Array(items.map(|item| item.trim().trim_matches(QUOTES).into()).collect());
    }
    let bare = text.trim_matches(QUOTES);
    if let Some(is_on) = switch(bare) {
        is_on.into()
    } else if let Ok(number) = bare.parse::<i64>() {
        number.into()
    } else {
        bare.into()
    }
}

pub fn switch(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "true" | "on" | "yes" => Some(true),
        "false" | "off" | "no" => Some(false),
        _ => None,
    }
}

/// A bare `on` or `True` is not TOML, but it is a documented form.
pub fn is_documented(line: &str) -> bool {
    let before_comment = line.split('#').next().unwrap_or(line);
    let Some((_, value)) = before_comment.split_once('=') else { return false };
    matches!(value.trim().to_lowercase().as_str(), "on" | "off" | "true" | "false")
}
