//! Where one game of a text ends and the next begins.

use std::collections::VecDeque;

use mancala_tui::engine::Variant;

use super::ending::Claim;
use super::tokens::{Placed, Token, Tokens};
use crate::words::club_notation;

/// A longer run of tags is read in parts.
const MOST_TAGS: usize = 200;
/// No title has more words.
const LONGEST_TITLE: usize = 100;

/// One game's words, before any rule is applied to them.
#[derive(Debug, Default)]
pub struct Draft<'a> {
    pub line: usize,
    pub tags: Vec<(&'a str, String)>,
    pub body: Vec<Placed<'a>>,
    pub result: Option<&'a str>,
    /// The first mistake in the text, with its line. It spoils this game only.
    pub fault: Option<(usize, String)>,
    /// The moves and numbers outside any variation.
    words: usize,
}

impl Draft<'_> {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags
            .iter()
            .find(|(it, _)| it.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.trim())
    }

    fn spoil(&mut self, line: usize, fault: impl Into<String>) {
        self.fault.get_or_insert((line, fault.into()));
    }

    fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.words == 0 && self.result.is_none() && self.fault.is_none()
    }
}

/// The games in a text, one by one.
pub struct Drafts<'a> {
    tokens: Tokens<'a>,
    ahead: VecDeque<Placed<'a>>,
}

impl<'a> Drafts<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { tokens: Tokens::new(text), ahead: VecDeque::new() }
    }

    fn peek(&mut self, nth: usize) -> Option<Placed<'a>> {
        self.ahead.extend(self.tokens.by_ref().take((nth + 1).saturating_sub(self.ahead.len())));
        self.ahead.get(nth).cloned()
    }

    /// Whether the next tag is another game's, where this one has had nothing but tags.
    fn starts_another(
        &mut self,
        draft: &Draft,
        is_double_spaced: bool,
        name: &str,
        breaks: usize,
    ) -> bool {
        let has_result = draft.tag("Result").is_some();
        if breaks < 2 || is_double_spaced && draft.tags.len() > 1 {
            return has_result
                && draft.tags[0].0.eq_ignore_ascii_case(name)
                && draft.tags.len() > 1;
        }
        let block = (0..MOST_TAGS).map_while(|nth| match self.peek(nth)? {
            Placed { token: Token::Tag(name, _), breaks, .. } if nth == 0 || breaks < 2 => {
                Some(name)
            }
            _ => None,
        });
        has_result || block.into_iter().any(|name| draft.tag(name).is_some())
    }

    /// How many tokens of this line are prose, such as a title or "White resigns".
    fn prose(&mut self) -> usize {
        let line = (0..LONGEST_TITLE)
            .map_while(|nth| self.peek(nth).filter(|it| nth == 0 || it.breaks == 0));
        let line: Vec<_> = line
            .map(|it| it.token)
            .take_while(|it| {
                !matches!(
                    it,
                    Token::Tag(..) | Token::Fault(_) | Token::Comment(_) | Token::LineComment(_)
                )
            })
            .collect();
        let is_prose = |it: &Token| matches!(it, Token::Word(word) if word.chars().filter(|it| it.is_alphabetic() && !"abcdefABCDEF".contains(*it)).count() > 1 && !word.contains(['1', '2']));
        let is_move = |it: &Token| matches!(it, Token::Word(word) if word.len() < 6 && Variant::ALL.iter().any(|&it| club_notation::split(it, word).is_some()));
        let is_numbered = |pair: &[Token]| matches!(pair[0], Token::Number(_)) && is_move(&pair[1]);
        let has_moves =
            line.len() > 1 && line[..2].iter().all(is_move) || line.windows(2).any(is_numbered);
        if line.iter().any(is_prose) && !has_moves { line.len() } else { 0 }
    }

    /// A comment or some words on the result's own line belong to its game.
    fn take_afterword(&mut self, draft: &mut Draft<'a>) {
        match self.peek(0).filter(|it| it.breaks == 0).map(|it| it.token) {
            Some(Token::Comment(_) | Token::LineComment(_)) => {
                draft.body.extend(self.ahead.pop_front())
            }
            Some(Token::Word(word)) if Claim::parse(word).is_some() => {}
            Some(_) => {
                let count = self.prose();
                self.ahead.drain(..count);
            }
            None => {}
        }
    }
}

impl<'a> Iterator for Drafts<'a> {
    type Item = Draft<'a>;

    fn next(&mut self) -> Option<Draft<'a>> {
        let mut draft = Draft::default();
        let mut depth = 0_usize;
        let mut is_double_spaced = true;
        while let Some(Placed { token, line, breaks }) = self.peek(0) {
            if draft.is_empty() {
                draft.line = line;
            }
            let is_outside_moves = depth == 0 && (draft.words == 0 || breaks > 1);
            if matches!(token, Token::Word(word) if Claim::parse(word).is_none())
                && is_outside_moves
                && let count @ 1.. = self.prose()
            {
                self.ahead.drain(..count);
                continue;
            }
            match token {
                Token::Tag(..) if draft.words > 0 || depth > 0 => break,
                Token::Tag(name, _)
                    if !draft.tags.is_empty()
                        && self.starts_another(&draft, is_double_spaced, name, breaks) =>
                {
                    break;
                }
                Token::Tag(name, value) => {
                    is_double_spaced &= draft.tags.is_empty() || breaks > 1;
                    match draft.tag(name) {
                        Some(earlier) if earlier != value.trim() => draft.spoil(
                            line,
                            format!("the {name:.20} tag is given twice, with different values"),
                        ),
                        Some(_) => {}
                        None if draft.tags.len() == MOST_TAGS => {
                            draft.spoil(line, "it has more than 200 tags")
                        }
                        None => draft.tags.push((name, value)),
                    }
                }
                Token::Fault(fault) => draft.spoil(line, fault),
                Token::Close if depth == 0 => draft.spoil(line, "a ) closes no variation"),
                Token::Word("") => {}
                Token::Word(word) if Claim::parse(word).is_some() && depth > 0 => {}
                Token::Word(word) if Claim::parse(word).is_some() => draft.result = Some(word),
                Token::Number("1")
                    if depth == 0
                        && draft.words > 2
                        && matches!(self.peek(1).map(|it| it.token), Some(Token::Word(it)) if Claim::parse(it).is_none())
                        && !is_in_move_one(&draft) =>
                {
                    break;
                }
                token => {
                    draft.words += usize::from(
                        depth == 0 && matches!(token, Token::Word(_) | Token::Number(_)),
                    );
                    depth = depth + usize::from(token == Token::Open)
                        - usize::from(token == Token::Close);
                    draft.body.push(Placed { token, line, breaks });
                }
            }
            self.ahead.pop_front();
            if draft.result.is_some() {
                self.take_afterword(&mut draft);
                break;
            }
        }
        if depth > 0 {
            draft.spoil(draft.line, "a variation opens with ( and never closes");
        }
        (!draft.is_empty()).then_some(draft)
    }
}

/// After a comment or a variation, the first move's number may be given again.
fn is_in_move_one(draft: &Draft) -> bool {
    let mut depth = 0;
    let is_later_number = |it: &Placed| {
        depth += i32::from(it.token == Token::Open) - i32::from(it.token == Token::Close);
        depth == 0 && matches!(it.token, Token::Number(number) if number != "1")
    };
    draft.words <= 16
        && !draft.body.iter().any(is_later_number)
        && matches!(
            draft.body.last().map(|it| &it.token),
            Some(Token::Comment(_) | Token::LineComment(_) | Token::Close)
        )
}
