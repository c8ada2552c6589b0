//! A record's text as tags, words, comments and brackets.

const LINE_ENDS: [char; 2] = ['\n', '\r'];

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Tag(&'a str, String),
    /// Digits and then a full stop or a bracket. It may yet turn out to be a move.
    Number(&'a str),
    Word(&'a str),
    Comment(&'a str),
    /// From a semicolon to the end of its line.
    LineComment(&'a str),
    Open,
    Close,
    Fault(&'static str),
}

#[derive(Clone, Debug)]
pub struct Placed<'a> {
    pub token: Token<'a>,
    pub line: usize,
    /// How many lines ended since the token before.
    pub breaks: usize,
}

#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a str,
    line: usize,
    depth: usize,
}

/// Files that were joined together have a byte-order mark in the middle.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, depth: 0 }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count().max(taken.matches('\r').count());
        taken
    }

    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(ends).unwrap_or(self.rest.len()))
    }

    /// One that never closes stops at the next game's tags.
    fn comment(&mut self) -> Token<'a> {
        let starts_game = |at: usize| {
            self.rest[..at].ends_with(LINE_ENDS) && split_tag(&self.rest[at..]).is_some()
        };
        let is_closed_soon = |at: usize| {
            self.rest[at..].chars().take(2000).find(|it| "{}".contains(*it)) == Some('}')
        };
        let mut stops = self.rest.match_indices(['}', '[']);
        match stops.find(|&(at, stop)| stop == "}" || starts_game(at) && !is_closed_soon(at)) {
            Some((at, "}")) => Token::Comment(&self.take(at + 1)[1..at]),
            stop => {
                self.take(stop.map_or(self.rest.len(), |(at, _)| at));
                Token::Fault("a comment opens with { and never closes")
            }
        }
    }

    fn word(&mut self) -> Token<'a> {
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let after = &self.rest[digits..];
        let is_half = self.rest.starts_with("0.5") || self.rest.starts_with("0,5");
        if !is_half && (after.starts_with(['.', '…']) || after.starts_with(')') && self.depth == 0)
        {
            let number = self.take(digits);
            if after.starts_with(')') {
                self.take(1);
            }
            self.take_until(|it| !matches!(it, '.' | '…'));
            return if number.is_empty() { Token::Word("") } else { Token::Number(number) };
        }
        let word =
            self.take_until(|it| is_gap(it) || "[{();".contains(it) || it == ',' && !is_half);
        Token::Word(word.split('$').next().unwrap_or(word).trim_end_matches(['!', '?', '.', ',']))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Placed<'a>;

    fn next(&mut self) -> Option<Placed<'a>> {
        let before = self.line;
        self.take_until(|it| !is_gap(it) && it != ',');
        let line = self.line;
        let token = match self.rest.chars().next()? {
            '[' => {
                self.depth = 0;
                match split_tag(self.rest) {
                    Some((name, value, rest)) => {
                        self.rest = rest;
                        Token::Tag(name, value)
                    }
                    None => {
                        self.take_until(|it| LINE_ENDS.contains(&it));
                        Token::Fault("a tag is not written like [Event \"Club night\"]")
                    }
                }
            }
            '{' => self.comment(),
            ';' | '%' => Token::LineComment(&self.take_until(|it| LINE_ENDS.contains(&it))[1..]),
            '(' => {
                self.take(1);
                self.depth += 1;
                Token::Open
            }
            ')' => {
                self.take(1);
                self.depth = self.depth.saturating_sub(1);
                Token::Close
            }
            _ => self.word(),
        };
        Some(Placed { token, line, breaks: line - before })
    }
}

pub fn is_of_a_tags_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_-+#=:.".contains(letter)
}

/// The name and value of the tag that starts `text`, and the text after it.
fn split_tag(text: &str) -> Option<(&str, String, &str)> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let is_space = |c| is_gap(c) && !LINE_ENDS.contains(&c);
    let text = text.strip_prefix('[')?.trim_start_matches(is_space);
    let (name, rest) = text.split_at(text.find(|it| !is_of_a_tags_name(it))?);
    let mut chars = rest.trim_start_matches(is_space).strip_prefix(QUOTES)?.chars();
    let mut value = String::new();
    while !name.is_empty() {
        match chars.next().filter(|c| !LINE_ENDS.contains(c))? {
            '\\' if chars.as_str().starts_with(['\\', '"']) => value.extend(chars.next()),
            // Not every program escapes the quotes round a nickname.
            quote
                if QUOTES.contains(&quote)
                    && let Some(rest) =
                        chars.as_str().trim_start_matches(is_space).strip_prefix(']') =>
            {
                return Some((name, value, rest));
            }
            other => value.push(other),
        }
    }
    None
}
