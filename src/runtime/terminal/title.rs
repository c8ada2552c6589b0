//! The window's title. The terminal keeps the user's own on a stack meanwhile.

use crate::text::printable;

const PUSH: &str = "\x1b[22;2t";
const POP: &str = "\x1b[23;2t";

/// What to send to get from one title to another. `None` is the user's own.
pub fn change(old: Option<&str>, new: Option<&str>) -> String {
    let set = |title: &str| format!("\x1b]2;{}\x07", printable(title));
    match (old, new) {
        (None, Some(title)) => format!("{PUSH}{}", set(title)),
        (Some(_), Some(title)) => set(title),
        // A terminal without the stack is left with no title rather than a stale one.
        (Some(_), None) => format!("{}{POP}", set("")),
        (None, None) => String::new(),
    }
}
