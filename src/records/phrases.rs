//! Tells prose from moves. The tokens of a title, a label or a remark become one token.

use std::collections::VecDeque;

use mancala_tui::engine::Variant;

use super::tags;
use super::tokens::{Kind, Token, Tokens};
use crate::words::club_notation;

/// A line with more tokens than this is looked at in parts.
const LONGEST_LINE: usize = 200;

pub struct Phrases<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    ready: VecDeque<Token<'a>>,
}

impl<'a> Phrases<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, tokens: Tokens::new(text), ready: VecDeque::new() }
    }

    /// The token that has so many others before it.
    pub fn peek(&mut self, nth: usize) -> Option<Token<'a>> {
        while self.ready.len() <= nth {
            self.read_line()?;
        }
        Some(self.ready[nth])
    }

    pub fn skip_paragraph(&mut self) {
        self.ready.retain(|token| token.kind == Kind::Tag);
        if self.ready.is_empty() {
            self.tokens.skip_paragraph();
        }
    }

    /// As far as a tag or a comment.
    fn read_line(&mut self) -> Option<()> {
        let first = self.tokens.next()?;
        let mut line = vec![first];
        while is_plain(&first)
            && line.len() < LONGEST_LINE
            && let Some(token) = self.tokens.next_if(|it| it.breaks == 0 && is_plain(it))
        {
            line.push(token);
        }
        let mut rest = &line[..];
        if let Some((kind, length)) = heading(rest) {
            self.join(kind, &rest[..length]);
            rest = &rest[length..];
        }
        while let Some(&token) = rest.first() {
            let (kind, length) = aside(rest).or_else(|| remark(rest)).unwrap_or((token.kind, 1));
            self.join(kind, &rest[..length]);
            rest = &rest[length..];
        }
        Some(())
    }

    fn join(&mut self, kind: Kind, tokens: &[Token<'a>]) {
        let text = &self.text[tokens[0].start..tokens[tokens.len() - 1].end()];
        self.ready.push_back(Token { kind, text, ..tokens[0] });
    }
}

impl<'a> Iterator for Phrases<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.peek(0)?;
        self.ready.pop_front()
    }
}

/// Whether it can be part of a phrase.
fn is_plain(token: &Token) -> bool {
    !matches!(token.kind, Kind::Tag | Kind::Escape | Kind::Fault(_)) && !token.is_comment()
}

/// Oware's moves do this when they are run together.
fn alternates_case(word: &str) -> bool {
    let capitals = || word.chars().map(char::is_uppercase);
    capitals().zip(capitals().skip(1)).all(|(one, next)| one != next)
}

/// Whether it is a word of a language. A move with a slip of the finger in it is not.
fn is_prose(token: &Token) -> bool {
    let letters = || token.text.chars().filter(|it| it.is_alphabetic());
    let is_word = match letters().filter(|it| !matches!(it, 'a'..='f' | 'A'..='F')).count() {
        0 => false,
        1 => letters().count() > 2 && !alternates_case(token.text),
        _ => true,
    };
    token.kind == Kind::Word && is_word && moves_in(token) == 0
}

/// How many moves it would be, in some game. A short run of letters may be a name, so it is one.
pub fn moves_in(token: &Token) -> usize {
    let is_of = |&variant: &Variant| club_notation::split(variant, token.text).is_some();
    let is_figure =
        token.text.parse().is_ok_and(|figure: u32| figure > 99 || figure.is_multiple_of(10));
    if token.kind != Kind::Word || is_figure || !Variant::ALL.iter().any(is_of) {
        return 0;
    }
    let is_run = token.text.len() > 2 && alternates_case(token.text);
    if is_run { token.text.len() } else { 1 }
}

/// How many moves and move numbers come before any prose. It is none unless one comes first.
fn leading_moves(tokens: &[Token]) -> usize {
    let first_move = match tokens {
        [number, next, ..] if number.kind == Kind::Number => next,
        [first, ..] => first,
        [] => return 0,
    };
    if moves_in(first_move) == 0 {
        return 0;
    }
    let count = |token: &Token| moves_in(token) + usize::from(token.kind == Kind::Number);
    tokens.iter().take_while(|token| !is_prose(token)).map(count).sum()
}

/// Whether moves start here, after some prose. It takes one more where other words follow, since
/// `a` and `2` may be words of the prose.
fn starts_moves(tokens: &[Token], fewest: usize) -> bool {
    let ends_line = tokens.iter().all(|it| it.kind != Kind::Word || moves_in(it) > 0);
    leading_moves(tokens) >= if ends_line { fewest } else { fewest + 1 }
}

/// Whether a phrase has moves or a result in it, which would be a loss if it were passed over.
pub fn hides_play(phrase: &str) -> bool {
    let tokens = Vec::from_iter(Tokens::new(phrase));
    let has_moves = (0..tokens.len()).any(|at| leading_moves(&tokens[at..]) >= 2);
    has_moves || tokens.iter().any(|token| token.kind == Kind::Result)
}

/// The prose that starts a line: all of it, or what comes before its moves.
fn heading(line: &[Token]) -> Option<(Kind, usize)> {
    let first = line[0];
    if let [_, colon, ..] = line
        && first.breaks > 0
        && colon.kind == Kind::Colon
        && (tags::usual_name(first.text).is_some() || first.text.eq_ignore_ascii_case("score"))
    {
        return Some((Kind::Phrase, line.len()));
    }
    let prose = line.iter().position(|it| is_prose(it) || it.kind == Kind::Colon)?;
    if first.breaks == 0 || first.depth > 0 || leading_moves(&line[..prose]) >= 2 {
        return None;
    }
    // Its number is not the title's, if a move follows.
    if first.kind == Kind::Number && (prose + 1..line.len()).any(|at| starts_moves(&line[at..], 1))
    {
        return None;
    }
    let ends_label = |&at: &usize| {
        let fewest = if line[at - 1].kind == Kind::Colon { 1 } else { 2 };
        let is_in_label = line.get(at + 1).is_some_and(|next| next.kind == Kind::Colon);
        !is_in_label && starts_moves(&line[at..], fewest)
    };
    let length = (prose + 1..line.len()).find(ends_label).unwrap_or(line.len());
    let count = |kind| line[..length].iter().filter(|token| token.kind == kind).count();
    let kind = if length < line.len() { kind_before_moves(&line[..length]) } else { Kind::Phrase };
    (count(Kind::Open) <= count(Kind::Close)).then_some((kind, length))
}

fn kind_before_moves(phrase: &[Token]) -> Kind {
    match phrase {
        [word, Token { kind: Kind::Colon, .. }] if is_prose(word) => Kind::Label,
        [word, Token { kind: Kind::Colon, .. }] if word.text.parse::<u16>().is_ok() => Kind::Number,
        _ => Kind::Phrase,
    }
}

/// Round brackets that hold a remark, a time or a result, and not a variation.
fn aside(tokens: &[Token]) -> Option<(Kind, usize)> {
    let [Token { kind: Kind::Open, .. }, rest @ ..] = tokens else { return None };
    let length = rest.iter().position(|it| matches!(it.kind, Kind::Open | Kind::Close))?;
    let inside = &rest[..length];
    let is_aside = match inside.first()?.kind {
        Kind::Number => false,
        Kind::Time | Kind::Result => length == 1 || inside.iter().any(is_prose),
        _ => inside.iter().any(is_prose),
    };
    (is_aside && rest[length].kind == Kind::Close).then_some((Kind::Comment, length + 2))
}

/// Prose among the moves. It runs to its last word before more moves, a bracket or a result.
fn remark(tokens: &[Token]) -> Option<(Kind, usize)> {
    if !is_prose(&tokens[0]) {
        return None;
    }
    let mut length = 1;
    for (at, token) in tokens.iter().enumerate().skip(1) {
        match token.kind {
            Kind::Open | Kind::Close | Kind::Result => break,
            Kind::Colon if starts_moves(&tokens[at + 1..], 1) => {
                return Some((kind_before_moves(&tokens[..=at]), at + 1));
            }
            Kind::Number | Kind::Word if starts_moves(&tokens[at..], 2) => break,
            Kind::Colon | Kind::Mark if at == length => length += 1,
            _ if is_prose(token) => length = at + 1,
            _ => {}
        }
    }
    Some((Kind::Phrase, length))
}
