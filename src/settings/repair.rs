//! Putting right the lines of a settings file that are not TOML, so that each costs only itself.

use toml::Value;
use toml::de::{DeTable, DeValue};

const QUOTES: [char; 9] = ['"', '\'', '“', '”', '„', '‘', '’', '«', '»'];
/// Finding the end of a value reads the rest of the file, so a huge file must not ask often.
const MOST_LONG_VALUES: usize = 100;

/// Each line that is not TOML, by its index, and the TOML that it plainly means, if any.
pub fn mend(text: &str) -> Vec<(usize, Option<String>)> {
    let mut mended = Vec::new();
    let (mut end, mut sound_until, mut long_values) = (0, 0, 0);
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let start = end;
        end += line.len();
        if start < sound_until || is_toml(line) {
            continue;
        }
        if let Some(value) = opened_value(line).filter(|_| long_values < MOST_LONG_VALUES) {
            long_values += 1;
            let value_end = DeValue::parse_recoverable(&text[start + value..]).0.span().end;
            let (head, tail) = text[start..].split_at(value + value_end);
            let length = head.len() + tail.find('\n').map_or(tail.len(), |at| at + 1);
            if is_toml(&text[start..start + length]) {
                sound_until = start + length;
                continue;
            }
        }
        mended.push((index, meaning(line).filter(|line| is_toml(line))));
    }
    mended
}

fn is_toml(text: &str) -> bool {
    !text.starts_with('\u{feff}') && DeTable::parse(text).is_ok()
}

/// Where a line opens a value that may go on over later lines.
fn opened_value(line: &str) -> Option<usize> {
    let value = line.split_once('=')?.1.trim_start();
    let opens = ["[", "{", "'''", r#"""""#].iter().any(|opening| value.starts_with(opening));
    opens.then_some(line.len() - value.len())
}

/// A line's text and its comment.
pub fn split_comment(line: &str) -> (&str, &str) {
    line.split_at(line.find(" #").unwrap_or(line.len()))
}

/// Puts right what people get wrong: brackets, quotes and the words for a switch.
fn meaning(line: &str) -> Option<String> {
    let line = split_comment(line).0.trim_start_matches('\u{feff}').trim();
    let ends_a_header = line.ends_with(']') && !line.contains(['=', ':', ',', '"', '\'']);
    if line.starts_with('[') || ends_a_header {
        // Even a bad name is a header, or its keys would count for the section above.
        let name = line.trim_matches(['[', ']']);
        let header = format!("[{name}]");
        return Some(if is_toml(&header) { header } else { format!("[{name:?}]") });
    }
    let (name, value) = line.split_once(['=', ':'])?;
    let value = if value.contains(['[', ']', ',']) {
        let items = value.trim().trim_matches(['[', ']']).split(',');
        Value::Array(items.map(|item| item.trim().trim_matches(QUOTES).into()).collect())
    } else {
        let bare = value.trim().trim_matches(QUOTES);
        let number = || bare.parse::<i64>().ok().map(Value::from);
        switch(bare).map(Value::from).or_else(number).unwrap_or_else(|| bare.into())
    };
    Some(format!("{} = {value}", name.trim()))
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
    let value = line.split('#').next().and_then(|line| line.split_once('='));
    let word = value.map(|(_, word)| word.trim().to_lowercase());
    matches!(word.as_deref(), Some("on" | "off" | "true" | "false"))
}
