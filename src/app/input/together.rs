//! Keys that come together, and pasted text. A slow line bunches what was typed, and some
//! terminals give a paste as keys, so only the screen can tell what was meant.

use crate::app::App;
use crate::settings::Key;

/// In bytes. A record that we copy is never longer.
pub const LONGEST_PASTE: usize = 16 << 20;
/// Fewer letters in a row than this are commands, and no text.
const SHORTEST_TEXT: usize = 4;

const NOT_SOWN: &str = "Those keys came all at once, so nothing was sown. Press one at a time.";
const NOT_OBEYED: &str = "That text came all at once, so it was not taken for keys.";

/// Whether a line break is followed by more than a key or two, as it is in pasted text.
pub fn goes_on_after_a_break(text: &str) -> bool {
    text.split_once('\n').is_some_and(|(_, rest)| rest.trim_end().chars().count() >= SHORTEST_TEXT)
}

fn letter(key: Key) -> Option<char> {
    match key {
        Key::Char(letter) => Some(letter),
        Key::Enter => Some('\n'),
        Key::Tab => Some('\t'),
        _ => None,
    }
}

impl App {
    pub(in crate::app) fn paste(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        self.context.notices.shown.clear();
        if text.len() > LONGEST_PASTE {
            return self.tell("That text is longer than 16 MiB, so it was not pasted.");
        }
        match self.with_top(|top, context| top.paste(text, context)) {
            Some(next) => self.go(next),
            None => self.tell("There is no place for pasted text here."),
        }
    }

    pub(super) fn take_together(&mut self, keys: &[Key]) {
        // No paste has an editing key in it.
        let text: Option<String> = keys.iter().copied().map(letter).collect();
        let may_be_pasted = text.is_some();
        if let Some(text) = text.filter(|it| it.len() > LONGEST_PASTE || self.top().is_pasted(it)) {
            return self.paste(&text);
        }
        let mut has_refused_a_pit = false;
        for (at, &key) in keys.iter().enumerate() {
            let is_typing = self.with_top(|top, _| top.types(key));
            let action = if is_typing { None } else { self.action_of(key) };
            let sows = self.board().is_some() && action.is_some_and(|it| it.sows());
            // No prose starts with the sign that opens a comment or a search.
            let asks_for_text = action.is_some_and(|it| it.opens_a_field())
                && !letter(key).is_some_and(char::is_alphabetic);
            if may_be_pasted && !is_typing && !asks_for_text && self.starts_with_text(&keys[at..]) {
                return self.tell(if sows { NOT_SOWN } else { NOT_OBEYED });
            }
            has_refused_a_pit |= sows;
            if !sows {
                self.press_key(key, false);
            }
            if self.has_quit {
                return;
            }
            self.settle();
        }
        if has_refused_a_pit {
            self.tell(NOT_SOWN);
        }
    }

    /// Pasted words must not be obeyed letter by letter. One key over and over is a key held down.
    fn starts_with_text(&mut self, keys: &[Key]) -> bool {
        /// Enough to tell, and few enough to look at for every key.
        const LOOKED_AT: usize = 200;
        let mut letters = Vec::new();
        for &key in keys.iter().take(LOOKED_AT) {
            let Some(letter) = letter(key) else { break };
            if !letter.is_whitespace() && !self.with_top(|top, _| top.types(key)) {
                letters.push(letter);
            }
        }
        letters.len() >= SHORTEST_TEXT && letters.iter().any(|&it| it != letters[0])
    }
}
