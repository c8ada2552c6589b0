//! Text measured, cut and wrapped by the columns that it takes on a screen.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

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
    fn text_is_cut_by_display_width() {
        assert_eq!(shortened("小明小明", 8), "小明小明");
        assert_eq!(shortened("小明小明", 6), "小明…");
        assert_eq!(shortened("abc", 0), "");
    }
}
