//! The moves of a record, with their numbers, variations and comments. Each is checked as it is
//! played.

use anyhow::{Context, Result, bail, ensure};
use mancala_tui::engine::{Game, Pit, Side};

use super::tokens::{Placed, Token};
use crate::game::{ClubNotation, describe};
use crate::text::printable;
use crate::words::club_notation;

const DEEPEST: usize = 30;
const MOST_NOTES: usize = 1000;

#[derive(Default)]
pub struct Variations {
    pub lines: Vec<Vec<Pit>>,
    pub comments: std::collections::BTreeMap<Vec<Pit>, String>,
}

#[derive(Default)]
pub struct Movetext {
    /// Without the main line.
    pub variations: Variations,
    pub warnings: Vec<String>,
    /// The record's numbers less our own, once it has given one.
    offset: Option<isize>,
    /// The moves that follow our ending.
    pub surplus: usize,
}

fn moves(game: &Game) -> Vec<Pit> {
    game.sowings().iter().map(|it| it.pit).collect()
}

/// A number, a move that is one, or a result.
fn is_of_a_game(word: &str) -> bool {
    word.starts_with(|it: char| it.is_ascii_digit()) || word == "*"
}

/// The tokens inside the bracket that has just opened.
fn bracketed<'a, 'b>(rest: &'b [Placed<'a>]) -> &'b [Placed<'a>] {
    let mut depth = 1;
    let closes = |it: &Placed| {
        depth += i32::from(it.token == Token::Open) - i32::from(it.token == Token::Close);
        depth == 0
    };
    &rest[..rest.iter().position(closes).unwrap_or(rest.len())]
}

impl Movetext {
    pub fn play(&mut self, game: &mut Game, mut rest: &[Placed], depth: usize) -> Result<()> {
        let variant = game.start().variant();
        let mut last_word = game.sowings().len();
        let first = last_word;
        let mut early_comments = Vec::new();
        while let [Placed { token, line, .. }, after @ ..] = rest {
            rest = after;
            let number = club_notation::number(game.sowings()) as isize;
            let is_before_a_move = || {
                matches!(
                    rest.iter()
                        .map(|it| &it.token)
                        .find(|it| !matches!(it, Token::Comment(_) | Token::LineComment(_))),
                    Some(Token::Word(_))
                )
            };
            match *token {
                Token::Number(text) if text.parse() == Ok(number + self.offset.unwrap_or(0)) => {
                    self.offset = self.offset.or(Some(0))
                }
                // The full stop ends a sentence, and the digits are a move.
                Token::Number(word)
                    if !is_before_a_move()
                        && game.position().mover().is_some()
                        && club_notation::split(variant, word).is_some() =>
                {
                    self.play_word(game, word, *line)?
                }
                Token::Number(_) if game.position().mover().is_none() => {}
                Token::Number(text)
                    if self.offset.is_none()
                        && game.sowings().is_empty()
                        && (*game.start() != variant.start() || text == "0") =>
                {
                    self.offset = text.parse::<i32>().ok().map(|it| it as isize - number)
                }
                Token::Number(text) => bail!(
                    "line {line}: move {text:.9} comes where move {} is due, so moves are \
                        missing or misnumbered",
                    number + self.offset.unwrap_or(0)
                ),
                Token::Word(word)
                    if ["x", "X", "х", "Х"].contains(&word)
                        || word.strip_prefix('+').is_some_and(|it| it.parse::<u8>().is_ok()) => {}
                Token::Word(word) => {
                    last_word = game.sowings().len();
                    self.play_word(game, word, *line)?;
                }
                Token::Comment(text) | Token::LineComment(text) => {
                    let is_last = || !rest.iter().any(|it| matches!(it.token, Token::Word(_)));
                    let holds_moves = text.contains('{')
                        || matches!(token, Token::LineComment(_))
                            && (text.split_whitespace().any(is_of_a_game)
                                || club_notation::split(variant, text.trim()).is_some());
                    if holds_moves && self.warnings.is_empty() && (text.contains('{') || is_last())
                    {
                        self.warnings.push(format!(
                            "line {line}: \"{:.30}\" is a comment by \
                            PGN's rules, so any moves in it are left out",
                            text.trim()
                        ));
                    }
                    early_comments.push(text);
                }
                Token::Open => {
                    let inside = bracketed(rest);
                    rest = rest.get(inside.len() + 1..).unwrap_or_default();
                    self.branch(game, last_word, inside, depth)
                        .with_context(|| format!("line {line}"))?;
                }
                _ => {}
            }
            // What comes before a variation's first move is about that move.
            if depth == 0 || game.sowings().len() > first {
                for text in early_comments.drain(..) {
                    self.comment(game, text)?;
                }
            }
        }
        Ok(())
    }

    fn play_word(&mut self, game: &mut Game, word: &str, line: usize) -> Result<()> {
        let variant = game.start().variant();
        let place = |game: &Game| {
            let number = club_notation::number(game.sowings()) as isize + self.offset.unwrap_or(0);
            let mover = game.position().mover().unwrap_or(Side::South);
            format!("line {line}, move {number}, {mover:?}'s \"{word:.20}\"")
        };
        for text in club_notation::split(variant, word)
            .with_context(|| club_notation::form(variant))
            .with_context(|| place(game))?
        {
            if game.position().mover().is_none() {
                self.surplus += 1;
                continue;
            }
            game.play(club_notation::read(game, &text).with_context(|| place(game))?)?;
        }
        Ok(())
    }

    /// A variation takes the place of the moves from `at` on. A bad one costs only itself.
    fn branch(&mut self, game: &Game, at: usize, inside: &[Placed], depth: usize) -> Result<()> {
        let is_store = |word: &str| {
            word.parse::<u8>().is_ok()
                && describe(game.start().variant()).notation == ClubNotation::SownAndReached
        };
        if matches!(inside, [Placed { token: Token::Word(word), .. }] if is_store(word)) {
            return Ok(());
        }
        ensure!(depth < DEEPEST, "its variations are nested more than {DEEPEST} deep");
        ensure!(
            self.variations.lines.len() + self.warnings.len() < MOST_NOTES,
            "it has more than {MOST_NOTES} variations"
        );
        let mut line = game.clone();
        let place = self.variations.lines.len();
        let surplus = self.surplus;
        while line.sowings().len() > at {
            line.undo();
        }
        let outcome = self.play(&mut line, inside, depth + 1);
        self.surplus = surplus;
        let words = inside
            .iter()
            .filter_map(|it| if let Token::Word(word) = it.token { Some(word) } else { None });
        match outcome {
            Err(_)
                if line.sowings().len() == at && !matches!(inside[0].token, Token::Number(_)) =>
            {
                self.comment(game, &Vec::from_iter(words).join(" "))?
            }
            Err(error) => {
                self.warnings.push(format!("{error:#}; the variation is kept up to there"))
            }
            Ok(()) => {}
        }
        if line.sowings().len() > at {
            self.variations.lines.insert(place, moves(&line));
        }
        Ok(())
    }

    fn comment(&mut self, game: &Game, text: &str) -> Result<()> {
        ensure!(
            self.variations.comments.len() < MOST_NOTES,
            "it has more than {MOST_NOTES} comments"
        );
        let text = Vec::from_iter(printable(text).split_whitespace()).join(" ");
        if !text.is_empty() {
            let comment = self.variations.comments.entry(moves(game)).or_default();
            comment.extend([if comment.is_empty() { "" } else { " " }, &text]);
        }
        Ok(())
    }
}
