//! Text that people supply, made safe for a terminal and measured as it is displayed.

pub mod named;
pub mod toml_text;

use std::fmt::Display;
use std::io::{BufRead, Read};

use anyhow::{Context, Result, ensure};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

const LONGEST_LINE: usize = 64 << 10;
/// In columns.
pub const LONGEST_NAME: usize = 16;

/// Drops the characters that would command the terminal or reorder the text around them. A tab
/// or a line break becomes a space.
pub fn printable(text: &str) -> String {
    let commands = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    let spaced = |c: char| if c.is_whitespace() && commands(c) { ' ' } else { c };
    text.replace("\r\n", "\n").chars().map(spaced).filter(|&c| !commands(c)).collect()
}

/// A player's name as it is shown, unless nothing of it would show.
pub fn name(text: &str) -> Option<String> {
    Some(shortened(printable(text).trim(), LONGEST_NAME)).filter(|name| name.width() > 0)
}

/// In columns.
pub fn width(text: &str) -> u16 {
    text.width().try_into().unwrap_or(u16::MAX)
}

/// `text` in at most `width` columns, with an ellipsis if it was cut.
pub fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |grapheme: &&str| {
        used += grapheme.width();
        used < width
    };
    text.graphemes(true).take_while(fits).chain((width > 0).then_some("…")).collect()
}

pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// A cause, such as an error's, as a sentence.
pub fn sentence(cause: impl Display) -> String {
    capitalized(&format!("{cause:#}."))
}

/// "a, b or c".
pub fn either(choices: &[impl AsRef<str>]) -> String {
    listed(choices, "or")
}

pub fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let words: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => words.concat(),
    }
}

/// "1 stone", "2 stones".
pub fn counted(count: impl Into<i64>, noun: &str) -> String {
    match (count.into(), noun) {
        (1, _) => format!("1 {noun}"),
        (count, "study") => format!("{count} studies"),
        (count, _) => format!("{count} {noun}s"),
    }
}

pub fn stones(count: impl Into<i64>) -> String {
    counted(count, "stone")
}

/// The next line, or `None` at the end. A line that is too long is refused before it is all read.
pub fn read_line(input: &mut impl BufRead) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    input
        .take(LONGEST_LINE as u64 + 2)
        .read_until(b'\n', &mut bytes)
        .context("cannot read input")?;
    let line = String::from_utf8_lossy(&bytes);
    let line = line.trim_end_matches(['\r', '\n']);
    ensure!(line.len() <= LONGEST_LINE, "an input line is longer than 64 KiB");
    Ok((!bytes.is_empty()).then(|| line.trim_start_matches('\u{feff}').to_owned()))
}

/// The words of a text. One that is wider than `columns` comes in parts.
pub fn wrapped_words(text: &str, columns: u16) -> Vec<String> {
    let mut words = Vec::new();
    for word in text.split_whitespace() {
        let mut part = String::new();
        for letter in word.graphemes(true) {
            if !part.is_empty() && width(&part) + width(letter) > columns {
                words.push(std::mem::take(&mut part));
            }
            part += letter;
        }
        words.push(part);
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_its_script_and_loses_its_control_characters() {
        assert_eq!(name(" Zoë 小明 👩‍👧 ").unwrap(), "Zoë 小明 👩‍👧");
        assert_eq!(name("a\x1b[2J\u{9b}b\u{202e}\x07").unwrap(), "a[2Jb");
        assert_eq!(name("\x1b \u{200b}"), None);
    }

    #[test]
    fn text_is_cut_by_display_width() {
        assert_eq!(shortened("小明小明", 8), "小明小明");
        assert_eq!(shortened("小明小明", 6), "小明…");
        assert_eq!(shortened("abc", 0), "");
    }

    #[test]
    fn a_line_may_be_as_long_as_the_limit_and_no_longer() {
        let read = |length| read_line(&mut format!("{}\r\n", "x".repeat(length)).as_bytes());
        assert_eq!(read(LONGEST_LINE).unwrap().unwrap().len(), LONGEST_LINE);
        assert!(read(LONGEST_LINE + 1).is_err());
    }
}
