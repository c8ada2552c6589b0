//! How a record says that its game ended.

use std::cmp::Ordering;

use mancala_tui::engine::Side;

use crate::model::Outcome;

/// The outcome that a record gives, if it gives one.
#[derive(Clone, Copy, PartialEq)]
pub struct Claim(pub Option<Outcome>);

impl Claim {
    /// Reads `1-0`, `1/2-1/2`, `*` or a score such as `25-23`. South's share comes first.
    pub fn parse(word: &str) -> Option<Self> {
        if word == "*" {
            return Some(Self(None));
        }
        let outcome = match word.split_once(['-', '–', '—'])? {
            ("1/2", "1/2") | ("½", "½") => Some(Outcome::Drawn),
            ("0", "0") => None,
            (south, north) => Some(match south.parse::<u8>().ok()?.cmp(&north.parse().ok()?) {
                Ordering::Greater => Outcome::Won(Side::South),
                Ordering::Equal => Outcome::Drawn,
                Ordering::Less => Outcome::Won(Side::North),
            }),
        };
        Some(Self(outcome))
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
