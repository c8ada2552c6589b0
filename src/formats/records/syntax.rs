//! What both formats share: tags, numbered moves, comments, variations and a result.

use super::result::Claim;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// One game's words, before any rule is applied to them.
#[derive(Debug, Default, PartialEq)]
pub struct Draft<'a> {
    pub tags: Vec<(&'a str, String)>,
    pub moves: Vec<&'a str>,
    pub result: Option<&'a str>,
    /// The first mistake in the text. It spoils this game only.
    pub fault: Option<&'static str>,
}

impl Draft<'_> {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(it, _)| it.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    fn spoil(&mut self, fault: &'static str) {
        self.fault.get_or_insert(fault);
    }
}

/// The games in a text, one by one.
pub struct Drafts<'a>(pub &'a str);

impl<'a> Iterator for Drafts<'a> {
    type Item = Draft<'a>;

    fn next(&mut self) -> Option<Draft<'a>> {
        const MOST_TAGS: usize = 200;
        let mut draft = Draft::default();
        let mut open_variations = 0_usize;
        while draft.result.is_none() {
            self.0 = self.0.trim_start_matches(is_gap);
            let Some(first) = self.0.chars().next() else { break };
            match first {
                '[' if !draft.moves.is_empty() || open_variations > 0 => break,
                '[' => match split_tag(self.0) {
                    // The game before this tag had no moves.
                    Some((name, ..)) if draft.tag(name).is_some() => break,
                    Some((name, value, rest)) if draft.tags.len() < MOST_TAGS => {
                        draft.tags.push((name, value));
                        self.0 = rest;
                    }
                    Some((.., rest)) => {
                        draft.spoil("it has more than 200 tags");
                        self.0 = rest;
                    }
                    None => {
                        draft.spoil("a tag is not written like [Event \"Club night\"]");
                        self.skip_line();
                    }
                },
                '{' if self.skip_comment() => {}
                '{' => {
                    draft.spoil("a comment opens with { and never closes");
                    break;
                }
                ';' | '%' => self.skip_line(),
                '(' | ')' => {
                    match open_variations.checked_add_signed(if first == '(' { 1 } else { -1 }) {
                        Some(open) => open_variations = open,
                        None => draft.spoil("a ) closes no variation"),
                    }
                    self.0 = &self.0[1..];
                }
                _ => match self.word() {
                    _ if open_variations > 0 => {}
                    "" => {}
                    word if Claim::parse(word).is_some() => draft.result = Some(word),
                    word => draft.moves.push(word),
                },
            }
        }
        if open_variations > 0 {
            draft.spoil("a variation opens with ( and never closes");
        }
        (draft != Draft::default()).then_some(draft)
    }
}

impl<'a> Drafts<'a> {
    fn skip_line(&mut self) {
        self.0 = &self.0[self.0.find(LINE_ENDS).unwrap_or(self.0.len())..];
    }

    /// Whether the comment closes. One that does not stops at the next game's tags.
    fn skip_comment(&mut self) -> bool {
        loop {
            let inside = &self.0[1..];
            let (passed, rest) = inside.split_at(inside.find(['{', '}']).unwrap_or(inside.len()));
            if let Some(rest) = rest.strip_prefix('}') {
                self.0 = rest;
                return true;
            }
            let mut line_starts = passed.match_indices(LINE_ENDS).map(|(at, _)| &inside[at + 1..]);
            let next_game = line_starts.find(|line| split_tag(line).is_some());
            self.0 = next_game.unwrap_or(rest);
            if next_game.is_some() || rest.is_empty() {
                return false;
            }
        }
    }

    /// The next word without its marks of praise or blame. A move's number comes back empty.
    fn word(&mut self) -> &'a str {
        let after_digits = self.0.trim_start_matches(|c: char| c.is_ascii_digit());
        if after_digits.starts_with(['.', '…']) {
            self.0 = after_digits.trim_start_matches(['.', '…']);
            return "";
        }
        let end = self.0.find(|c| is_gap(c) || "[{();".contains(c)).unwrap_or(self.0.len());
        let word;
        (word, self.0) = self.0.split_at(end);
        word.split('$').next().unwrap_or(word).trim_end_matches(['!', '?'])
    }
}

/// Files that were joined together have a byte-order mark in the middle.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// The name and value of the tag that starts `text`, and the text after it.
fn split_tag(text: &str) -> Option<(&str, String, &str)> {
    let is_space = |c| is_gap(c) && !LINE_ENDS.contains(&c);
    let text = text.strip_prefix('[')?.trim_start_matches(is_space);
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    let mut chars = rest.trim_start_matches(is_space).strip_prefix('"')?.chars();
    let mut value = String::new();
    while !name.is_empty() {
        match chars.next().filter(|c| !LINE_ENDS.contains(c))? {
            '\\' if chars.as_str().starts_with(['\\', '"']) => value.extend(chars.next()),
            // Not every program escapes the quotes round a nickname.
            '"' => match chars.as_str().trim_start_matches(is_space).strip_prefix(']') {
                Some(rest) => return Some((name, value, rest)),
                None => value.push('"'),
            },
            other => value.push(other),
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_main_line_counts() {
        let text =
            "1.76(10) {a ( and\n[Event \"x\"]} 98! (1... 87 (87 {)}) 1-0) $2 ; 11\r2... 66 0-1";
        let drafts: Vec<_> = Drafts(text).map(|it| (it.moves, it.result, it.fault)).collect();
        assert_eq!(drafts, [(vec!["76", "98", "66"], Some("0-1"), None)]);
    }

    #[test]
    fn a_mistake_spoils_its_own_game_and_not_the_next() {
        for broken in ["1. A {oh", "1. A (1. B", "1. A ) *", "[Event oh]\n1. A *"] {
            let text = format!("[Round \"1\"]\n{broken}\n\n[Round \"2\"]\n1. B {{good}} *");
            let drafts: Vec<_> = Drafts(&text).collect();
            let spoilt: Vec<_> = drafts.iter().map(|draft| draft.fault.is_some()).collect();
            assert_eq!(spoilt, [true, false], "{broken}");
            assert_eq!((drafts[1].tag("round"), &*drafts[1].moves), (Some("2"), &["B"][..]));
        }
    }
}
