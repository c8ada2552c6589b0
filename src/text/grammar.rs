//! Capitals, plurals and lists, in English.

use std::fmt::Display;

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
