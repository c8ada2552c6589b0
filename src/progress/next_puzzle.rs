//! The three kinds of puzzle, and which one of each comes next.

use jiff::civil::Date;

use super::note_totals::NoteTotals;
use crate::model::Ruleset;
use crate::text::counted;
use crate::training::puzzle::{self, Puzzle};

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Rated(Ruleset),
    Daily(Date),
    Mistakes,
}

impl Source {
    pub fn next(self, last: Option<&Puzzle>, totals: &NoteTotals, seed: u64) -> Option<Puzzle> {
        let newest_first = || totals.mistakes.iter().rev();
        let is_other = |it: &&Puzzle| last.is_none_or(|last| last.identity != it.identity);
        let next = match self {
            Self::Rated(pack) => Some(totals.next_puzzle(pack, seed)),
            Self::Daily(day) => last.is_none().then(|| puzzle::daily(day)),
            Self::Mistakes => {
                newest_first().skip_while(is_other).find(is_other).or(newest_first().next())
            }
        };
        next.cloned()
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Rated(_) => "Puzzle",
            Self::Daily(_) => "Daily puzzle",
            Self::Mistakes => "My mistakes",
        }
    }

    /// Where the player stands with these puzzles.
    pub fn standing(self, totals: &NoteTotals) -> String {
        match self {
            Self::Rated(pack) => format!("Your rating {}", totals.rating(pack.variant())),
            Self::Daily(_) => format!("Streak: {}", counted(totals.streak(), "day")),
            Self::Mistakes => format!("{} to solve", totals.mistakes.len()),
        }
    }
}
