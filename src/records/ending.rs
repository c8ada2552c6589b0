//! How a record says that its game ended: in figures, in words, and in its `Termination` tag.

use std::cmp::Ordering;

use mancala_tui::engine::Side;

use super::tokens::{DASHES, Kind, Tokens};
use crate::game::{EarlyEnd, Outcome};

/// The outcome that a record gives, if it gives one.
#[derive(Clone, Copy, PartialEq)]
pub struct Claim(pub Option<Outcome>);

impl Claim {
    pub const HALVES: [&str; 4] = ["1/2", "½", "0.5", "0,5"];

    /// Reads `1-0`, `1:0`, `1/2`, `*` or a score such as `25-23`. South's share comes first. Two
    /// digits from 1 to 9 are a move instead.
    pub fn parse(word: &str) -> Option<Self> {
        let is_half = |it| Self::HALVES.contains(&it);
        let outcome = match shares(word) {
            None if word == "*" => None,
            None if is_half(word) && !word.starts_with('0') => Some(Outcome::Drawn),
            Some([south, north]) if is_half(south) && is_half(north) => Some(Outcome::Drawn),
            Some(["0", "0"]) => None,
            Some([south, north]) if south.len().max(north.len()) > 1 || word.contains('0') => {
                return Self::of_score(word);
            }
            _ => return None,
        };
        Some(Self(outcome))
    }

    /// The same where it cannot be a move, as in a tag.
    pub fn in_tag(value: &str) -> Option<Self> {
        let first = value.split_whitespace().next().unwrap_or("*");
        match &*value.replace(' ', "").to_lowercase() {
            "?" | "-" => Some(Self(None)),
            "draw" | "=" => Some(Self(Some(Outcome::Drawn))),
            "+-" | "+:-" | "+/-" => Self::parse("1-0"),
            "-+" | "-:+" | "-/+" => Self::parse("0-1"),
            joined => Self::parse(joined).or(Self::parse(first)).or(Self::of_score(joined)),
        }
    }

    fn of_score(score: &str) -> Option<Self> {
        let count = |text: &str| if text.starts_with('+') { None } else { text.parse::<u8>().ok() };
        let [south, north] = shares(score)?;
        Some(Self(Some(match count(south)?.cmp(&count(north)?) {
            Ordering::Greater => Outcome::Won(Side::South),
            Ordering::Equal => Outcome::Drawn,
            Ordering::Less => Outcome::Won(Side::North),
        })))
    }

    pub fn word(self) -> &'static str {
        match self.0 {
            Some(Outcome::Won(Side::South)) => "1-0",
            Some(Outcome::Won(Side::North)) => "0-1",
            Some(Outcome::Drawn) => "1/2-1/2",
            None => "*",
        }
    }
}

fn shares(result: &str) -> Option<[&str; 2]> {
    let (south, north) = result.split_once(|it| it == ':' || DASHES.contains(&it))?;
    Some([south.trim(), north.trim()])
}

/// What a phrase such as "White resigns 0-1" says.
#[derive(Default)]
pub struct Wording<'a> {
    /// In figures.
    pub result: Option<&'a str>,
    /// By its words.
    pub outcome: Option<Outcome>,
    pub is_on_time: bool,
    /// Whether it has words that are not about an ending.
    pub says_more: bool,
}

impl<'a> Wording<'a> {
    pub fn of(phrase: &'a str) -> Self {
        let mut wording = Self::default();
        let mut subject = None;
        let mut has_won = None;
        for token in Tokens::new(phrase) {
            let is_score = token.text.contains(DASHES) && Claim::in_tag(token.text).is_some();
            match &*token.text.to_lowercase() {
                _ if token.kind == Kind::Result || is_score => wording.result = Some(token.text),
                "white" | "south" => subject = subject.or(Some(Side::South)),
                "black" | "north" => subject = subject.or(Some(Side::North)),
                "wins" | "won" | "win" | "winner" => has_won = has_won.or(Some(true)),
                "resigns" | "resigned" | "loses" | "lost" | "forfeits" | "out" => {
                    has_won = has_won.or(Some(false));
                }
                "draw" | "drawn" => wording.outcome = Some(Outcome::Drawn),
                "time" => wording.is_on_time = true,
                "a" | "agreed" | "agreement" | "and" | "by" | "final" | "forfeit" | "game"
                | "of" | "on" | "ran" | "resignation" | "result" | "score" | "the" | "!" | ":"
                | "(" | ")" => {}
                _ => wording.says_more = true,
            }
        }
        let winner = subject.zip(has_won).map(|(side, has_won)| if has_won { side } else { !side });
        wording.outcome = wording.outcome.or(winner.map(Outcome::Won));
        if wording.says_more {
            // The other words may change what these mean.
            wording.outcome = None;
            wording.is_on_time = false;
        }
        wording
    }

    pub fn gives_result(&self) -> bool {
        self.result.is_some() || self.outcome.is_some()
    }
}

pub const TIME_FORFEIT: &str = "time forfeit";
const ADJUDICATION: &str = "adjudication";

/// PGN's word for how a game ended.
pub fn termination(end: Option<EarlyEnd>) -> &'static str {
    match end {
        Some(EarlyEnd::OutOfTime(_)) => TIME_FORFEIT,
        Some(EarlyEnd::Decided) => ADJUDICATION,
        _ => "normal",
    }
}

/// The ending that a `Termination` tag names, for a game that this side lost. Release 3 wrote
/// `decided` and `south out of time`.
pub fn named_end(termination: &str, loser: Side) -> Option<EarlyEnd> {
    match &*termination.to_lowercase() {
        ADJUDICATION | "decided" => Some(EarlyEnd::Decided),
        words if words.split(' ').any(|word| word == "time") => Some(EarlyEnd::OutOfTime(loser)),
        _ => None,
    }
}
