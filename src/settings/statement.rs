//! A settings file as separate statements, so that a bad line costs only itself.

use toml::{Table, Value};

use super::schema::switch;

/// The most lines that one list may be spread over.
const LONGEST_LIST: usize = 40;
const QUOTES: [char; 9] = ['"', '\'', '“', '”', '„', '‘', '’', '«', '»'];

/// A line, or the lines of one list.
pub struct Statement {
    pub line: usize,
    /// With its line ending.
    pub text: String,
    pub meaning: Meaning,
    /// The line as TOML wants it, if it had to be mended to have a meaning.
    pub mended: Option<String>,
}

pub enum Meaning {
    Blank,
    Header(String),
    Value(String, Value),
    Unreadable,
}

pub fn statements(text: &str) -> Vec<Statement> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let (mut statements, mut next) = (Vec::new(), 0);
    while let Some(&first) = lines.get(next) {
        let (length, meaning, mended) = match read_from(&lines[next..]) {
            Some((length, meaning)) => (length, meaning, None),
            None => {
                let mended = mend(first.trim_start_matches('\u{feff}').trim());
                (1, read(&mended).unwrap_or(Meaning::Unreadable), Some(mended))
            }
        };
        let text = lines[next..next + length].concat();
        statements.push(Statement { line: next + 1, text, meaning, mended });
        next += length;
    }
    statements
}

/// The statement that starts these lines, and how many it takes.
fn read_from(lines: &[&str]) -> Option<(usize, Meaning)> {
    let opens = lines[0].split_once('=').is_some_and(|(_, value)| value.contains(['[', '{']));
    let later = (2..=lines.len().min(LONGEST_LIST)).take_while(|_| opens);
    let closing = later.filter(|&length| lines[length - 1].contains([']', '}'])).take(3);
    [1].into_iter()
        .chain(closing)
        .find_map(|length| Some((length, read(&lines[..length].concat())?)))
}

fn read(text: &str) -> Option<Meaning> {
    let is_header = text.trim_start_matches('\u{feff}').trim_start().starts_with('[');
    Some(match text.parse::<Table>().ok()?.into_iter().next() {
        None => Meaning::Blank,
        Some((name, _)) if is_header => Meaning::Header(name),
        Some((name, value)) => Meaning::Value(name, value),
    })
}

/// Puts right what people get wrong: brackets, quotes and the words for a switch.
fn mend(line: &str) -> String {
    let line = line.split(" #").next().unwrap_or(line).trim();
    let Some((name, value)) = line.split_once(['=', ':']).filter(|_| !line.starts_with('[')) else {
        let is_header = line.contains(['[', ']']);
        return if is_header {
            format!("[{}]", line.trim_matches(['[', ']']))
        } else {
            line.into()
        };
    };
    let word = |word: &str| {
        let bare = word.trim().trim_matches(QUOTES);
        let number = || bare.parse::<i64>().ok().map(Value::from);
        switch(bare).map(Value::from).or_else(number).unwrap_or_else(|| bare.into())
    };
    let value = if value.contains(['[', ']', ',']) {
        let items = value.trim().trim_matches(['[', ']']).split(',');
        Value::Array(items.map(|item| item.trim().trim_matches(QUOTES).into()).collect())
    } else {
        word(value)
    };
    format!("{} = {value}", name.trim())
}
