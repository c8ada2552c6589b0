//! How a record says that its game ended.

use std::cmp::Ordering;

use mancala_tui::engine::Side;

use crate::game::Outcome;

/// The outcome that a record gives, if it gives one.
#[derive(Clone, Copy, PartialEq)]
pub struct Claim(pub Option<Outcome>);

impl Claim {
    /// Reads `1-0`, `1:0`, `1/2`, `*` or a score such as `25-23`. South's share comes first. Two
    /// digits from 1 to 9 are a move instead.
    pub fn parse(word: &str) -> Option<Self> {
        let is_half = |it| ["1/2", "½", "0.5", "0,5"].contains(&it);
        let outcome = match word.split_once(['-', '–', '—', ':']) {
            None if word == "*" => None,
            None if is_half(word) && !word.starts_with('0') => Some(Outcome::Drawn),
            Some((south, north)) if is_half(south) && is_half(north) => Some(Outcome::Drawn),
            Some(("0", "0")) => None,
            Some((south, north)) if south.len().max(north.len()) > 1 || word.contains('0') => {
                return Self::of_score(south, north);
            }
            _ => return None,
        };
        Some(Self(outcome))
    }

    /// The same in a tag, where it cannot be a move.
    pub fn in_tag(value: &str) -> Option<Self> {
        let first = value.split_whitespace().next().unwrap_or("*");
        let joined = value.replace(' ', "");
        match &*joined.to_lowercase() {
            "?" | "-" => Some(Self(None)),
            "draw" | "=" => Some(Self(Some(Outcome::Drawn))),
            "+-" | "+:-" | "+/-" => Self::parse("1-0"),
            "-+" | "-:+" | "-/+" => Self::parse("0-1"),
            _ => Self::parse(&joined).or(Self::parse(first)).or_else(|| {
                joined
                    .split_once(['-', ':'])
                    .and_then(|(south, north)| Self::of_score(south, north))
            }),
        }
    }

    fn of_score(south: &str, north: &str) -> Option<Self> {
        let count = |text: &str| text.parse::<u8>().ok().filter(|_| !text.starts_with('+'));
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
