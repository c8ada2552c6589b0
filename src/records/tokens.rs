//! A record's text as tokens. Every byte is in one, unless it is a space or mere punctuation.

use super::ending::Claim;
use crate::game::leading_mark;
pub use crate::words::club_notation::DASHES;

pub const NULL_MOVES: [&str; 2] = ["--", "Z0"];
const LINE_ENDS: [char; 2] = ['\n', '\r'];
/// The moves of a whole game of Oware may be run together.
const LONGEST_WORD: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Tag,
    /// In braces. Or in other brackets, if what they hold is no variation.
    Comment,
    /// From a semicolon to the end of its line.
    LineComment,
    /// A line that starts with a percent sign, which PGN keeps for programs' own use.
    Escape,
    Open,
    Close,
    /// Digits and then a full stop or a bracket. It may yet turn out to be a move.
    Number,
    Result,
    /// Such as `0:05`.
    Time,
    Mark,
    Colon,
    /// One or more moves, unless it is part of a phrase.
    Word,
    /// Words that are no moves. Only `phrases.rs` makes this and the next.
    Phrase,
    /// One word and a colon before moves, such as `Moves:`.
    Label,
    Fault(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The token's place in the whole text, in bytes.
    pub start: usize,
    pub line: usize,
    /// How many lines ended since the token before.
    pub breaks: usize,
    /// How many brackets were open before it.
    pub depth: usize,
}

impl<'a> Token<'a> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_comment(&self) -> bool {
        matches!(self.kind, Kind::Comment | Kind::LineComment)
    }

    /// Whether it is a number that says that North moves next: `2...`.
    pub fn is_norths_number(&self) -> bool {
        self.text.ends_with("..") || self.text.ends_with('…')
    }

    /// Without a comment's brackets, or a number's full stop.
    pub fn content(&self) -> &'a str {
        match self.kind {
            Kind::Comment => self.text[1..self.text.len() - 1].trim(),
            Kind::LineComment => self.text[1..].trim(),
            Kind::Number => self.text.trim_end_matches(|it: char| !it.is_ascii_digit()),
            _ => self.text,
        }
    }
}

#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
    line: usize,
    depth: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, line: 1, depth: 0 }
    }

    /// Passes over the text up to the next blank line, or the next line that may be a tag.
    pub fn skip_paragraph(&mut self) {
        let mut lines = self.rest().split_inclusive('\n');
        let first = lines.next().map_or(0, str::len);
        let others = lines.take_while(|line| !line.trim().is_empty() && !line.starts_with('['));
        // The line's end is left, so that the next token knows that it starts a line.
        let length = first + others.map(str::len).sum::<usize>();
        self.take(self.rest()[..length].trim_end().len());
        self.depth = 0;
    }

    /// The next token, if it is wanted.
    pub fn next_if(&mut self, is_wanted: impl Fn(&Token) -> bool) -> Option<Token<'a>> {
        let mut ahead = self.clone();
        let token = ahead.next().filter(is_wanted)?;
        *self = ahead;
        Some(token)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken = &self.rest()[..length];
        let count = |end| taken.bytes().filter(|&byte| byte == end).count();
        self.line += count(b'\n').max(count(b'\r'));
        self.at += length;
        taken
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let line_before = if self.at == 0 { 0 } else { self.line };
        self.take(gap(self.rest()));
        let rest = self.rest();
        let (kind, length) = match rest.chars().next()? {
            '[' => square_bracket(rest),
            '{' => comment(rest),
            '}' => (Kind::Fault("a } closes no comment"), 1),
            ';' => (Kind::LineComment, until(rest, |it| LINE_ENDS.contains(&it))),
            '%' if self.line > line_before => {
                (Kind::Escape, until(rest, |it| LINE_ENDS.contains(&it)))
            }
            '%' => (Kind::LineComment, until(rest, |it| LINE_ENDS.contains(&it))),
            '(' => (Kind::Open, 1),
            ')' => (Kind::Close, 1),
            ':' => (Kind::Colon, 1),
            _ => result_or_time(rest).or(number(rest, self.depth)).unwrap_or_else(|| word(rest)),
        };
        let token = Token {
            kind,
            text: &rest[..length],
            start: self.at,
            line: self.line,
            breaks: self.line - line_before,
            depth: if kind == Kind::Tag { 0 } else { self.depth },
        };
        self.take(length);
        self.depth = match kind {
            Kind::Open => token.depth + 1,
            Kind::Close => token.depth.saturating_sub(1),
            _ => token.depth,
        };
        Some(token)
    }
}

fn until(text: &str, ends: impl Fn(char) -> bool) -> usize {
    text.find(ends).unwrap_or(text.len())
}

/// Files that were joined together have a byte-order mark in the middle.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn is_punctuation(letter: char) -> bool {
    matches!(letter, ',' | '.' | '…' | '|')
}

/// The length of the spaces, punctuation, lone dashes and ruled lines that a text starts with.
fn gap(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|it| is_space(it) || is_punctuation(it));
        let (rule, after) =
            rest.split_at(until(rest, |it| !DASHES.contains(&it) && !"=_*".contains(it)));
        let is_lone_dash = rule.strip_prefix(DASHES) == Some("") && after.starts_with(is_space);
        if !is_lone_dash && rule.chars().nth(2).is_none() {
            return text.len() - rest.len();
        }
        rest = after;
    }
}

fn square_bracket(text: &str) -> (Kind, usize) {
    if let Some((_, _, rest)) = split_tag(text) {
        return (Kind::Tag, text.len() - rest.len());
    }
    // A result, a time or a program's command, which no tag starts like.
    let is_aside = text[1..].starts_with(|it: char| it.is_numeric() || it == '%');
    let length = until(text, |it| LINE_ENDS.contains(&it) || is_aside && it == ']');
    if text[length..].starts_with(']') {
        (Kind::Comment, length + 1)
    } else {
        (Kind::Fault("a tag is not written like [Event \"Club night\"]"), length)
    }
}

/// One that never closes stops at the next game's tags.
fn comment(text: &str) -> (Kind, usize) {
    let starts_game =
        |at: usize| text[..at].ends_with(LINE_ENDS) && split_tag(&text[at..]).is_some();
    let is_closed_soon =
        |at: usize| text[at..].chars().take(2000).find(|it| "{}".contains(*it)) == Some('}');
    let mut stops = text.match_indices(['}', '[']);
    match stops.find(|&(at, stop)| stop == "}" || starts_game(at) && !is_closed_soon(at)) {
        Some((at, "}")) => (Kind::Comment, at + 1),
        stop => {
            let length = stop.map_or(text.len(), |(at, _)| at);
            (Kind::Fault("a comment opens with { and never closes"), length)
        }
    }
}

/// What follows one player's share of a result, or their score, if a text starts with one.
fn after_share(text: &str) -> Option<&str> {
    let after_digits = text.trim_start_matches(|it: char| it.is_ascii_digit());
    let after_half = Claim::HALVES.iter().find_map(|half| text.strip_prefix(half));
    after_half.or((after_digits.len() < text.len()).then_some(after_digits))
}

fn result_or_time(text: &str) -> Option<(Kind, usize)> {
    let ends_word =
        |rest: &str| !rest.starts_with(|it: char| it.is_alphanumeric() || DASHES.contains(&it));
    if text.strip_prefix('*').is_some_and(ends_word) {
        return Some((Kind::Result, 1));
    }
    let after_first = after_share(text)?;
    if let [b':', b'0'..=b'9', b'0'..=b'9', ..] = after_first.as_bytes() {
        return Some((Kind::Time, until(text, |it| !it.is_ascii_digit() && !":.".contains(it))));
    }
    if let Some(rest) = after_first.strip_prefix('s').filter(|rest| ends_word(rest)) {
        return Some((Kind::Time, text.len() - rest.len()));
    }
    let second = after_first.trim_start_matches(' ').strip_prefix(DASHES);
    let second = second.map(|it| it.trim_start_matches(' ')).or(after_first.strip_prefix(':'));
    let rest = second.and_then(after_share).unwrap_or(after_first);
    let length = text.len() - rest.len();
    (ends_word(rest) && Claim::parse(&text[..length]).is_some()).then_some((Kind::Result, length))
}

fn number(text: &str, depth: usize) -> Option<(Kind, usize)> {
    let after_digits = text.trim_start_matches(|it: char| it.is_ascii_digit());
    let after_bracket = if depth == 0 { after_digits.strip_prefix(')') } else { None };
    let rest = after_bracket.unwrap_or(after_digits).trim_start_matches(['.', '…']);
    // North's dots may stand apart: `2. ... 76`.
    let apart = rest.trim_start_matches(' ');
    let is_norths = apart.starts_with("..") || apart.starts_with('…');
    let rest = if is_norths { apart.trim_start_matches(['.', '…']) } else { rest };
    let is_number = rest.len() < after_digits.len() && after_digits.len() < text.len();
    is_number.then_some((Kind::Number, text.len() - rest.len()))
}

fn word(text: &str) -> (Kind, usize) {
    if let Some(mark) = leading_mark(text) {
        return (Kind::Mark, mark.len());
    }
    let ends_word = |&(at, letter): &(usize, char)| {
        !letter.is_ascii_alphanumeric()
            && (is_space(letter)
                || is_punctuation(letter)
                || "[{}();:".contains(letter)
                || leading_mark(&text[at..]).is_some())
    };
    match text.char_indices().skip(1).find(ends_word).map_or(text.len(), |(at, _)| at) {
        length @ ..=LONGEST_WORD => (Kind::Word, length),
        length => (Kind::Fault("a word has more than 4,000 letters"), length),
    }
}

pub fn is_of_a_tags_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_-+#=:.".contains(letter)
}

/// The name and value of the tag that starts `text`, and the text after it.
pub fn split_tag(text: &str) -> Option<(&str, String, &str)> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let is_blank = |letter| is_space(letter) && !LINE_ENDS.contains(&letter);
    let text = text.strip_prefix('[')?.trim_start_matches(is_blank);
    let (name, rest) = text.split_at(until(text, |it| !is_of_a_tags_name(it)));
    if name.is_empty() {
        return None;
    }
    let mut letters = rest.trim_start_matches(is_blank).strip_prefix(QUOTES)?.chars();
    let mut value = String::new();
    loop {
        match letters.next().filter(|letter| !LINE_ENDS.contains(letter))? {
            '\\' if letters.as_str().starts_with(['\\', '"']) => value.extend(letters.next()),
            // Not every program escapes the quotes round a nickname.
            quote
                if QUOTES.contains(&quote)
                    && let Some(rest) =
                        letters.as_str().trim_start_matches(is_blank).strip_prefix(']') =>
            {
                return Some((name, value, rest));
            }
            other => value.push(other),
        }
    }
}
