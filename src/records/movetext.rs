//! The moves of a record, with their numbers, marks, comments and variations. Each is checked as
//! it is played.

use std::mem;

use anyhow::{Context, Result, bail, ensure};
use mancala_tui::engine::{Game, Side, Variant};

use super::tokens::{Kind, NULL_MOVES, Token};
use super::writing::ESCAPES;
use crate::game::{ClubNotation, MoveTree, NodeId, describe, tidy_comment};
use crate::text::stones;
use crate::words::club_notation;

pub const DEEPEST: usize = 30;

pub struct Movetext {
    /// With its cursor at the end of the main line.
    pub tree: MoveTree,
    pub notes: Vec<String>,
    /// The moves that follow our ending.
    pub surplus: usize,
    /// The record's numbers less our own, once it has given one.
    offset: Option<isize>,
    /// Whether its moves are numbered without full stops.
    is_score_sheet: bool,
}

/// The main line or a variation, while it is being read.
struct OpenLine<'a> {
    depth: usize,
    /// Where the last word of moves started. A variation takes the place of that word.
    before_word: NodeId,
    /// Whether a comment here is about the move to come.
    is_before_move: bool,
    /// For the move to come.
    comments: String,
    /// Variations are played last, so that the line's own moves come first in the tree.
    variations: Vec<Variation<'a>>,
}

struct Variation<'a> {
    before_word: NodeId,
    after_word: NodeId,
    tokens: &'a [Token<'a>],
}

impl Movetext {
    pub fn new(game: &Game) -> Self {
        let tree = MoveTree::of(game);
        Self { tree, notes: Vec::new(), surplus: 0, offset: None, is_score_sheet: false }
    }

    pub fn play(&mut self, tokens: &[Token]) -> Result<()> {
        self.is_score_sheet = is_score_sheet(self.variant(), tokens);
        self.play_line(tokens, 0)
    }

    fn variant(&self) -> Variant {
        self.tree.game().start().variant()
    }

    fn is_over(&self) -> bool {
        self.tree.game().position().mover().is_none()
    }

    /// As the record counts.
    fn number_due(&self) -> isize {
        club_notation::number(self.tree.game().sowings()) as isize + self.offset.unwrap_or(0)
    }

    /// Leaves the cursor at the line's last good move.
    fn play_line(&mut self, tokens: &[Token], depth: usize) -> Result<()> {
        let mut line = OpenLine {
            depth,
            before_word: self.tree.cursor(),
            is_before_move: depth > 0,
            comments: String::new(),
            variations: Vec::new(),
        };
        let start = self.tree.cursor();
        let outcome = self.play_tokens(tokens, &mut line);
        let end = self.tree.cursor();
        if depth == 0 || end != start {
            append(&mut self.tree.annotation_mut().after, &line.comments);
        }
        if depth > 0 || outcome.is_ok() {
            for variation in &line.variations {
                self.play_variation(variation, depth + 1);
            }
            self.tree.go_to(end);
        }
        outcome
    }

    fn play_tokens<'a>(
        &mut self,
        mut rest: &'a [Token<'a>],
        line: &mut OpenLine<'a>,
    ) -> Result<()> {
        while let [token, after @ ..] = rest {
            rest = after;
            match token.kind {
                Kind::Number if self.is_move_with_full_stop(token, rest) => {
                    self.play_word(token, line)?;
                }
                Kind::Number => self.check_number(token, line)?,
                Kind::Word if self.is_row_number(token, line) => self.check_number(token, line)?,
                Kind::Word if is_suffix(token.text) => self.check_capture(token),
                Kind::Word => self.play_word(token, line)?,
                Kind::Mark if !line.is_before_move && self.tree.cursor() != NodeId::ROOT => {
                    append(&mut self.tree.annotation_mut().marks, token.text);
                }
                Kind::Open => {
                    let inside = bracketed(rest);
                    rest = rest.get(inside.len() + 1..).unwrap_or_default();
                    self.open_bracket(inside, line)?;
                }
                _ => {
                    self.note_doubt(token, rest);
                    self.comment(token.content(), line);
                }
            }
        }
        Ok(())
    }

    /// The full stop ends a sentence, and the digits are a move.
    fn is_move_with_full_stop(&self, token: &Token, rest: &[Token]) -> bool {
        let next = rest.iter().find(|it| !it.is_comment());
        next.is_none_or(|next| next.kind != Kind::Word)
            && !self.is_over()
            && token.content().parse() != Ok(self.number_due())
            && club_notation::split(self.variant(), token.content()).is_some()
    }

    fn is_row_number(&self, token: &Token, line: &OpenLine) -> bool {
        if !self.is_score_sheet || line.is_before_move || line.depth > 0 {
            return false;
        }
        let is_souths_turn = self.tree.game().position().mover() == Some(Side::South);
        let goes_on = self.tree.game().sowings().last().is_some_and(|last| last.goes_again());
        let is_in_place = token.breaks > 0 || is_souths_turn && !goes_on;
        is_in_place && token.text.parse() == Ok(self.number_due())
    }

    fn check_number(&mut self, token: &Token, line: &mut OpenLine) -> Result<()> {
        line.is_before_move = true;
        let game = self.tree.game();
        let is_first = self.offset.is_none() && game.sowings().is_empty();
        let is_set_up = *game.start() != self.variant().start();
        match token.content().parse::<i32>().map(|number| number as isize) {
            Ok(number) if number == self.number_due() => self.offset = self.offset.or(Some(0)),
            Ok(number) if is_first && (is_set_up || number == 0) => self.offset = Some(number - 1),
            _ if self.is_over() => {}
            _ => bail!(
                "line {}: move {:.9} comes where move {} is due, so moves are missing or \
                 misnumbered",
                token.line,
                token.content(),
                self.number_due()
            ),
        }
        self.check_side(token, line)
    }

    /// `2.` stands before a move of South's, and `2...` before one of North's.
    fn check_side(&self, number: &Token, line: &OpenLine) -> Result<()> {
        let game = self.tree.game();
        let claimed = if number.is_norths_number() { Side::North } else { Side::South };
        // A letter tells its own side, and a record's start tells who is first.
        let is_told = describe(self.variant()).notation == ClubNotation::Letters
            || line.depth == 0 && game.sowings().is_empty();
        let is_plain = claimed == Side::South && is_told;
        ensure!(
            is_plain || game.position().mover().is_none_or(|mover| mover == claimed),
            "line {}: \"{:.12}\" is the number of a move of {claimed:?}'s, and it is {:?}'s turn",
            number.line,
            number.text,
            !claimed
        );
        Ok(())
    }

    fn play_word(&mut self, token: &Token, line: &mut OpenLine) -> Result<()> {
        let start = self.tree.cursor();
        let mover = self.tree.game().position().mover().unwrap_or(Side::South);
        let number = self.number_due();
        self.play_moves(token.content(), line).with_context(|| {
            format!("line {}, move {number}, {mover:?}'s \"{:.20}\"", token.line, token.content())
        })?;
        line.before_word = start;
        self.check_capture(token);
        Ok(())
    }

    fn play_moves(&mut self, word: &str, line: &mut OpenLine) -> Result<()> {
        ensure!(!NULL_MOVES.contains(&word), "a player cannot pass");
        let variant = self.variant();
        let earlier = self.tree.game().sowings().len();
        for text in
            club_notation::split(variant, word).with_context(|| club_notation::form(variant))?
        {
            if self.is_over() && line.depth == 0 {
                self.surplus += 1;
                continue;
            }
            self.tree.play(club_notation::read(self.tree.game(), &text)?)?;
            append(&mut self.tree.annotation_mut().before, &mem::take(&mut line.comments));
            line.is_before_move = false;
        }
        club_notation::check_dashes(word, &self.tree.game().sowings()[earlier..])
    }

    /// Some records give the mover's store after a capture: `76(10)`.
    fn is_store(&self, count: &str) -> bool {
        let Some(last) = self.tree.game().sowings().last() else { return false };
        let store = last.after.store(last.side);
        let is_right = |count: u8| count == store || count == store - last.swept(last.side);
        describe(self.variant()).notation == ClubNotation::SownAndReached
            && (count.parse().is_ok_and(is_right) || self.surplus > 0)
    }

    /// A capture or a tuzdyk that is written and did not happen may mean that a move is mistyped.
    fn check_capture(&mut self, token: &Token) {
        let Some(last) = self.tree.game().sowings().last().filter(|it| it.ending.is_none()) else {
            return;
        };
        let count = token.text.split_once('+').and_then(|(_, count)| count.parse::<u8>().ok());
        let what = if token.text.ends_with(club_notation::TUZDYK_MARKS) && !last.makes_tuzdyk() {
            "makes no tuzdyk".into()
        } else if count.is_some_and(|count| count != last.captured()) {
            format!("captures {}", stones(last.captured()))
        } else {
            return;
        };
        self.notes.push(format!("line {}: \"{:.20}\" {what}", token.line, token.text));
    }

    fn open_bracket<'a>(&mut self, inside: &'a [Token<'a>], line: &mut OpenLine<'a>) -> Result<()> {
        if matches!(inside, [count] if self.is_store(count.text)) {
            return Ok(());
        }
        if inside.iter().all(|it| !matches!(it.kind, Kind::Word | Kind::Number | Kind::Open)) {
            return self.play_tokens(inside, line);
        }
        let too_deep = format!("its variations are nested more than {DEEPEST} deep");
        ensure!(line.depth < DEEPEST, "line {}: {too_deep}", inside[0].line);
        let after_word = self.tree.cursor();
        line.variations.push(Variation {
            before_word: line.before_word,
            after_word,
            tokens: inside,
        });
        line.is_before_move = true;
        Ok(())
    }

    /// A bad one costs only itself. People also bracket what could have come next, and remarks.
    fn play_variation(&mut self, variation: &Variation, depth: usize) {
        let mut first_error = None;
        for start in [variation.before_word, variation.after_word] {
            self.tree.go_to(start);
            let Err(error) = self.play_line(variation.tokens, depth) else { return };
            if self.tree.cursor() != start {
                return self.notes.push(format!("{error:#}; the variation is kept up to there"));
            }
            first_error.get_or_insert(error);
        }
        append(&mut self.tree.annotation_mut().after, &as_written(variation.tokens));
        let error = first_error.expect("both tries failed");
        self.notes.push(format!("{error:#}; the variation is kept as a comment"));
    }

    /// Tells of a comment that may have been meant as moves.
    fn note_doubt(&mut self, token: &Token, rest: &[Token]) {
        let text = token.content();
        let is_of_a_game =
            |word: &str| word.starts_with(|it: char| it.is_ascii_digit()) || word == "*";
        let hides_moves = match token.kind {
            Kind::Comment => text.contains('{'),
            Kind::LineComment => {
                (text.split_whitespace().any(is_of_a_game)
                    || club_notation::split(self.variant(), text).is_some())
                    && !rest.iter().any(|it| it.kind == Kind::Word)
            }
            _ => false,
        };
        let what = match token.kind {
            Kind::Phrase => "is no move, so it is kept as a comment",
            _ if hides_moves => "is a comment by PGN's rules, so no move in it is played",
            _ => return,
        };
        self.notes.push(format!("line {}: \"{text:.40}\" {what}", token.line));
    }

    fn comment(&mut self, text: &str, line: &mut OpenLine) {
        let unescaped = |text: String, (letter, escape): &(char, &str)| {
            text.replace(escape, &letter.to_string())
        };
        let text = ESCAPES.iter().rev().fold(tidy_comment(text), unescaped);
        let place = if line.is_before_move {
            &mut line.comments
        } else {
            &mut self.tree.annotation_mut().after
        };
        append(place, &text);
    }
}

/// Unless it is there already, as it may be where two variations share a move.
fn append(text: &mut String, more: &str) {
    if more.is_empty() || text == more {
        return;
    }
    if !text.is_empty() {
        text.push(' ');
    }
    text.push_str(more);
}

fn as_written(tokens: &[Token]) -> String {
    let mut text = String::new();
    let mut end = 0;
    for token in tokens {
        text.extend([if token.start > end { " " } else { "" }, token.text]);
        end = token.end();
    }
    tidy_comment(&text)
}

/// What a move says of its capture, when a space comes before it: `+2` or `x`.
fn is_suffix(word: &str) -> bool {
    let is_count = word.strip_prefix('+').is_some_and(|count| count.parse::<u8>().is_ok());
    is_count || word.strip_prefix(club_notation::TUZDYK_MARKS) == Some("")
}

/// The tokens inside the bracket that has just opened.
fn bracketed<'a>(rest: &'a [Token<'a>]) -> &'a [Token<'a>] {
    let mut depth = 1;
    let closes = |it: &Token| {
        depth += i32::from(it.kind == Kind::Open) - i32::from(it.kind == Kind::Close);
        depth == 0
    };
    &rest[..rest.iter().position(closes).unwrap_or(rest.len())]
}

/// Where a `1` could be a move, it takes rows of three words that count 1, 2, 3 and so on.
fn is_score_sheet(variant: Variant, tokens: &[Token]) -> bool {
    let words = || tokens.iter().filter(|it| matches!(it.kind, Kind::Word | Kind::Number));
    if words().next().is_none_or(|first| first.text != "1") {
        return false;
    }
    let rows = || words().step_by(3);
    club_notation::split(variant, "1").is_none()
        || rows().count() > 1
            && rows().zip(1..).all(|(first, row)| first.breaks > 0 && first.text.parse() == Ok(row))
}
