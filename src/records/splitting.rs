//! Where one game of a text ends and the next begins.

use std::mem;

use super::draft::{Draft, MOST_TAGS};
use super::ending::{Claim, Wording};
use super::phrases::Phrases;
use super::tags::RESULT;
use super::tokens::{DASHES, Kind, Token, split_tag};

/// The first word of a title that starts another game.
const GAME: [&str; 4] = ["game", "partie", "партия", "ойын"];
/// A score sheet may have a blank line after each pair of moves, and its number.
const FEWEST_MOVES: usize = 4;
const MOST_WAITING: usize = 1000;

/// The games in a text, one by one.
pub struct Drafts<'a> {
    tokens: Phrases<'a>,
    /// Prose that may be the end of one game, or the title of the next.
    waiting: Vec<Token<'a>>,
}

impl<'a> Drafts<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { tokens: Phrases::new(text), waiting: Vec::new() }
    }

    /// The next token that is not prose. After a result, comments and the like wait as prose does.
    fn upcoming(&mut self, has_result: bool) -> Option<Token<'a>> {
        loop {
            let token = self.tokens.peek(0)?;
            let is_aside = token.is_comment() || matches!(token.kind, Kind::Time | Kind::Mark);
            let waits = matches!(token.kind, Kind::Phrase | Kind::Escape) || has_result && is_aside;
            if !waits || self.waiting.len() == MOST_WAITING {
                return Some(token);
            }
            self.waiting.extend(self.tokens.next());
        }
    }

    fn starts_another(&mut self, draft: &mut Draft, token: Token) -> bool {
        match token.kind {
            Kind::Tag if draft.main_words > 0 || draft.depth > 0 || draft.result.is_some() => true,
            Kind::Tag => !draft.tags.is_empty() && self.are_others_tags(draft, token),
            _ if draft.depth > 0 || token.kind == Kind::Open => false,
            _ if let Some(result) = draft.result => {
                // A score may stand beside the result.
                let is_same =
                    token.text != result && Claim::parse(token.text) == Claim::parse(result);
                !(is_same && token.breaks == 0)
            }
            _ if draft.main_words == 0 => false,
            Kind::Number => token.content() == "1" && self.is_another_first_move(draft, token),
            Kind::Label if is_games_title(&token) => true,
            Kind::Word if self.waiting.iter().any(is_games_title) => true,
            Kind::Word if self.is_another_paragraph(draft, token) => {
                draft.note(token, "follows a blank line, so it is taken to start another game");
                true
            }
            _ => false,
        }
    }

    /// Whether a tag is another game's, where this one has had nothing but tags.
    fn are_others_tags(&mut self, draft: &Draft, first: Token) -> bool {
        let name = |token: Token<'a>| split_tag(token.text).map(|(name, ..)| name);
        let has_result = draft.tag(RESULT).is_some();
        let block = (0..MOST_TAGS).map_while(|nth| {
            let token = self.tokens.peek(nth)?;
            if nth == 0 || token.breaks < 2 { name(token) } else { None }
        });
        let mut block = block.peekable();
        if first.breaks < 2 || draft.is_double_spaced && draft.tags.len() > 1 {
            let starts_again =
                block.peek().is_some_and(|it| it.eq_ignore_ascii_case(draft.tags[0].0));
            return has_result && starts_again && draft.tags.len() > 1;
        }
        has_result || block.any(|name| draft.tag(name).is_some())
    }

    /// The first move's number may be given again for North, or after a comment or a variation.
    fn is_another_first_move(&mut self, draft: &Draft, number: Token) -> bool {
        let Some(next) = self.tokens.peek(1) else { return false };
        let is_interrupted = |last: &Token| !matches!(last.kind, Kind::Word | Kind::Phrase);
        let is_given_again = draft.number == Some("1")
            && (number.is_norths_number()
                || next.is_comment()
                || draft.body.last().is_some_and(is_interrupted));
        draft.main_words > 2 && (next.kind == Kind::Word || next.is_comment()) && !is_given_again
    }

    /// Games that have neither tags nor numbers have only a blank line between them.
    fn is_another_paragraph(&self, draft: &Draft, token: Token) -> bool {
        self.waiting.iter().chain([&token]).any(|it| it.breaks > 1)
            && draft.tags.is_empty()
            && draft.number.is_none()
            && draft.moves_in_paragraph() >= FEWEST_MOVES
    }

    /// `76-98` is a score, unless it stands where a pair of moves would.
    fn is_pair_of_moves(&mut self, draft: &Draft, token: Token) -> bool {
        let is_pair = |it: &Token| {
            let digits = it.text.chars().filter(|it| ('1'..='9').contains(it));
            digits.count() == 4 && Claim::parse(it.text).is_some() && !it.text.contains('/')
        };
        // In the game whose moves are two digits each, a final score is at least 81.
        let is_low = token.text.split(DASHES).all(|count| count.trim() < "81");
        let is_alike = |last: &Token| is_low && last.text.parse().is_ok_and(|it: u8| it > 10);
        let follows_moves =
            |last: &Token| last.kind == Kind::Number || is_pair(last) || is_alike(last);
        token.kind == Kind::Result
            && is_pair(&token)
            && (draft.body.last().is_some_and(follows_moves)
                || self.tokens.peek(1).is_some_and(|next| is_pair(&next)))
    }

    /// Gives a game the prose that closes it, and leaves the next game's titles waiting.
    fn close(&mut self, draft: &mut Draft<'a>) {
        let has_result = draft.result.is_some();
        let next = self.tokens.peek(0);
        let has_blank_line = self.waiting.iter().chain(&next).any(|it| it.breaks > 1);
        let is_title = |it: &Token| {
            let wording = Wording::of(it.text);
            let gives_result = wording.gives_result() && !(wording.says_more && is_games_title(it));
            if has_result {
                it.breaks > 1 || it.breaks == 1 && (!has_blank_line || is_games_title(it))
            } else {
                !gives_result && (it.breaks > 1 || is_games_title(it))
            }
        };
        let is_last_game = next.is_none();
        let own = self.waiting.iter().take_while(|it| is_last_game || !is_title(it)).count();
        for phrase in self.waiting.drain(..own) {
            draft.add_closing(phrase, has_result);
        }
    }
}

fn is_games_title(token: &Token) -> bool {
    let mut words = token.text.split(|it: char| !it.is_alphabetic());
    words.next().is_some_and(|first| GAME.contains(&&*first.to_lowercase()))
}

impl<'a> Iterator for Drafts<'a> {
    type Item = Draft<'a>;

    fn next(&mut self) -> Option<Draft<'a>> {
        let mut draft = Draft::default();
        while let Some(mut token) = self.upcoming(draft.result.is_some()) {
            if self.is_pair_of_moves(&draft, token) {
                token.kind = Kind::Word;
            }
            if self.starts_another(&mut draft, token) {
                break;
            }
            let is_end = token.kind == Kind::Result && draft.main_words > 0 && draft.depth == 0;
            for phrase in mem::take(&mut self.waiting) {
                if is_end || draft.result.is_some() {
                    draft.add_closing(phrase, true);
                } else {
                    draft.add(phrase);
                }
            }
            draft.add(token);
            self.tokens.next();
            if draft.is_oversized() {
                // The record's words no longer matter, and there may be millions.
                self.tokens.skip_paragraph();
                draft.depth = 0;
            }
        }
        if draft.is_empty() {
            return None;
        }
        self.close(&mut draft);
        draft.finish();
        Some(draft)
    }
}
