//! One game's tokens, sorted into its tags, its moves and its result, before any rule is applied.

use mancala_tui::engine::{Side, Variant};

use super::ending::{Claim, TIME_FORFEIT, Wording};
use super::phrases::{hides_play, moves_in};
use super::tags::{self, RESULT, TERMINATION};
use super::tokens::{DASHES, Kind, Token, split_tag};
use crate::game::Outcome;

pub const MOST_TAGS: usize = 200;
/// Outside the variations.
const MOST_WORDS: usize = 100_000;
/// The record of the largest saved game has fewer.
const MOST_TOKENS: usize = 5_000_000;

#[derive(Default)]
pub struct Draft<'a> {
    pub line: usize,
    pub tags: Vec<(&'a str, String)>,
    /// The prose above its moves.
    pub titles: Vec<&'a str>,
    /// Numbers, moves, marks, comments, phrases and brackets.
    pub body: Vec<Token<'a>>,
    /// In figures.
    pub result: Option<&'a str>,
    /// What words such as "White resigns" give.
    pub outcome_in_words: Option<Outcome>,
    /// The first mistake in the text, with its line. It spoils this game only.
    pub fault: Option<String>,
    /// What was left out, or may have been misread.
    pub notes: Vec<String>,
    /// Of the moves and numbers outside any variation.
    pub main_words: usize,
    /// The last move number outside any variation.
    pub number: Option<&'a str>,
    /// How many variations are open.
    pub depth: usize,
    pub is_double_spaced: bool,
    /// Where the last paragraph starts in the body.
    paragraph: usize,
    times: Vec<Token<'a>>,
    words: usize,
    tokens: usize,
}

impl<'a> Draft<'a> {
    pub fn tag(&self, name: &str) -> Option<&str> {
        let tag = self.tags.iter().find(|(it, _)| it.eq_ignore_ascii_case(name));
        tag.map(|(_, value)| value.trim())
    }

    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
            && self.main_words == 0
            && self.result.is_none()
            && self.fault.is_none()
    }

    pub fn is_oversized(&self) -> bool {
        self.words > MOST_WORDS || self.tokens > MOST_TOKENS
    }

    /// How many moves there are since the last blank line.
    pub fn moves_in_paragraph(&self) -> usize {
        self.body[self.paragraph..].iter().map(moves_in).sum()
    }

    fn spoil(&mut self, line: usize, fault: &str) {
        self.fault.get_or_insert_with(|| format!("line {line}: {fault}"));
    }

    pub fn note(&mut self, token: Token, what: &str) {
        if !self.is_oversized() {
            self.notes.push(format!("line {}: \"{:.40}\" {what}", token.line, token.text));
        }
    }

    pub fn add(&mut self, token: Token<'a>) {
        if self.is_empty() {
            self.line = token.line;
        }
        self.tokens += 1;
        self.words += match token.kind {
            Kind::Phrase => token.text.split(' ').count(),
            Kind::Word | Kind::Number if self.depth == 0 => 1,
            _ => 0,
        };
        if self.is_oversized() {
            self.spoil(
                self.line,
                "it has more than 100,000 words, or 5 million with its variations",
            );
        }
        if token.breaks > 1 {
            self.paragraph = self.body.len();
        }
        match token.kind {
            Kind::Tag => {
                let (name, value, _) = split_tag(token.text).expect("it was read as a tag");
                self.add_tag(name, value, token);
            }
            Kind::Fault(fault) => self.spoil(token.line, fault),
            Kind::Escape => self.note(token, "starts with %, so it is left out"),
            Kind::Close if self.depth == 0 => self.spoil(token.line, "a ) closes no variation"),
            Kind::Result if self.depth == 0 => self.result = self.result.or(Some(token.text)),
            Kind::Phrase if self.main_words == 0 && self.depth == 0 => self.add_title(token),
            Kind::Label if self.main_words > 0 && !only_goes_on(token.text) => {
                self.add_to_body(Token { kind: Kind::Phrase, ..token });
            }
            Kind::Label | Kind::Colon => {}
            Kind::Time if self.fault.is_none() => self.times.push(token),
            _ => self.add_to_body(token),
        }
    }

    fn add_to_body(&mut self, token: Token<'a>) {
        match token.kind {
            Kind::Open => self.depth += 1,
            Kind::Close => self.depth -= 1,
            Kind::Number | Kind::Word if self.depth == 0 => self.main_words += 1,
            _ => {}
        }
        if token.kind == Kind::Number && self.depth == 0 {
            self.number = Some(token.content());
        }
        if self.fault.is_none() {
            self.body.push(token);
        }
    }

    fn add_tag(&mut self, name: &'a str, value: String, token: Token) {
        self.is_double_spaced = self.tags.is_empty() || self.is_double_spaced && token.breaks > 1;
        match self.tag(name) {
            Some(earlier) if earlier != value.trim() => {
                let fault = format!("the {name:.20} tag is given twice, with different values");
                self.spoil(token.line, &fault);
            }
            Some(_) => {}
            None if self.tags.len() == MOST_TAGS => {
                self.spoil(token.line, "it has more than 200 tags");
            }
            None => self.tags.push((name, value)),
        }
    }

    /// A line such as `White: Ama` is a tag.
    fn add_title(&mut self, title: Token<'a>) {
        let (name, value) = title.text.split_once(':').unwrap_or_default();
        if let Some(name) = tags::usual_name(name.trim()) {
            self.add_tag(name, value.trim().into(), title);
            return;
        }
        if hides_play(title.text) {
            self.note(title, "is taken for a title, so no move or result in it is used");
        }
        if self.fault.is_none() && !tags::heads_columns(title.text) {
            self.titles.push(title.text.trim_end_matches(':'));
        }
    }

    /// Prose after the last move. What does more than give the result is kept as a comment.
    pub fn add_closing(&mut self, phrase: Token<'a>, has_result: bool) {
        if phrase.kind != Kind::Phrase {
            return self.add(phrase);
        }
        let wording = Wording::of(phrase.text);
        let is_another_result =
            |own| wording.result.is_some_and(|it| Claim::in_tag(it) != Claim::in_tag(own));
        let is_all_used = !wording.says_more
            && (has_result || wording.gives_result() || self.tag(RESULT).is_some())
            && !self.result.is_some_and(is_another_result);
        if !is_all_used {
            self.add_to_body(phrase);
        }
        self.result = self.result.or(wording.result);
        self.outcome_in_words = self.outcome_in_words.or(wording.outcome);
        if wording.is_on_time && self.tag(TERMINATION).is_none() {
            self.add_tag(TERMINATION, TIME_FORFEIT.into(), phrase);
        }
    }

    pub fn finish(&mut self) {
        if self.depth > 0 {
            self.spoil(self.line, "a variation opens with ( and never closes");
        }
    }

    /// Some words are a result only because they come last: `(1-0)`, `25:23` and `1-1`.
    pub fn take_last_word(&mut self) {
        if self.result.is_none() {
            self.result = self.take_score().or_else(|| self.take_bracketed_result());
        }
        if self.result.is_none() {
            self.result = self.take_one_all();
        }
        if let Some(&first) = self.times.first() {
            self.note(first, "is a thinking time, and such times are left out");
        }
    }

    /// Where it is the only time, and counts all the stones of a game.
    fn take_score(&mut self) -> Option<&'a str> {
        let [only] = self.times[..] else { return None };
        let is_last = self.body.iter().all(|it| it.kind != Kind::Word || it.start < only.start);
        let sum =
            only.text.split(':').map(|count| count.parse::<u32>().ok()).sum::<Option<u32>>()?;
        let stones = |variant: &Variant| 2 * u32::from(variant.start().row_total(Side::South));
        if !is_last || !Variant::ALL.iter().any(|variant| stones(variant) == sum) {
            return None;
        }
        self.times.pop().map(|score| score.text)
    }

    fn take_bracketed_result(&mut self) -> Option<&'a str> {
        let is_result = |last: &mut Token| {
            let is_time = last.content().contains(':') && last.content().len() > 3;
            last.is_comment() && !is_time && Claim::parse(last.content()).is_some()
        };
        self.body.pop_if(is_result).map(|last| last.content())
    }

    /// A last `1-1` is a move too, in a record whose other moves are written like it.
    fn take_one_all(&mut self) -> Option<&'a str> {
        let place = self.body.iter().rposition(|it| !it.is_comment() && it.kind != Kind::Phrase)?;
        let last = self.body[place];
        let is_in_tag = self.tag(RESULT) == Some(last.text);
        let is_one_all = last.text.split(DASHES).eq(["1", "1"]);
        if last.kind != Kind::Word || !is_one_all && !is_in_tag {
            return None;
        }
        let is_alike = |it: &Token| {
            it.kind == Kind::Word
                && it.depth == 0
                && (it.text.contains(DASHES) || it.text.parse().is_ok_and(|pit: u8| pit < 10))
        };
        if is_in_tag || !self.body[..place].iter().any(is_alike) {
            return Some(self.body.remove(place).text);
        }
        self.note(last, "is taken for a move; a draw is written 1/2-1/2");
        None
    }
}

/// Whether a label says no more than that the moves go on. Another may bring in a suggestion.
fn only_goes_on(label: &str) -> bool {
    let word = label.trim_end_matches([':', ' ']).to_lowercase();
    ["moves", "then", "next", "continued", "ходы", "далее", "жүрістер"].contains(&&*word)
}
