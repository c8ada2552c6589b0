//! Text that people supply, made safe for a terminal.

use std::io::{BufRead, Read};

use anyhow::{Context, Result, ensure};

use super::columns::{shortened, width};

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
    Some(shortened(printable(text).trim(), LONGEST_NAME)).filter(|name| width(name) > 0)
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
    fn a_line_may_be_as_long_as_the_limit_and_no_longer() {
        let read = |length| read_line(&mut format!("{}\r\n", "x".repeat(length)).as_bytes());
        assert_eq!(read(LONGEST_LINE).unwrap().unwrap().len(), LONGEST_LINE);
        assert!(read(LONGEST_LINE + 1).is_err());
    }
}
