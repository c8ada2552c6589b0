//! What is said about a move: its marks, and the comments on either side of it.

use anyhow::{Context, Result};

use crate::text::printable;

/// The marks that are written as signs, each with the number that PGN gives it. Where one sign
/// starts another, the longer comes first.
const SIGNS: [(&str, u8); 21] = [
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("□", 7),
    ("∞", 13),
    ("+=", 14),
    ("=+", 15),
    ("+/=", 14),
    ("=/+", 15),
    ("⩲", 14),
    ("⩱", 15),
    ("±", 16),
    ("∓", 17),
    ("+/-", 16),
    ("-/+", 17),
    ("+-", 18),
    ("-+", 19),
    ("=", 10),
];

/// Of a move or, at the root of a tree, of the whole game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    pub before: String,
    /// As they were written, with a space between them: `!? $14`.
    pub marks: String,
    pub after: String,
}

impl Annotation {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// As PGN wants them: by their numbers, except that a first `!?` or the like stays as it is.
    pub fn exported_marks(&self) -> impl Iterator<Item = String> {
        self.marks.split_whitespace().enumerate().map(|(nth, mark)| {
            let is_suffix = nth == 0 && mark.starts_with(['!', '?']);
            let sign = SIGNS.iter().find(|(sign, _)| *sign == mark && !is_suffix);
            sign.map_or(mark.into(), |(_, number)| format!("${number}"))
        })
    }

    /// A mark that has a sign is shown by it, and not by its number.
    pub fn shown_marks(&self) -> String {
        let shown = self.marks.split_whitespace().map(|mark| {
            let sign = SIGNS.iter().find(|(_, number)| format!("${number}") == mark);
            sign.map_or(mark, |(sign, _)| sign)
        });
        Vec::from_iter(shown).join(" ")
    }
}

/// The mark that a text starts with, if it starts with one.
pub fn leading_mark(text: &str) -> Option<&str> {
    if let Some(number) = text.strip_prefix('$') {
        let digits = number.bytes().take_while(u8::is_ascii_digit).count();
        return (digits > 0).then(|| &text[..=digits]);
    }
    SIGNS.iter().map(|&(sign, _)| sign).find(|sign| text.starts_with(sign))
}

/// A comment as it is kept: on one line, with single spaces.
pub fn tidy_comment(text: &str) -> String {
    Vec::from_iter(printable(text).split_whitespace()).join(" ")
}

/// Marks as they are kept, from how they were typed.
pub fn tidy_marks(text: &str) -> Result<String> {
    let mut marks = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let mark =
            leading_mark(rest).context("a mark is !, ?, !!, ??, !?, ?!, =, +=, +- or the like")?;
        marks.push(mark);
        rest = rest[mark.len()..].trim_start();
    }
    Ok(marks.join(" "))
}
