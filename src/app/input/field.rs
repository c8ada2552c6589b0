//! One line of text being edited.

use std::mem;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::settings::Key;
use crate::text::printable;

/// In characters. Far more than any comment needs.
const LONGEST: usize = 10_000;

#[derive(Default)]
pub struct Field {
    /// The text before the cursor, and after it.
    pub before: String,
    pub after: String,
    /// Whether typing replaces the whole text.
    pub is_selected: bool,
    most_columns: Option<usize>,
}

impl Field {
    pub fn selecting(text: &str) -> Self {
        Self { before: text.to_owned(), is_selected: true, ..Self::default() }
    }

    /// With the cursor after the text.
    pub fn after(text: &str) -> Self {
        Self { before: text.to_owned(), ..Self::default() }
    }

    /// Typing stops at this width.
    pub fn within(self, columns: usize) -> Self {
        Self { most_columns: Some(columns), ..self }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    pub fn insert(&mut self, text: &str) {
        if self.is_selected {
            self.clear();
        }
        let room = LONGEST.saturating_sub(self.before.chars().count() + self.after.chars().count());
        for letter in printable(text).chars().take(room) {
            self.before.push(letter);
            if self.most_columns.is_some_and(|most| self.text().width() > most) {
                self.before.pop();
                break;
            }
        }
    }

    fn clear(&mut self) {
        *self = Self { most_columns: self.most_columns, ..Self::default() };
    }

    /// Whether the key was one that edits.
    pub fn edit(&mut self, key: Key) -> bool {
        match key {
            Key::Char(letter) => self.insert(&letter.to_string()),
            Key::Backspace | Key::Delete if self.is_selected => self.clear(),
            Key::Backspace => {
                self.take_previous();
            }
            Key::Delete => {
                self.take_next();
            }
            Key::Left => self.after = self.take_previous() + &self.after,
            Key::Right => {
                let next = self.take_next();
                self.before += &next;
            }
            Key::Home => self.after = mem::take(&mut self.before) + &self.after,
            Key::End => self.before += &mem::take(&mut self.after),
            _ => return false,
        }
        self.is_selected = false;
        true
    }

    fn take_previous(&mut self) -> String {
        let length = self.before.graphemes(true).next_back().map_or(0, str::len);
        self.before.split_off(self.before.len() - length)
    }

    fn take_next(&mut self) -> String {
        let length = self.after.graphemes(true).next().map_or(0, str::len);
        self.after.drain(..length).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_move_over_whole_graphemes() {
        let mut field = Field::selecting("old");
        field.insert("a👩‍👧e\u{301}");
        for key in [Key::Left, Key::Backspace, Key::Char('x'), Key::Home, Key::Delete] {
            assert!(field.edit(key));
        }
        assert_eq!(field.text(), "xe\u{301}");
    }
}
